"""Compares ways of augmenting with no augmentation, on the same folds and seeds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product, zip_longest
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from obvert.engine.augmenter import Opposites
from obvert.engine.classes import as_pairs
from obvert.eval import splits
from obvert.eval.cnn.model import Cnn
from obvert.eval.examples import Examples, usable
from obvert.eval.linear import as_model
from obvert.eval.methods import NO_AUGMENTATION, Added, Additions, Method, open_method
from obvert.eval.model import Task
from obvert.eval.progress import Progress, silent
from obvert.eval.results import Cell, Evaluation, Rewrites, Sample
from obvert.eval.runs import SavedRuns, run_all

if TYPE_CHECKING:
    from obvert.engine.parsers import Parser
    from obvert.engine.reverser import Reverser

_SAMPLES = 20
Item = TypeVar("Item")


def evaluate(
    texts: Iterable[Any],
    labels: Iterable[Any],
    rules: "str | Path | Reverser | Method | Iterable[str | Path | Reverser | Method]",
    opposites: Opposites = (),
    *,
    model: Any = None,
    scarce: Iterable[Any] = (),
    keep: float | Iterable[float] = (),
    folds: int = 5,
    repeats: int | None = None,
    test: tuple[Iterable[Any], Iterable[Any]] | None = None,
    eda_rows: int = 9,
    parser: "str | Path | Parser" = "embedded",
    seed: int = 0,
    jobs: int | None = None,
    saved_runs: str | Path | None = None,
    progress: Progress = silent,
    notes: Sequence[str] = (),
) -> Evaluation:
    """Trains `model` with and without each of `rules`, and scores it on rows that no augmentation has touched.

    `model` is a `Cnn` (the default), `Linear()` or a scikit-learn classifier. Each `keep` cuts the `scarce` classes,
    or all classes if none is named, to that share of their training rows. `test` is texts and labels to test on, in
    place of cross-validation. Runs are saved in the folder `saved_runs`, if given, and aren't done twice.
    `notes` are remarks to print with the results.
    """
    model = as_model(Cnn() if model is None else model)
    data, held_out = usable(texts, labels, "The data"), usable(*test, "The test data") if test else Examples()
    plan = splits.Plan(data, held_out, _listed(scarce), _listed(keep), folds, repeats, seed)
    opener = partial(open_method, opposites=as_pairs(opposites), eda_rows=eda_rows, parser=parser, seed=seed)
    methods = _named_apart([each if isinstance(each, Method) else opener(each) for each in _listed(rules)])
    additions = {method.name: Additions(method, data.texts, data.labels, seed, progress) for method in methods}
    every_text = chain(plan.texts, *(added.every_text() for added in additions.values()))
    learner = model.learner(every_text, progress)

    sizes: dict[tuple[str, float], list[int]] = defaultdict(list)

    def make_task(split: splits.Split, share: float, method: str) -> Task:
        rows = split.undersampled(plan.classes, plan.scarce, share).tolist()
        added = additions[method].to(rows) if method in additions else []
        sizes[method, share].append(len(rows) + len(added))
        return Task(
            [plan.texts[row] for row in rows] + [new.text for new in added],
            np.concatenate([plan.classes[rows], plan.numbers.of(new.label for new in added)]),
            len(plan.numbers.names),
            [plan.texts[row] for row in split.test],
            split.seed,
        )

    grid = list(product(plan.keeps, [NO_AUGMENTATION, *additions]))
    makers = [partial(make_task, split, share, method) for split in plan.splits for share, method in grid]
    predictions = run_all(makers, learner, SavedRuns(Path(saved_runs)) if saved_runs else None, jobs, progress)
    truths, names = [plan.classes[split.test] for split in plan.splits], plan.numbers.names
    cells = [
        Cell(
            method,
            share,
            float(np.mean(sizes[method, share])),
            truths,
            predictions[at :: len(grid)],
            len(names),
            plan.folds,
        )
        for at, (share, method) in enumerate(grid)
    ]
    rewrites = {name: _rewrites(added.to(range(len(data.texts))), data) for name, added in additions.items()}
    idle = [_why_idle(name, added) for name, added in additions.items() if not rewrites[name].added]
    notes = [*notes, *data.notes, *held_out.notes, *idle]
    return Evaluation(model.description, plan.description, len(data.texts), names, cells, rewrites, notes)


def _listed(value: Item | Iterable[Item]) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _named_apart(methods: Sequence[Method]) -> list[Method]:
    """Two files can have one name, as with old/mine.rules and new/mine.rules."""
    uses = Counter([NO_AUGMENTATION])
    named = []
    for method in methods:
        uses[method.name] += 1
        named.append(replace(method, name=f"{method.name} ({uses[method.name]})") if uses[method.name] > 1 else method)
    return named


def _rewrites(added: list[Added], data: Examples) -> Rewrites:
    """The samples are random, but take the rules in turn so that rare ones are seen."""
    by_rule = defaultdict(list)
    for new in Random(0).sample(added, len(added)):
        by_rule[new.rule].append(new)
    chosen = [new for new in chain.from_iterable(zip_longest(*by_rule.values())) if new][:_SAMPLES]
    return Rewrites(
        len(added),
        [
            Sample(data.texts[new.source], str(data.labels[new.source]), new.text, str(new.label), new.rule)
            for new in chosen
        ],
    )


def _why_idle(name: str, additions: Additions) -> str:
    reasons = Counter(result.declined or "the output is already in the data" for result in additions.results)
    return f"{name} adds no rows to this data. The commonest reason: {reasons.most_common(1)[0][0]}."
