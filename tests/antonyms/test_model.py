import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from obvert import antonyms
from obvert.antonyms import model as model_module
from obvert.errors import DataError

FIXTURES = Path(__file__).parent / "fixtures"
PAIRS = [("hot", "cold"), ("big", "large"), ("kind", "unkind")]
CORPUS = antonyms.Corpus.from_texts(["It was neither hot nor cold.", "What a big and large house, she said."])


@pytest.mark.parametrize("features", ["full", "paper"])
def test_a_saved_model_gives_the_same_scores(trained, tmp_path, features):
    antonyms.save_model(trained[features].model, tmp_path / "model")
    loaded = antonyms.load_model(tmp_path / "model")
    assert antonyms.score(PAIRS, CORPUS, model=loaded) == antonyms.score(PAIRS, CORPUS, model=trained[features].model)


@pytest.mark.parametrize(
    ("name", "expected"), [("full-v1.model", [0.3346, 0.5754, 0.669]), ("paper-v1.model", [0.8808, 0.1192, 0.3775])]
)
def test_version_1_files_keep_their_scores(name, expected):
    assert antonyms.score(PAIRS, CORPUS, model=antonyms.load_model(FIXTURES / name)) == pytest.approx(
        expected, abs=1e-3
    )


def test_the_shipped_model_is_small_and_holds_only_single_words():
    shipped = antonyms.load_model()
    assert model_module.SHIPPED.stat().st_size < 2_000_000
    assert all(word.replace("-", "").isalpha() for word in shipped.table.words)


@given(st.data())
def test_a_damaged_file_is_refused_or_unchanged(tmp_path_factory, data):
    whole = (FIXTURES / "full-v1.model").read_bytes()
    at = data.draw(st.integers(0, len(whole) - 1))
    path = tmp_path_factory.getbasetemp() / "damaged.model"
    path.write_bytes(whole[:at] + data.draw(st.sampled_from([b"", bytes([whole[at] ^ 0x55]) + whole[at + 1 :]])))
    try:
        loaded = antonyms.load_model(path)
    except DataError as error:
        assert "damaged.model" in str(error)
    else:  # the byte was one that a zip reader ignores, such as a date
        antonyms.save_model(loaded, path)
        with np.load(path) as found, np.load(FIXTURES / "full-v1.model") as original:
            assert all(np.array_equal(found[name], original[name]) for name in original)


def changed(tmp_path, changes):
    with np.load(FIXTURES / "full-v1.model") as arrays:
        np.savez_compressed(tmp_path / "changed.npz", **{**arrays, **changes})
    return tmp_path / "changed.npz"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"obvert_antonyms_version": np.array([2])}, "format 2, and this Obvert reads format 1"),
        ({"ranker.hidden_weights": np.zeros((3, 3))}, "damaged"),
        ({"classifier.output_bias": np.array([np.nan])}, "damaged"),
        ({"table.centre": np.array(["a"] * 384)}, "damaged"),
        ({"padding": np.zeros(1 << 21, dtype=np.uint8)}, "unpacks to more than"),
    ],
)
def test_a_file_with_the_wrong_contents_is_refused(tmp_path, monkeypatch, changes, message):
    monkeypatch.setattr(model_module, "LARGEST_UNPACKED", 1 << 20)
    with pytest.raises(DataError, match=message):
        antonyms.load_model(changed(tmp_path, changes))


def test_a_pickle_is_never_run(cli, tmp_path):
    class Marker:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    (tmp_path / "pickled").write_bytes(pickle.dumps(Marker()))
    for path in (tmp_path / "pickled", changed(tmp_path, {"table.centre": np.array([Marker()])})):
        result = cli("antonyms", "score", "-", "--model", path, input="hot cold\n")
        assert result.exit_code == 1
        assert "is damaged or is not an antonym model" in result.stderr
    assert not (tmp_path / "ran").exists()
