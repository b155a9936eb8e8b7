"""The ways to combine rules. A strategy takes many sentences at once, so that `then` can parse in batches."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import compress

from obvert.engine.editor import apply_edits
from obvert.engine.jobs import NOTHING, Job, Outcome, Rewritten, Run, Size
from obvert.engine.labels import label_key
from obvert.engine.limits import MOST_VERSIONS
from obvert.engine.results import Edit
from obvert.engine.rule import Rule
from obvert.engine.search import Search
from obvert.engine.tree import Sentence


class All:
    """The outputs of every part."""

    def __init__(self, parts: "list[Plan]") -> None:
        self.parts = parts
        self.parities: frozenset[bool] = frozenset().union(*(part.parities for part in parts))
        sizes = [part.size for part in parts] or [Size()]
        self.size: Size = Size(
            sum(size.rules for size in sizes),
            max(size.in_a_row for size in sizes),
            1 + max(size.depth for size in sizes),
        )
        sharing = defaultdict(list)  # many rules may wait for the words of one long list
        for i, part in enumerate(parts):
            sharing[part.triggers].append(i)
        self._untriggered = sharing.pop(None, [])
        self._by_trigger = defaultdict(list)
        for triggers, numbers in sharing.items():
            for word in triggers or ():
                self._by_trigger[word].append(numbers)
        self.triggers: frozenset[str] | None = None if self._untriggered else frozenset(self._by_trigger)

    def run(self, jobs: list[Job], run: Run) -> list[Outcome]:
        outcomes = [NOTHING] * len(jobs)
        for part_number, places in sorted(self._candidates(jobs).items()):
            part = self.parts[part_number]
            if not run.keeping and True not in part.parities:
                continue
            places = [place for place in places if self._wants(outcomes[place], part)]
            for place, outcome in zip(places, part.run([jobs[place] for place in places], run), strict=True):
                if outcome is not NOTHING:
                    earlier = outcomes[place]
                    versions = [*earlier.versions, *self._taken(earlier, outcome)][:MOST_VERSIONS]
                    outcomes[place] = Outcome(versions, earlier.reason or outcome.reason)
        return outcomes

    def _candidates(self, jobs: list[Job]) -> dict[int, list[int]]:
        """For each part, the sentences that hold a word it needs."""
        candidates = defaultdict(list, {i: list(range(len(jobs))) for i in self._untriggered})
        if by_trigger := self._by_trigger:
            for place, job in enumerate(jobs):
                present = by_trigger.keys() & job.search.first_atoms()
                for i in {i for word in present for numbers in by_trigger[word] for i in numbers}:
                    candidates[i].append(place)
        return candidates

    def _wants(self, earlier: Outcome, part: "Plan") -> bool:
        return True

    def _taken(self, earlier: Outcome, outcome: Outcome) -> list[Rewritten]:
        return list(outcome.versions)


class First(All):
    """The reversals of the first part that has any. Outputs that keep the label are chosen likewise, on their own."""

    def _wants(self, earlier: Outcome, part: "Plan") -> bool:
        return not earlier.versions or not part.parities <= {version.reverses for version in earlier.versions}

    def _taken(self, earlier: Outcome, outcome: Outcome) -> list[Rewritten]:
        settled = {version.reverses for version in earlier.versions}
        return [version for version in outcome.versions if version.reverses not in settled]


class Then:
    """Applies the second part to a new parse of each output of the first."""

    def __init__(self, first: "Plan", second: "Plan") -> None:
        self.parts = [first, second]
        self.parities: frozenset[bool] = frozenset(a != b for a in first.parities for b in second.parities)
        self.triggers: frozenset[str] | None = first.triggers
        a, b = first.size, second.size
        self.size: Size = Size(a.rules + b.rules, a.in_a_row + b.in_a_row, 1 + max(a.depth, b.depth))

    def run(self, jobs: list[Job], run: Run) -> list[Outcome]:
        inner = replace(run, keeping=True)
        firsts = self.parts[0].run(jobs, inner)
        followed = [
            [step for step in outcome.versions if step.edits][: job.room]
            for job, outcome in zip(jobs, firsts, strict=True)
        ]
        halfway = [(place, step) for place, steps in enumerate(followed) for step in steps]
        texts = [rewritten(jobs[place].search.sentence, step.edits) for place, step in halfway]
        parses = reparse(texts, run)
        going_on = [(*pair, parse[0]) for pair, parse in zip(halfway, parses, strict=True) if len(parse) == 1]
        later = [Job(Search(parse), step.label, jobs[at].room // len(followed[at])) for at, step, parse in going_on]
        seconds = self.parts[1].run(later, inner)
        versions: list[list[Rewritten]] = [[] for _ in jobs]
        reasons = [outcome.reason for outcome in firsts]
        for (place, first, sentence), outcome in zip(going_on, seconds, strict=True):
            reasons[place] = reasons[place] or outcome.reason
            for second in outcome.versions:
                edit = _difference(jobs[place].search.sentence, rewritten(sentence, second.edits))
                if second.edits and edit:
                    name, reverses = f"{first.rule}>{second.rule}", first.reverses != second.reverses
                    versions[place].append(Rewritten((edit,), name, second.label, reverses))
        return [Outcome(found[:MOST_VERSIONS], reason) for found, reason in zip(versions, reasons, strict=True)]


class For:
    """Runs a plan only on sentences with one of some labels, or with none."""

    def __init__(self, plan: "Plan", labels: frozenset[str]) -> None:
        self.parts, self.labels = [plan], labels
        self.parities: frozenset[bool] = plan.parities
        self.triggers: frozenset[str] | None = plan.triggers
        self.size: Size = plan.size._replace(depth=plan.size.depth + 1)

    def takes(self, label: str | None) -> bool:
        return label is None or label_key(label) in self.labels

    def run(self, jobs: list[Job], run: Run) -> list[Outcome]:
        taken = [self.takes(job.label) for job in jobs]
        outcomes = iter(self.parts[0].run(list(compress(jobs, taken)), run))
        return [next(outcomes) if is_taken else NOTHING for is_taken in taken]


Plan = Rule | All | Then | For


def rules_in(plan: Plan) -> list[Rule]:
    """Each once, in order."""
    if isinstance(plan, Rule):
        return [plan]
    return list(dict.fromkeys(rule for part in plan.parts for rule in rules_in(part)))


def reparse(texts: list[str], run: Run) -> list[list[Sentence]]:
    return getattr(run.parser, "parse_rewritten", run.parser.parse)(texts) if texts else []


def rewritten(sentence: Sentence, edits: tuple[Edit, ...]) -> str:
    return apply_edits(sentence.text, edits, sentence.words[0].start, sentence.words[-1].end)


def _shared(some: list[str], others: list[str]) -> int:
    """How many pieces two lists begin with."""
    differing = (i for i, (one, other) in enumerate(zip(some, others, strict=False)) if one != other)
    return next(differing, min(len(some), len(others)))


def _difference(sentence: Sentence, new: str) -> Edit | None:
    """One edit of whole words that turns the sentence into the new text."""
    before, after = re.split(r"\b", str(sentence)), re.split(r"\b", new)
    if before == after:
        return None
    lead = _shared(before, after)
    tail = _shared(before[lead:][::-1], after[lead:][::-1])
    start = sentence.words[0].start + len("".join(before[:lead]))
    removed = "".join(before[lead : len(before) - tail])
    return Edit(start, start + len(removed), "".join(after[lead : len(after) - tail]))
