"""A user's file as bytes or as text, whatever its compression and encoding."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

from obvert.errors import DataError

STANDARD_STREAM = "-"
_COMPRESSED: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
_BLOCK = 1 << 20


class Source:
    """An input that can be read any number of times: a pipe is first copied to a temporary file."""

    def __init__(self, path: str | Path, encoding: str | None = None) -> None:
        self.path = Path(path)
        self._standard = str(path) == STANDARD_STREAM
        self.name = "standard input" if self._standard else str(path)
        self._encoding = encoding
        self._cleanup = ExitStack()

    def __enter__(self) -> "Source":
        try:
            "".encode(self._encoding or "utf-8")
        except LookupError as error:
            raise DataError(f"There is no encoding '{self._encoding}'.") from error
        if self._standard or not self.path.is_file():
            with nullcontext(sys.stdin.buffer) if self._standard else self._open_file() as pipe, ExitStack() as cleanup:
                self.path = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="obvert-")), "input")
                with self.path.open("wb") as copy:
                    shutil.copyfileobj(pipe, copy)
                self._cleanup = cleanup.pop_all()
        self._opened_as = self._stamp()
        return self

    def check_unchanged(self) -> None:
        if self._stamp() != self._opened_as:
            raise DataError(f"{self.name} changed while it was being read.")

    def _stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def _open_file(self) -> IO[bytes]:
        try:
            return self.path.open("rb")
        except OSError as error:
            raise DataError(f"Can't read {self.name}: {error.strerror}.") from error

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        """The bytes, uncompressed."""
        with self._open_file() as file:
            start = file.read(10)
            file.seek(0)
            unpack = next((unpack for magic, unpack in _COMPRESSED.items() if re.match(magic, start)), None)
            if unpack is None:
                yield file
                return
            try:
                with unpack(file) as unpacked:
                    yield unpacked
            except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
                if getattr(error, "errno", None):
                    raise
                raise DataError(f"{self.name} is damaged or cut short: {error}.") from error

    @contextmanager
    def text(self, newline: str | None = None) -> Iterator[IO[str]]:
        """The text, without its byte order mark. `newline` is as for `open`."""
        encoding = self.encoding
        with self.binary() as binary:
            try:
                yield io.TextIOWrapper(binary, encoding, newline=newline)
            except UnicodeEncodeError:
                raise
            except UnicodeError as error:
                raise self._undecodable(encoding) from error

    @property
    def encoding(self) -> str:
        """Valid UTF-8 is UTF-8. Of other files, charset-normalizer is shown the first block that isn't."""
        if self._encoding is None:
            self._encoding = "utf-8-sig"
            if block := self._first_foreign_block():
                from charset_normalizer import from_bytes

                candidates = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if _is_wide(block) else ["cp1252"]
                match = from_bytes(block, cp_isolation=candidates, threshold=10).best()
                if match is None:
                    raise DataError(f"{self.name} is not text in UTF-8, UTF-16 or Windows-1252.")
                self._encoding = match.encoding
        return self._encoding

    def _first_foreign_block(self) -> bytes | None:
        decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        foreign, valid, invalid = None, 0, 0
        with self.binary() as binary:
            for number, block in enumerate(iter(lambda: binary.read(_BLOCK), b"")):
                if number == 0 and _is_wide(block):
                    return block[: (block.rfind(0, 0, 4096) | 1) + 1]  # ends after a whole character
                text = decoder.decode(block, final=len(block) < _BLOCK)
                if not text.isascii():
                    faults = len(text) - len(text.encode(errors="ignore").decode())
                    valid += len(text) - len(text.encode("ascii", "ignore")) - faults
                    invalid += faults
                    foreign = foreign or (block if faults else None)
        # UTF-8 with a damaged byte would be garbled throughout if read as anything else. Reading it names the line.
        return foreign if invalid > valid else None

    def _undecodable(self, encoding: str) -> DataError:
        line = 1
        with self.binary() as binary, suppress(UnicodeError):
            lines = enumerate(io.TextIOWrapper(binary, encoding, errors="replace"), 1)
            line = next((number for number, text in lines if "\ufffd" in text), 1)
        name = codecs.lookup(encoding).name.removesuffix("-sig").upper()
        return DataError(f"{self.name}, line {line}: these bytes are not {name}. Save the file again as UTF-8.")


def _is_wide(block: bytes) -> bool:
    return block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or block.count(0) > len(block) / 5


@contextmanager
def open_text(path: str | Path, newline: str | None = None) -> Iterator[IO[str]]:
    """A text file, plain or compressed (gzip, bzip2, xz), or standard input for "-", as a stream of str."""
    with Source(path) as source, source.text(newline) as text:
        yield text


class _PipeStart(Source):
    def __init__(self, content: bytes) -> None:
        super().__init__(STANDARD_STREAM)
        self._content = content

    def _open_file(self) -> IO[bytes]:
        return io.BytesIO(self._content)


def standard_input_lines() -> Iterator[str]:
    """A long pipe may never end, so it is not copied first: its first block settles the encoding."""
    pipe = sys.stdin.buffer
    if pipe.seekable():
        with open_text(STANDARD_STREAM) as lines:
            yield from lines
        return
    start = pipe.read(_BLOCK)
    if len(start) < _BLOCK or any(re.match(magic, start) for magic in _COMPRESSED):
        with _PipeStart(start + pipe.read()).text() as lines:
            yield from lines
        return
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(_PipeStart(start).encoding)(), translate=True)
    rest = ""
    try:
        for block in chain([start], iter(lambda: pipe.read(_BLOCK), b"")):
            *whole, rest = (rest + decoder.decode(block, final=len(block) < _BLOCK)).split("\n")
            yield from whole
    except UnicodeError as error:
        raise DataError("Standard input changes its encoding after the first megabyte. Send it as UTF-8.") from error
    if rest:
        yield rest
