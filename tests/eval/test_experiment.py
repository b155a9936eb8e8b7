"""What each run gets to see, and when a saved run is used again."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

import obvert
from obvert.errors import DataError
from obvert.eval import Cnn, Linear, evaluate
from obvert.eval.runs import SavedRuns

OPPOSITES = [("fine", "broken")]


class Spy:
    """A model that keeps every task, and predicts the first class."""

    description, workers = "A spy", 1

    def __init__(self, stop_after=None):
        self.tasks, self.stop_after = [], stop_after

    def learner(self, texts, progress):
        self.announced = set(texts)
        return self

    def identity(self, task):
        return "spy"

    def predict(self, task):
        if len(self.tasks) == self.stop_after:
            raise KeyboardInterrupt
        self.tasks.append(task)
        return np.zeros(len(task.test_texts), dtype=int)


def tasks_of(data, rules, **settings):
    evaluate(*data, rules, OPPOSITES, **{"model": (spy := Spy()), "repeats": 1, **settings})
    assert all(spy.announced >= {*task.texts, *task.test_texts} for task in spy.tasks)
    return spy.tasks


def opposite_of(text):
    return text.replace(" not", "") if " not" in text else text.replace(" is", " is not")


@pytest.mark.parametrize("keep", [0.25, 1])
def test_only_the_kept_training_rows_are_augmented_and_only_they_make_a_duplicate(reports, keep):
    # Every negation is already in the data, so augmenting first and dropping duplicates would add nothing at all.
    assert not obvert.augment(*reports, "negation", OPPOSITES)
    tasks = tasks_of(reports, "negation", scarce=["broken"], keep=keep)
    for plain, augmented in zip(tasks[::2], tasks[1::2], strict=True):
        kept, added = augmented.texts[: len(plain.texts)], augmented.texts[len(plain.texts) :]
        assert kept == plain.texts and not set(kept) & set(plain.test_texts)
        assert sorted(added) == sorted({opposite_of(text) for text in kept} - set(kept))
        assert added
        assert augmented.classes.tolist() == [int(" not" not in text) for text in augmented.texts]


@pytest.mark.parametrize("rules", ["negation", "add-negation+eda", "negation+safe-eda"])
def test_a_training_part_is_the_same_whatever_the_test_rows_say(reports, rules):
    texts, labels = reports
    first = tasks_of(reports, rules)[1]
    changed = [f"The lamp {at} is on." if text in first.test_texts else text for at, text in enumerate(texts)]
    second = tasks_of((changed, labels), rules)[1]
    assert second.texts == first.texts and second.test_texts != first.test_texts


def test_every_method_sees_the_same_folds_and_seeds(reports):
    tasks = tasks_of(reports, ["negation", "eda"], keep=[0.5, 1], repeats=2)
    runs = [tasks[first : first + 6] for first in range(0, 60, 6)]
    assert all(len({(task.seed, tuple(task.test_texts)) for task in run}) == 1 for run in runs)
    assert len({run[0].seed for run in runs}) == 10
    assert [len(task.texts) for task in runs[0][::3]] == [24, 48]


def test_the_baselines_add_as_many_rows_as_in_the_paper(reports):
    sizes = [len(task.texts) for task in tasks_of(reports, ["add-negation", "eda", "add-negation+eda"])[:4]]
    assert sizes == [48, 48 * 2, 48 * 10, 48 * 11]


def test_safe_eda_rephrases_the_reversed_rows_under_their_new_label():
    data = ["The old car is here now."] * 5 + ["The red truck is not there yet."] * 5, ["fine"] * 5 + ["broken"] * 5
    task = tasks_of(data, "negation+safe-eda")[1]
    assert task.classes.tolist() == [int("not" not in text.split()) for text in task.texts]
    assert len({text for text in task.texts if "old" in text and "not" in text}) > 3
    assert len(set(task.texts[8:])) == len(task.texts[8:])


def test_a_test_file_is_never_trained_on(reports):
    tasks = tasks_of(reports, "negation", test=(["The lamp is lit."], ["FINE"]), repeats=3)
    assert [task.test_texts for task in tasks] == [["The lamp is lit."]] * 6
    assert not any("lamp" in text for task in tasks for text in task.texts)


def test_an_interrupted_evaluation_goes_on_where_it_stopped(reports, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        tasks_of(reports, "eda", model=Spy(stop_after=4), saved_runs=tmp_path)
    assert len(tasks_of(reports, "eda", saved_runs=tmp_path)) == 6
    assert not tasks_of(reports, "eda", saved_runs=tmp_path)
    next(tmp_path.glob("*.json")).write_text('{"version": 1, "predi')
    assert len(tasks_of(reports, "eda", saved_runs=tmp_path)) == 1


def test_a_saved_run_is_not_used_for_other_data_or_rules(reports, tmp_path):
    (rules := tmp_path / "mine.rules").write_text("import negation\n")
    texts, labels = reports
    assert len(tasks_of(reports, rules, saved_runs=tmp_path)) == 10
    rules.write_text("import add-negation\n")
    assert len(tasks_of(reports, rules, saved_runs=tmp_path)) == 5
    assert len(tasks_of((["It is new.", *texts[1:]], labels), [], saved_runs=tmp_path)) == 5
    assert len(tasks_of((texts, [labels[1], labels[0], *labels[2:]]), [], saved_runs=tmp_path)) >= 4
    for settings in ({"seed": 1}, {"keep": 0.5}):
        assert len(tasks_of(reports, [], saved_runs=tmp_path, **settings)) == 5


def test_a_saved_run_is_not_used_for_another_model(reports, tmp_path):
    def saved_after(model):
        evaluate(*reports, [], model=model, folds=2, repeats=1, jobs=1, saved_runs=tmp_path)
        return len(list(tmp_path.glob("*.json")))

    (vectors := tmp_path / "vectors.txt").write_text("not 1 2\n")
    models = [Cnn(epochs=1), Cnn(epochs=2), Cnn(vectors, epochs=1), Cnn(vectors, frozen=True, epochs=1), Linear()]
    assert [saved_after(model) for model in models] == [2, 4, 6, 8, 10]
    assert [saved_after(model) for model in (*models, LogisticRegression())] == [10] * 6
    vectors.write_text("not 1 3\n")
    assert saved_after(models[2]) == 12


def test_a_run_saved_in_version_1_opens(tmp_path):
    shutil.copy(Path(__file__).parent / "saved-run-v1.json", tmp_path / "key.json")
    assert SavedRuns(tmp_path).load("key").tolist() == [0, 2, 1]
    (tmp_path / "key.json").write_text(json.dumps({"version": 99, "predictions": [0]}))
    assert SavedRuns(tmp_path).load("key") is None


def test_results_come_even_if_runs_cannot_be_saved(reports, tmp_path):
    (tmp_path / "file").touch()
    with pytest.warns(UserWarning, match="can't be saved"):
        assert len(tasks_of(reports, [], saved_runs=tmp_path / "file")) == 5


def test_two_workers_give_the_results_of_one(reports):
    one, two = (evaluate(*reports, "eda", model=Cnn(epochs=1), repeats=1, jobs=jobs).as_json() for jobs in (1, 2))
    assert one == two


@pytest.mark.parametrize(
    "model",
    [
        Cnn(epochs=15),
        Linear(),
        GaussianNB(),
        RandomForestClassifier(30),
        make_pipeline(CountVectorizer(), LogisticRegression()),
    ],
    ids=["cnn", "linear", "dense only", "random", "reads text"],
)
def test_each_kind_of_model_learns_and_repeats_itself(reports, model):
    first, again = (evaluate(*reports, "negation", OPPOSITES, model=model, repeats=1, jobs=1) for _ in range(2))
    assert first.cell("negation").f1 > 90
    assert first.as_json() == again.as_json()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"scarce": ["borken"]},
            "scarce label 'borken' is not in the training data, whose labels are 'broken', 'fine'",
        ),
        ({"test": (["a"], ["odd"])}, "test label 'odd'"),
        ({"test": ([], [])}, "test data has no row"),
        ({"keep": [25]}, "at most 1"),
        ({"folds": 31}, "has 30 rows, too few"),
        ({"repeats": 0}, "at least 1"),
        ({"model": LinearRegression()}, "scikit-learn classifier"),
        ({"labels": ["fine"] * 60}, "two classes"),
        ({"labels": ["fine"]}, "row 2: each row needs one text and one label"),
        ({"rules": "eda+eda"}, "EDA twice"),
    ],
)
def test_bad_calls_get_a_sentence(reports, settings, message):
    with pytest.raises(DataError, match=message):
        evaluate(**{"texts": reports[0], "labels": reports[1], "rules": "eda", "model": Spy(), **settings})
