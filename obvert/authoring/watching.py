"""Runs something again whenever a file that it read is saved."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

Stamp = tuple[int, int, int] | None
_PAUSE = 0.1


def stamp(path: Path) -> Stamp:
    """Changes when a file is written, replaced, made or removed."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def watch(run: Callable[[], Iterable[Path]], known: Iterable[Path] = ()) -> None:
    """`run` returns the files that it looked for. This ends only by an exception, such as KeyboardInterrupt."""
    before = {path: stamp(path) for path in known}
    while True:
        # Stamps from before the run, so that a save during it is not missed.
        before = {path: before[path] if path in before else stamp(path) for path in run()}
        last = before
        while (now := {path: stamp(path) for path in before}) == before or now != last:  # a save may take several steps
            last = now
            time.sleep(_PAUSE)
        before = now
