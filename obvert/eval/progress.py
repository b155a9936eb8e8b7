"""How long work reports its progress."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console
from rich.markup import escape

Progress = Callable[[str, int, int], None]  # what is being done, how much of it is done, and how much there is


def silent(stage: str, done: int, total: int) -> None:
    """Reports nothing."""


@contextmanager
def progress_on_stderr() -> Iterator[Progress]:
    """A bar in a terminal. In a log, a line every half minute and at the end of each stage."""
    console = Console(stderr=True)
    columns = (
        rich.progress.TextColumn("{task.description}"),
        rich.progress.BarColumn(),
        rich.progress.MofNCompleteColumn(),
        rich.progress.TimeRemainingColumn(),
    )
    bars = rich.progress.Progress(*columns, console=console, transient=True, speed_estimate_period=600)
    tasks: dict[str, rich.progress.TaskID] = {}
    logged_at, finished = time.monotonic(), set()

    def draw(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            tasks[stage] = bars.add_task(escape(stage), total=total or None)
        bars.update(tasks[stage], completed=done)

    def log(stage: str, done: int, total: int) -> None:
        nonlocal logged_at
        if stage not in finished and (done == total > 0 or time.monotonic() > logged_at + 30):
            logged_at = time.monotonic()
            finished.update([stage] if done == total else [])
            console.out(f"{stage}: {done:,} of {total:,}", highlight=False)

    if console.is_terminal:
        with bars:
            yield draw
    else:
        yield log
