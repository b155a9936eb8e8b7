"""Hugging Face datasets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from obvert.engine.augmenter import Augmenter, Opposites, open_reverser
from obvert.engine.classes import as_pairs, is_empty
from obvert.engine.labels import label_key
from obvert.engine.summary import Summary
from obvert.errors import DataError, needs_extra
from obvert.formats.batches import unzipped
from obvert.formats.rows import Copy, RowMaker
from obvert.formats.table import RULE_COLUMN, SOURCE_COLUMN
from obvert.integrations import warn_of_conflicts

with needs_extra("datasets", "Augmenting a Hugging Face dataset"):
    import datasets

if TYPE_CHECKING:
    from obvert.engine.augmenter import Rules

Batch = Mapping[str, Sequence[Any]]
_READ_BATCH = 10_000


class BatchAugmenter:
    """A picklable function for `dataset.map(..., batched=True, with_indices=True)`: a batch, then its new rows.

    It reads the dataset once when made, to check the opposites and to know the texts that exist. Opposites of a
    `ClassLabel` column are its names or its numbers.
    """

    def __init__(
        self, dataset: Any, rules: "Rules" = "negation", opposites: Opposites = (), *, text: str = "text",
        label: str = "label", copy: Copy = (), new_only: bool = False, keeping: bool = True, parser: Any = "embedded",
        seed: int = 0,
    ) -> None:  # fmt: skip
        if isinstance(dataset, Mapping):
            raise DataError(f"Give one split, such as dataset['train'], and not all of {', '.join(map(str, dataset))}.")
        self._maker = RowMaker(dataset.column_names or list(next(iter(dataset), ())), text, label, copy, "The dataset")
        self._text, self._label = (self._maker.columns[at] for at in (self._maker.text_at, self._maker.label_at))
        self._new_only = new_only
        self._names: list[str] | None = getattr((dataset.features or {}).get(self._label), "names", None)
        reverser = open_reverser(
            rules, [tuple(map(self._declared, pair)) for pair in as_pairs(opposites)], parser, seed
        )
        self._fingerprint = reverser.fingerprint  # so that `map` doesn't reuse a cache made by other rules or models
        batches = dataset.select_columns([self._text, self._label]).with_format().iter(_READ_BATCH)
        rows = (row for batch in batches for row in zip(batch[self._text], self._labels(batch), strict=True))
        self._augmenter = Augmenter(reverser, *unzipped(rows), keeping=keeping)
        self._next = 0
        marks = {SOURCE_COLUMN: datasets.Value("int64"), RULE_COLUMN: datasets.Value("string")}
        self.features = dataset.features and datasets.Features(
            {**dataset.features, **{name: marks[name] for name in self._maker.added}}
        )

    @property
    def summary(self) -> Summary:
        """Of the last `map` that ran in this process."""
        return self._augmenter.summary

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_augmenter": self._augmenter.afresh(), "_next": 0}

    def __call__(self, batch: Batch, indices: Sequence[int] | None = None) -> dict[str, list[Any]]:
        if indices is None or isinstance(indices, int):
            raise DataError("A BatchAugmenter needs map(..., batched=True, with_indices=True).")
        if indices and indices[0] < self._next:  # another pass over the data
            self._augmenter = self._augmenter.afresh()
        self._next = indices[-1] + 1 if indices else self._next
        marks: Batch = {SOURCE_COLUMN: [index + 1 for index in indices], RULE_COLUMN: [""] * len(indices)}
        given = [list(marks[name] if name in self._maker.added else batch[name]) for name in self._maker.columns]
        columns = [[] if self._new_only else list(values) for values in given]
        known = len(self.summary.conflicts)
        results = self._augmenter.flip(batch[self._text], self._labels(batch))
        for index, result, source in zip(indices, results, zip(*given, strict=True), strict=True):
            for new in self._augmenter.judge(index, result):
                new = new._replace(label=self._names.index(new.label)) if self._names else new
                for values, value in zip(columns, self._maker.make(new, source), strict=True):
                    values.append(value)
        warn_of_conflicts(Summary(conflicts=self.summary.conflicts[known:]))
        return dict(zip(self._maker.columns, columns, strict=True))

    def _labels(self, batch: Batch) -> Iterator[Any]:
        for label in batch[self._label]:
            if self._names:
                label = None if is_empty(label) or label < 0 else self._names[int(label)]
            yield label

    def _declared(self, label: Any) -> Any:
        if not self._names or (isinstance(label, str) and label_key(label) in map(label_key, self._names)):
            return label
        return {str(number): name for number, name in enumerate(self._names)}.get(label_key(label), label)


def augment_dataset(dataset: Any, rules: "Rules" = "negation", opposites: Opposites = (), **settings: Any) -> Any:
    """Maps a `BatchAugmenter`, which takes the same arguments, over one split. A streamed dataset stays lazy."""
    function = BatchAugmenter(dataset, rules, opposites, **settings)
    return dataset.with_format().map(function, batched=True, with_indices=True, features=function.features)
