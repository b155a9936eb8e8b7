"""WordNet 3.0, read by NLTK from the archive in this package. It takes seconds, so swaps use a table made from it."""

import io
import tarfile
import warnings
from functools import cache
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

    def open(self, file: str) -> io.StringIO:
        # The files are ASCII, so WordNet's byte offsets are also character offsets.
        return io.StringIO(self._files[file].decode("ascii"), newline="")

    def map_wn(self, version: str = "wordnet") -> None:
        """There is no other version to map from."""


@cache
def open_wordnet() -> WordNetCorpusReader:
    with tarfile.open(ARCHIVE) as archive:
        files = {member.name: file.read() for member in archive if (file := archive.extractfile(member))}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return _PackagedWordNet(files)
