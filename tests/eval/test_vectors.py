"""Reading word vectors, and downloading from a server on this machine."""

import gzip
import hashlib
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from obvert.errors import DataError
from obvert.eval import Cnn, downloads
from obvert.eval.cnn import model
from obvert.eval.progress import silent
from obvert.eval.vectors import read_vectors

GLOVE = "the 0.5 -1\ncafé 1e-1 2\nunused 3 3\n"


@pytest.mark.parametrize(
    "content",
    [
        GLOVE.encode(),
        gzip.compress(GLOVE.encode()),
        ("3 2\n" + GLOVE.replace("\n", " \n")).encode(),
        ("\n" + GLOVE + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
        GLOVE.replace(" ", "\t").encode(),
        ("The 9 9\n" + GLOVE.replace("café", "Café") + "THE 8 8\n").encode(),
        (GLOVE + "the name@example.com 7 7\n").encode(),
    ],
    ids=["glove", "gzip", "word2vec", "windows", "tabs", "cased", "spaces in a word"],
)
def test_each_form_gives_the_same_vectors(tmp_path, content):
    (path := tmp_path / "vectors").write_bytes(content)
    vectors = read_vectors(path, {"the", "café", "absent"})
    assert vectors.rows.keys() == {"the", "café"}
    np.testing.assert_allclose(vectors.of(["the", "café"]), [[0.5, -1], [0.1, 2]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a 1 2\nthe 1\n", "line 2: the vector has 1 numbers, but the first had 2"),
        (b"a 1 2\nthe 1 nan\n", "line 2: expected a word and then its numbers"),
        (b"text,label\n", "line 1: expected a word"),
        (b"1 2\nthe \x00\x00\x01?\x00\x00\x00@\n", "vectors"),
        (b"autre 1 2\n", "none of the words"),
        (b"", "none of the words"),
    ],
)
def test_bad_files_get_a_sentence(tmp_path, content, message):
    (path := tmp_path / "vectors").write_bytes(content)
    with pytest.raises(DataError, match=message):
        read_vectors(path, {"the"})


@pytest.fixture
def glove(tmp_path, monkeypatch):
    """A small stand-in for the publisher's archive, served from the loopback address."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr(downloads.GLOVE.file_name, GLOVE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield downloads.GLOVE._replace(
            url=f"http://127.0.0.1:{server.server_port}/glove.zip",
            sha256=hashlib.sha256((tmp_path / "glove.zip").read_bytes()).hexdigest(),
        )
        server.shutdown()


def test_glove_is_downloaded_once(glove, tmp_path, cache, monkeypatch):
    monkeypatch.setattr(model, "GLOVE", glove)
    for _ in range(2):
        assert Cnn("glove").learner(["The end"], silent).vectors.of(["the"]).tolist() == [[0.5, -1]]
        (tmp_path / "glove.zip").unlink(missing_ok=True)
    assert [path.name for path in cache.iterdir()] == [glove.file_name]


def test_a_plain_file_is_downloaded(glove, tmp_path):
    (tmp_path / "Dataset.csv").write_bytes(b"a,b\n")
    url, sha256 = glove.url.replace("glove.zip", "Dataset.csv"), hashlib.sha256(b"a,b\n").hexdigest()
    assert downloads.fetch(downloads.PAPER_DATA._replace(url=url, sha256=sha256)).read_bytes() == b"a,b\n"


def test_a_wrong_or_missing_file_leaves_nothing_in_the_cache(glove, cache):
    with pytest.raises(DataError, match="SHA-256 differs"):
        downloads.fetch(glove._replace(sha256="0" * 64))
    with pytest.raises(DataError, match=r"Couldn't download GloVe .*not found.*--embeddings"):
        downloads.fetch(glove._replace(url=glove.url + ".gone"))
    assert not list(cache.iterdir())
