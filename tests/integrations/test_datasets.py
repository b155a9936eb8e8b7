import pickle

import pytest
from datasets import ClassLabel, Dataset, DatasetDict

import obvert
from obvert.integrations.datasets import BatchAugmenter, augment_dataset

TEXTS = ["The pump is running.", "The fan is not lit.", "The oven is hot.", "The pump is running."]
NEW = [("The pump is not running.", 0, 1), ("The fan is lit.", 1, 2)]
MAP = {"batched": True, "with_indices": True}


@pytest.fixture
def dataset():
    columns = {"id": [7, 8, 9, 10], "text": TEXTS, "label": [1, 0, -1, 1]}
    return Dataset.from_dict(columns).cast_column("label", ClassLabel(names=["off", "on"]))


def new_rows(dataset):
    return [(row["text"], row["label"], row["obvert_source"]) for row in dataset if row["obvert_rule"]]


@pytest.mark.parametrize("pair", [("ON", "off"), (0, 1), ("1", "0")])
def test_class_labels_are_named_either_way_and_stay_class_labels(dataset, pair):
    result = augment_dataset(dataset, "negation", [pair])
    assert result.features["label"] == dataset.features["label"]
    assert result.select_columns(dataset.column_names)[:4] == dataset[:]
    assert new_rows(result) == NEW
    assert list(result["id"])[4:] == [None, None]


def test_an_error_lists_the_classes_by_name(dataset):
    with pytest.raises(obvert.DataError, match=r"'on' \(2\), 'off' \(1\)"):
        BatchAugmenter(dataset, "negation", [("yes", "no")])


def test_the_function_can_be_pickled_and_used_again(dataset):
    function = pickle.loads(pickle.dumps(BatchAugmenter(dataset, "negation", [("on", "off")])))
    for size in (1, 3):
        assert new_rows(dataset.map(function, batch_size=size, **MAP)) == NEW
        assert function.summary.dropped == {"already made": 1}


def test_several_processes(dataset):
    dataset = dataset.select(range(3))
    function = BatchAugmenter(dataset, "negation", [("on", "off")], copy=["id"])
    assert new_rows(dataset.map(function, num_proc=2, features=function.features, **MAP)) == NEW


def test_a_streamed_or_formatted_dataset(dataset):
    assert new_rows(augment_dataset(dataset.to_iterable_dataset(), "negation", [(0, 1)])) == NEW
    assert new_rows(augment_dataset(dataset.with_format("numpy"), "negation", [(0, 1)], new_only=True)) == NEW


def test_a_test_split_is_not_augmented_by_accident(dataset):
    with pytest.raises(obvert.DataError, match="Give one split"):
        augment_dataset(DatasetDict(train=dataset, test=dataset), "negation", [(0, 1)])
