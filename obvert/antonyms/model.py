"""Trained models and their file: a zip of numpy arrays, which holds numbers and single words and can't run code."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from obvert.antonyms.meanings import WordTable
from obvert.antonyms.scorer import FEATURES, WORD_VECTOR_SIZE, Ridge, Scorer
from obvert.errors import DataError
from obvert.formats.atomic import replacing

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "data" / "default.model"
LARGEST_UNPACKED = 256 << 20
_VERSION_KEY = "obvert_antonyms_version"
_NETWORK = ("hidden_weights", "hidden_biases", "output_weights", "output_bias")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError, MemoryError)


@dataclass(frozen=True)
class Model:
    """`classifier` learned the paper's three kinds of pair. `ranker` learned real candidates, which are harder.
    They share one ridge."""

    table: WordTable
    classifier: Scorer
    ranker: Scorer


@dataclass(frozen=True)
class PaperModel:
    words: list[str]
    weights: np.ndarray
    bias: np.ndarray


def save_model(model: Model | PaperModel, path: str | Path) -> None:
    arrays: dict[str, Any] = {_VERSION_KEY: np.array([FORMAT_VERSION]), **_arrays(model)}
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **arrays)


def load_model(path: str | Path | None = None) -> Model | PaperModel:
    """Without a path, the model that ships with Obvert."""
    try:
        file = Path(path or SHIPPED).open("rb")  # noqa: SIM115
    except OSError as error:
        raise DataError(f"Can't read the model {path or SHIPPED}: {error.strerror}.") from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise DataError(f"{path} is not an antonym model: it unpacks to more than {LARGEST_UNPACKED >> 20} MB.")
            version = _read(archive, _VERSION_KEY, 1)[0]
            if version != FORMAT_VERSION:
                raise DataError(
                    f"{path} is an antonym model in format {version}, and this Obvert reads format {FORMAT_VERSION}: "
                    "upgrade Obvert."
                )
            return _read_paper_model(archive) if "paper.words.npy" in archive.namelist() else _read_model(archive)
    except _DAMAGE as error:
        raise DataError(f"{path} is damaged or is not an antonym model: `obvert antonyms train` makes one.") from error


def _arrays(model: Model | PaperModel) -> Mapping[str, np.ndarray]:
    if isinstance(model, PaperModel):
        return {"paper.words": _packed(model.words), "paper.weights": model.weights, "paper.bias": model.bias}
    table = model.table
    arrays = {"table.words": _packed(table.words), "table.counted": table.counted, "table.centre": table.centre}
    ridge = model.classifier.ridge
    arrays |= {
        "ridge.examples": _packed([word for pair in ridge.examples for word in pair]),
        "ridge.weights": ridge.weights,
    }
    for name, scorer in (("classifier", model.classifier), ("ranker", model.ranker)):
        arrays |= {f"{name}.{part}": getattr(scorer, part) for part in _NETWORK}
    return arrays


def _packed(words: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(words).encode(), dtype=np.uint8)


def _read(archive: zipfile.ZipFile, name: str, *shape: int | None) -> np.ndarray:
    """Finite numbers in the given shape, where None is any length. Reading a member whole checks its checksum."""
    array = np.lib.format.read_array(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
    fits = all(wanted in (None, length) for wanted, length in zip(shape, array.shape, strict=True))
    if not (fits and array.size and array.dtype.kind in "fiu" and np.isfinite(array).all()):
        raise ValueError(name)
    return array


def _read_words(archive: zipfile.ZipFile, name: str) -> list[str]:
    return _read(archive, name, None).tobytes().decode().split("\n")


def _read_paper_model(archive: zipfile.ZipFile) -> PaperModel:
    words = _read_words(archive, "paper.words")
    return PaperModel(words, _read(archive, "paper.weights", len(words)), _read(archive, "paper.bias", 1))


def _read_model(archive: zipfile.ZipFile) -> Model:
    words = _read_words(archive, "table.words")
    counted = _read(archive, "table.counted", len(words), None)
    table = WordTable(words, counted, _read(archive, "table.centre", WORD_VECTOR_SIZE))
    words = _read_words(archive, "ridge.examples")
    ridge = Ridge(list(zip(words[::2], words[1::2], strict=True)), _read(archive, "ridge.weights", len(words) // 2))
    return Model(table, _read_scorer(archive, "classifier", ridge), _read_scorer(archive, "ranker", ridge))


def _read_scorer(archive: zipfile.ZipFile, name: str, ridge: Ridge) -> Scorer:
    units = len(_read(archive, f"{name}.hidden_biases", None))
    shapes = ((FEATURES, units), (units,), (units,), (1,))
    return Scorer(
        ridge, *(_read(archive, f"{name}.{part}", *shape) for part, shape in zip(_NETWORK, shapes, strict=True))
    )
