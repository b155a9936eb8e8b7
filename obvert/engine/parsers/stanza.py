"""Stanza's pretrained English models, or a folder of the user's own."""

import hashlib
import json
import re
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from obvert.engine.parsers.tokens import Analysis, Token, build_sentence
from obvert.engine.tree import Sentence
from obvert.errors import ObvertError, needs_extra

with needs_extra("stanza", "The Stanza parser"):
    import stanza

# What Stanza's downloads (folders) and its training scripts (file names) call each model.
_NAMES = {
    "tokenize": ("tokenize", "tokenizer"),
    "mwt": ("mwt", "expander"),
    "pos": ("pos", "tagger"),
    "lemma": ("lemma", "lemmatizer"),
    "depparse": ("depparse", "parser"),
}
_SHARED = {
    "pretrain": ("pos", "depparse"),
    "forward_charlm": ("pos", "lemma", "depparse"),
    "backward_charlm": ("pos", "lemma", "depparse"),
}


class StanzaParser:
    """With no folder, the pretrained models are downloaded once, to Stanza's own cache. A folder needs no network."""

    unparsed = "Stanza gave no usable tree"

    def __init__(self, folder: str | Path | None = None) -> None:
        self._folder = None if folder is None else Path(folder).resolve()
        self._lock = threading.Lock()
        self._pipeline = _pretrained() if self._folder is None else _own(self._folder)
        models = sorted(Path(path) for key, path in self._pipeline.config.items() if key.endswith("model_path"))
        stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in models]
        self.fingerprint = hashlib.sha256(repr((stanza.__version__, stamps)).encode()).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        from obvert.engine.parsers import open_parser

        return open_parser, (self._folder or "stanza",)

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        worded = [text for text in dict.fromkeys(texts) if text.strip()]
        with self._lock:
            documents = dict(zip(worded, self._pipeline.bulk_process(worded), strict=True))
        return [_sentences(text, documents[text]) if text in documents else [] for text in texts]


def _sentences(text: str, document: Any) -> list[Sentence]:
    sentences = []
    for sentence in document.sentences:
        # Only tokens are sure to have offsets, and only the text is sure to have their spelling.
        tokens = (
            Token(token.start_char, token.end_char, tuple(map(_analysis, token.words))) for token in sentence.tokens
        )
        if not (built := build_sentence(text, tokens)):
            return []
        sentences.append(built)
    return sentences


def _analysis(word: Any) -> Analysis:
    lemma = word.lemma if word.text != "<UNK>" else None
    return Analysis(word.text, lemma or "_", word.upos, word.xpos or "_", word.feats or "_", word.head, word.deprel)


def _pipeline(**settings: Any) -> Any:
    return stanza.Pipeline("en", **{"processors": ",".join(_NAMES), "logging_level": "ERROR", **settings})


def _pretrained() -> Any:
    downloaded = Path(stanza.resources.common.DEFAULT_MODEL_DIR, "en", "depparse").is_dir()
    try:
        # Stanza's own messages show the progress of the first, long download.
        level = "ERROR" if downloaded else "INFO"
        return _pipeline(download_method=stanza.DownloadMethod.REUSE_RESOURCES, logging_level=level)
    except Exception as error:  # requests, the Hugging Face client and torch share no error class
        raise ObvertError(
            f"Stanza's English models could not be downloaded or loaded ({_cause(error)}). "
            "The first use needs a network; without one, give --parser a folder of models, or embedded."
        ) from error


def _own(folder: Path) -> Any:
    try:
        index = folder / "resources.json"
        if index.is_file() and "en" in json.loads(index.read_bytes()):
            return _pipeline(dir=str(folder), download_method=None)
        paths = _model_paths(folder)
        with tempfile.TemporaryDirectory() as empty:
            Path(empty, "resources.json").write_text("{}")
            processors = ",".join(name for name in _NAMES if f"{name}_model_path" in paths)
            return _pipeline(dir=empty, download_method=None, processors=processors, **paths)
    except ObvertError:
        raise
    except Exception as error:
        raise ObvertError(f"Stanza could not load the models in {folder} ({_cause(error)}).") from error


def _model_paths(folder: Path) -> dict[str, str]:
    found: dict[str, list[Path]] = {}
    for pattern in ("*.pt", "*/*.pt", "*/*/*.pt"):
        for path in sorted(folder.glob(pattern)):
            if kind := _kind(path.relative_to(folder)):
                found.setdefault(kind, []).append(path)
    if missing := [name for name in _NAMES if name not in found and name != "mwt"]:
        raise ObvertError(f"{folder} has no Stanza model for {', '.join(missing)}: expected {missing[0]}/NAME.pt.")
    settings: dict[str, str] = {}
    for kind, paths in found.items():
        if len(paths) > 1:
            raise ObvertError(f"{folder} has several {kind} models ({paths[0].name}, {paths[1].name}): keep one.")
        keys = [f"{user}_{kind}_path" for user in _SHARED[kind]] if kind in _SHARED else [f"{kind}_model_path"]
        settings |= dict.fromkeys(keys, str(paths[0]))
    return settings


def _kind(path: Path) -> str | None:
    ending = re.split(r"[_.-]", path.stem)[-1]
    if ending == "checkpoint":
        return None
    for kind in _SHARED:
        if path.parent.name == kind or path.stem.endswith(kind):
            return kind
    return next((kind for kind, names in _NAMES.items() if path.parent.name in names or ending in names), None)


def _cause(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0][:200]}"
