import json
import subprocess
import sys

import numpy as np
import pytest

from obvert import antonyms
from obvert.antonyms import training
from obvert.antonyms.survey import survey
from obvert.antonyms.wordnet_pairs import draw_pairs, frequency_threshold, relations
from obvert.errors import DataError


def test_the_threshold_scales_with_the_corpus():
    assert [frequency_threshold(size) for size in (900_000_000, 30_600_000, 1000)] == [500, 17, 5]


def test_pairs_are_of_the_papers_three_kinds_in_equal_numbers(lessons_file):
    surveyed, known = survey([lessons_file.read_text()]), relations("a")
    pairs = draw_pairs(surveyed, seed=0)
    opposite, same = pairs.keys() & known.antonyms, pairs.keys() & known.synonyms
    unrelated = pairs.keys() - opposite - same
    assert len(opposite) == len(same) == len(unrelated) >= 100
    assert {pair for pair, answer in pairs.items() if answer} == opposite
    assert set().union(*unrelated) <= set().union(*opposite, *same)
    assert surveyed.count(set().union(*pairs)).min() >= 5
    assert pairs == draw_pairs(surveyed, seed=0) != draw_pairs(surveyed, seed=1)


@pytest.mark.parametrize("features", ["full", "paper"])
def test_training_beats_the_baseline_on_held_out_pairs(trained, features):
    result = trained[features]
    assert result.scores.accuracy > 85
    assert result.scores.baseline == pytest.approx(66.7, abs=1.5)
    assert result.train_pairs / result.test_pairs == pytest.approx(4, abs=0.1)


def test_measure():
    scores = training.measure([True, True, False, False, False], np.array([True, False, True, True, False]))
    assert scores == training.Scores(accuracy=40, precision=33.33, recall=50, f1=40, baseline=60)


def test_held_out_answers_do_not_reach_the_tested_classifier(trained, lessons_file, monkeypatch):
    def split_with_wrong_answers(answers, seed, split=training.split):
        taught, held_out = split(answers, seed)
        assert not taught.keys() & held_out.keys()
        return taught, {pair: not answer for pair, answer in held_out.items()}

    monkeypatch.setattr(training, "split", split_with_wrong_answers)
    with antonyms.open_corpus(lessons_file) as corpus:
        assert antonyms.train(corpus).scores.accuracy == pytest.approx(100 - trained["full"].scores.accuracy, abs=0.02)


def test_the_same_seed_gives_the_same_bytes_in_another_process(trained, lessons_file, tmp_path):
    command = [sys.executable, "-m", "obvert", "antonyms", "train", lessons_file, "-o", tmp_path / "again"]
    subprocess.run(command, check=True, capture_output=True)
    antonyms.save_model(trained["full"].model, tmp_path / "first")
    assert (tmp_path / "again").read_bytes() == (tmp_path / "first").read_bytes()


def test_the_command_reports_and_saves(cli, trained, lessons_file, tmp_path):
    arguments = ("antonyms", "train", "-", "--features", "paper", "-o", tmp_path / "model")
    report = json.loads(cli(*arguments, "--json", input=lessons_file.read_text()).stdout)
    assert report["accuracy"] == trained["paper"].scores.accuracy
    assert {"precision", "recall", "f1", "baseline"} < report.keys()
    assert antonyms.load_model(tmp_path / "model").words == trained["paper"].model.words
    assert "majority baseline 66." in cli(*arguments, input=lessons_file.read_text()).stdout


@pytest.mark.parametrize("text", ["", "It is hot or cold.\n" * 100])
def test_a_small_corpus_is_refused_and_the_old_model_kept(cli, tmp_path, text):
    (tmp_path / "model").write_text("old")
    result = cli("antonyms", "train", "-", "-o", tmp_path / "model", input=text)
    assert (result.exit_code, (tmp_path / "model").read_text()) == (1, "old")
    assert "too small to learn from" in result.stderr


def test_a_word_list_is_nothing_for_the_papers_method_to_learn_from(lessons_file):
    with pytest.raises(DataError, match="no sentence holds both"):
        antonyms.train(antonyms.Corpus.from_texts(lessons_file.read_text().split()), features="paper")


def test_the_corpus_is_never_overwritten(cli, lessons_file):
    result = cli("antonyms", "train", lessons_file, "-o", lessons_file)
    assert result.exit_code == 2
    assert "also an input" in result.stderr


def test_only_training_needs_the_extra(tmp_path):
    script = """if True:
        import sys
        sys.modules.update(sklearn=None, scipy=None, torch=None)
        from obvert import antonyms
        corpus = antonyms.Corpus.from_texts(["Is it funny or unfunny?"])
        print(antonyms.score([("hot", "cold")])[0] > 0.5, antonyms.suggest(corpus)[0].word)
        antonyms.train(corpus)
    """
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout.split() in (["True", "funny"], ["True", "unfunny"])
    assert "needs the extra 'eval'" in result.stderr
