import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import make_pipeline
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_validate

from obvert import DataError
from obvert.integrations import LabelConflictWarning
from obvert.integrations.imblearn import ReversalSampler
from obvert.integrations.pandas import augment_frame

ON_OFF = [("on", "off")]
TEXTS = ["The pump is running.", "The fan is not lit."]
NEW = ["The pump is not running.", "The fan is lit."]


def test_a_frame_keeps_its_values_and_types():
    frame = pd.DataFrame(
        {"Text": TEXTS, "label": pd.Categorical(["on", "off"]), "n": [2**60 + 1, 2], "ok": [True, False], "k": [5, 6]},
        index=pd.Index(["007", "NA"], name="id"),
    )
    before = frame.copy()
    result = augment_frame(frame, "negation", ON_OFF, copy=["k"])
    pd.testing.assert_frame_equal(frame, before)
    assert list(result["Text"]) == TEXTS + NEW
    assert list(result["label"]) == ["on", "off", "off", "on"]
    assert result.loc[:1, ["id", "n", "ok"]].to_numpy().tolist() == [["007", 2**60 + 1, True], ["NA", 2, False]]
    assert result.loc[2:, ["id", "n", "ok"]].isna().all(axis=None)
    assert list(result["k"]) == [5, 6, 5, 6]
    assert list(result["obvert_source"]) == [1, 2, 1, 2]
    assert result.dtypes[["Text", "label", "k"]].equals(frame.dtypes[["Text", "label", "k"]])
    assert "2 rows read, 2 added" in result.attrs["obvert_summary"]


def test_missing_values_pass_through_and_conflicts_warn():
    frame = pd.DataFrame({"text": [*TEXTS, NEW[0], None], "label": pd.array([1, 0, 1, None], "Int64")}, [9, 9, 3, 1])
    with pytest.warns(LabelConflictWarning, match="row 1 gives"):
        result = augment_frame(frame, opposites={1: 0}, new_only=True)
    assert result[["text", "label", "obvert_source"]].to_numpy().tolist() == [[NEW[1], 1, 2]]


@pytest.mark.parametrize(
    "kind",
    [
        list,
        np.array,
        pd.Series,
        lambda values: np.array(values, object),
        lambda values: np.array(values)[:, None],
        lambda values: pd.Series(values, [7, 3], "category"),
        lambda values: pd.DataFrame({"only": values}),
    ],
)
def test_the_sampler_returns_what_it_was_given(kind):
    texts, labels = clone(ReversalSampler("negation", ON_OFF)).fit_resample(kind(TEXTS), kind(["on", "off"]))
    assert type(texts) is type(labels) is type(kind(TEXTS))
    assert np.ndim(texts) == np.ndim(kind(TEXTS))
    assert np.ravel(texts).tolist() == TEXTS + NEW
    assert np.ravel(labels).tolist() == ["on", "off", "off", "on"]


def test_the_sampler_finds_the_text_among_other_features():
    sampler = ReversalSampler(opposites=[(0, 1)], copy="all")
    frame, labels = sampler.fit_resample(pd.DataFrame({"floor": [3, 4], "text": TEXTS}), np.int8([1, 0]))
    assert frame.to_dict("list") == {"floor": [3, 4, 3, 4], "text": TEXTS + NEW}
    assert (labels.tolist(), labels.dtype) == ([1, 0, 0, 1], np.int8)
    assert sampler.sample_indices_.tolist() == [0, 1, 0, 1]


def test_a_pipeline_augments_only_its_training_folds_and_can_balance_them():
    texts = [f"Pump p{number} is {'not ' * (number >= 12)}running." for number in range(15)]
    pipeline = make_pipeline(ReversalSampler("negation", ON_OFF, balance=True), CountVectorizer(), LogisticRegression())
    folds = cross_validate(pipeline, texts, ["on"] * 12 + ["off"] * 3, cv=3, return_estimator=True, return_indices=True)
    assert list(folds["test_score"]) == [1, 1, 1]
    for fitted, test in zip(folds["estimator"], folds["indices"]["test"], strict=True):
        assert fitted[0].summary_.after == {"on": 8, "off": 8}
        assert not {f"p{number}" for number in test} & set(fitted[1].vocabulary_)


def test_a_sampler_after_the_vectoriser_is_explained():
    with pytest.raises(DataError, match="before the vectoriser"):
        make_pipeline(CountVectorizer(), ReversalSampler(opposites=ON_OFF), LogisticRegression()).fit(TEXTS, ON_OFF[0])
