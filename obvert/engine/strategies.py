"""The ways to combine rules. A strategy takes many sentences at once, so that `then` can parse in batches."""

import re
from collections import defaultdict
from dataclasses import replace
from os.path import commonprefix

from obvert.engine.editor import apply_edits
from obvert.engine.results import Edit
from obvert.engine.rule import NOTHING, Job, Outcome, Rewritten, Rule, Run
from obvert.engine.search import Search
from obvert.engine.tree import Sentence

MOST_VERSIONS = 100


class All:
    """The outputs of every part."""

    def __init__(self, parts: "list[Plan]") -> None:
        self.parts = parts
        self.parities: frozenset[bool] = frozenset().union(*(part.parities for part in parts))
        self._untriggered = [i for i, part in enumerate(parts) if part.triggers is None]
        self._by_trigger = defaultdict(list)
        for i, part in enumerate(parts):
            for word in part.triggers or ():
                self._by_trigger[word].append(i)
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
                for i in {i for word in job.search.first_atoms() & by_trigger.keys() for i in by_trigger[word]}:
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

    def run(self, jobs: list[Job], run: Run) -> list[Outcome]:
        inner = replace(run, keeping=True)
        firsts = self.parts[0].run(jobs, inner)
        halfway = [(place, step) for place, outcome in enumerate(firsts) for step in outcome.versions if step.edits]
        texts = [_rewritten(jobs[place].search.sentence, step) for place, step in halfway]
        parses = getattr(run.parser, "parse_rewritten", run.parser.parse)(texts) if texts else []
        going_on = [(*pair, parse[0]) for pair, parse in zip(halfway, parses, strict=True) if len(parse) == 1]
        seconds = self.parts[1].run([Job(Search(sentence), step.label) for _, step, sentence in going_on], inner)
        versions: list[list[Rewritten]] = [[] for _ in jobs]
        reasons = [outcome.reason for outcome in firsts]
        for (place, first, sentence), outcome in zip(going_on, seconds, strict=True):
            reasons[place] = reasons[place] or outcome.reason
            for second in outcome.versions:
                edit = _difference(jobs[place].search.sentence, _rewritten(sentence, second))
                if second.edits and edit:
                    name, reverses = f"{first.rule}>{second.rule}", first.reverses != second.reverses
                    versions[place].append(Rewritten((edit,), name, second.label, reverses))
        return [Outcome(found[:MOST_VERSIONS], reason) for found, reason in zip(versions, reasons, strict=True)]


Plan = Rule | All | Then


def rules_in(plan: Plan) -> list[Rule]:
    return [plan] if isinstance(plan, Rule) else [rule for part in plan.parts for rule in rules_in(part)]


def _rewritten(sentence: Sentence, version: Rewritten) -> str:
    return apply_edits(sentence.text, version.edits, sentence.words[0].start, sentence.words[-1].end)


def _difference(sentence: Sentence, new: str) -> Edit | None:
    """One edit of whole words that turns the sentence into the new text."""
    before, after = re.split(r"\b", str(sentence)), re.split(r"\b", new)
    if before == after:
        return None
    lead = len(commonprefix([before, after]))
    tail = len(commonprefix([before[lead:][::-1], after[lead:][::-1]]))
    start = sentence.words[0].start + len("".join(before[:lead]))
    removed = "".join(before[lead : len(before) - tail])
    return Edit(start, start + len(removed), "".join(after[lead : len(after) - tail]))
