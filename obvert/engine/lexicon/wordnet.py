"""WordNet 3.0, read by NLTK from the archive in this package. It takes seconds, so swaps use a table made from it."""

import io
import tarfile
import warnings
from functools import cache, lru_cache
from pathlib import Path

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader

ARCHIVE = Path(__file__).parent / "data" / "wordnet.tar.xz"


class _PackagedWordNet(WordNetCorpusReader):
    """Reads from memory, because NLTK refuses to open the hard-linked files that uv installs."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files
        nltk.data.path.append(str(ARCHIVE.parent))  # NLTK reads only from folders on this list
        super().__init__(nltk.data.FileSystemPathPointer(str(ARCHIVE.parent)), None)

    def open(self, file: str) -> nltk.data.SeekableUnicodeStreamReader:
        return nltk.data.SeekableUnicodeStreamReader(io.BytesIO(self._files[file]), "utf-8")

    def map_wn(self, version: str = "wordnet") -> None:
        """There is no other version to map from."""


@cache
def open_wordnet() -> WordNetCorpusReader:
    with tarfile.open(ARCHIVE) as archive:
        files = {member.name: file.read() for member in archive if (file := archive.extractfile(member))}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return _PackagedWordNet(files)


@lru_cache(maxsize=50_000)
def all_antonyms(word: str) -> list[str]:
    synonyms = (lemma for synset in open_wordnet().synsets(word) for lemma in synset.lemmas())
    return sorted({antonym.name().replace("_", " ") for lemma in synonyms for antonym in lemma.antonyms()})
