"""Tarasov's (2020) protocol and published figures."""

from typing import NamedTuple

TEXT_COLUMN, LABEL_COLUMN = "Answer", "Class"
OPPOSITES = (("=", "!="), ("<", ">"), ("IS NULL", "NOT NULL"))
SCARCE = (">", "!=", "IS NULL")
SIGNIFICANCE = 0.01


class Row(NamedTuple):
    """`rules` and `eda_rows` are as for `obvert eval`. A row that the paper lacks has no `published` figures."""

    title: str
    rules: str
    eda_rows: int = 0
    published: tuple[str, ...] = ()  # the number of rows, then macro F1 at 25, 50, 75 and 100%


# Each row is tested against its table's first.
TABLES = {
    "Table 3": (
        Row("No augmentation", "none", 0, ("851", "27.78", "47.79", "53.69", "56.05")),
        Row("Antonym", "naive-antonym", 0, ("1,591", "42.24▲", "49.25", "51.41▼", "54.16▼")),
        Row("Adjective and adverb antonymy", "antonym", 0, ("1,173", "32.20▲", "46.90", "53.33", "54.82")),
        Row("Add negation", "add-negation", 0, ("1,702", "45.20▲", "50.29▲", "52.87", "53.18▼")),
        Row("Main verb inversion", "negation", 0, ("1,517", "55.32▲", "61.59▲", "62.52▲", "63.57▲")),
        Row("constraints", "constraints"),
    ),
    "Table 4": (
        Row("EDA, n = 11", "eda", 11, ("10,212", "51.72", "64.20", "68.42", "70.02")),
        Row("EDA, n = 9, + Add negation", "add-negation+eda", 9, ("9,361", "53.45", "63.75", "68.51", "69.82")),
        Row("EDA, n = 9, + Main verb inversion", "negation+eda", 9, ("9,176", "57.65▲", "67.36▲", "70.46▲", "72.06▲")),
        Row("constraints + label-safe EDA, n = 2", "constraints+safe-eda", 2),
    ),
}
