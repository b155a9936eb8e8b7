"""Fetches the two public files that evaluation can use, once, into the user's cache."""

import hashlib
import shutil
import tempfile
import urllib.request
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from pathlib import Path
from typing import IO, NamedTuple

import platformdirs

from obvert.errors import DataError
from obvert.eval.progress import Progress, silent
from obvert.formats.atomic import replacing


class Download(NamedTuple):
    title: str
    url: str
    sha256: str
    file_name: str  # in the cache; also the member to take, where the download is a zip archive
    otherwise: str  # what to do without a network


GLOVE = Download(
    "GloVe",
    "https://downloads.cs.stanford.edu/nlp/data/glove.6B.zip",
    "617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb",
    "glove.6B.50d.txt",
    "give a file of word vectors with --embeddings",
)
PAPER_DATA = Download(
    "the paper's data",
    "https://raw.githubusercontent.com/alexey-tarasov-irl/acl2020_nli_workshop/"
    "2fab37f618192387f19a906eb85f5ccf492f9078/Dataset.csv",
    "8303d731d788a42fdb78dd288514bd0ea9ceab165d5e0dcdc8378ce37621ebde",
    "tarasov-2020.csv",
    "give the path of Dataset.csv",
)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("obvert")


def fetch(download: Download, progress: Progress = silent) -> Path:
    """A file is in the cache only if it arrived whole and had the right hash."""
    path = cache_folder() / download.file_name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with _checked_copy(download, progress) as copy, replacing(path) as draft, draft.open("wb") as file:
            if download.url.endswith(".zip"):
                with zipfile.ZipFile(copy) as archive, archive.open(download.file_name) as member:
                    shutil.copyfileobj(member, file)
            else:
                shutil.copyfileobj(copy, file)
    return path


@contextmanager
def _checked_copy(download: Download, progress: Progress) -> Iterator[IO[bytes]]:
    digest = hashlib.sha256()
    with tempfile.TemporaryFile(dir=cache_folder()) as copy:
        try:
            with urllib.request.urlopen(download.url, timeout=60) as response:
                size = int(response.headers.get("Content-Length", 0))
                while block := response.read(1 << 20):
                    digest.update(block)
                    copy.write(block)
                    progress(f"Downloading {download.title} (MB)", copy.tell() >> 20, size >> 20)
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise DataError(
                f"Couldn't download {download.title} from {download.url} ({cause}); {download.otherwise}."
            ) from error
        if digest.hexdigest() != download.sha256:
            raise DataError(
                f"What came from {download.url} is cut short or isn't {download.title} (its SHA-256 differs); "
                f"try again, or {download.otherwise}."
            )
        copy.seek(0)
        yield copy
