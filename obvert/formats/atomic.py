"""Outputs that appear whole or not at all."""

import errno
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1")


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Gives a temporary path with the same suffix to write to, which becomes `path` if the block ends without error.

    An unwritable `path` fails on entry, before any work. A pipe, a device or "-" gets the bytes at the end.
    """
    target = Path(path)
    standard = str(path) in STANDARD_OUTPUT
    if not standard and (target.is_dir() or str(path).endswith(("/", os.sep))):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path) or ".")
    if not standard and target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    streamed = standard or (target.exists() and not target.is_file())
    folder = Path(tempfile.gettempdir()) if streamed else target.resolve().parent
    draft = folder / f".obvert-{secrets.token_hex(6)}.part{target.suffix}"
    try:
        draft.touch(0o600 if streamed else 0o666, exist_ok=False)
        if not streamed and target.exists():
            shutil.copymode(target, draft)
        yield draft
        if streamed:
            with draft.open("rb") as written, nullcontext(sys.stdout.buffer) if standard else target.open("wb") as out:
                shutil.copyfileobj(written, out)
                out.flush()
        else:
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target.resolve())
    except OSError as error:
        if error.errno and str(error.filename) in ("None", str(draft)):
            error.filename, error.filename2 = "standard output" if standard else str(path), None
        raise
    finally:
        if draft.exists():
            draft.unlink()
