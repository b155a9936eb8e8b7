"""Augments a file in passes, holding no rows: check and remember them, copy them, then flip them."""

import bz2
import gzip
import lzma
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import tee
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from obvert.engine.augmenter import Augmenter, FlipRows, Opposites, open_reverser
from obvert.engine.summary import Conflict, Summary
from obvert.errors import DataError
from obvert.formats.atomic import replacing
from obvert.formats.batches import unzipped
from obvert.formats.opening import named_format, open_table, output_format, writer_for
from obvert.formats.output import Augmented, to_json
from obvert.formats.rows import Copy, RowMaker
from obvert.formats.table import Layout, Row, Table

if TYPE_CHECKING:
    from obvert.engine.augmenter import Rules
    from obvert.engine.parsers import Parser

Progress = Callable[[int, int], None]
_PROGRESS_EVERY = 256


def augment_file(
    data: str | Path, output: str | Path, rules: "Rules" = "negation", opposites: Opposites = (), *,
    text: str = "text", label: str = "label", copy: Copy = (), new_only: bool = False, keeping: bool = True,
    parser: "str | Path | Parser" = "embedded", seed: int = 0, from_format: str | None = None,
    to_format: str | None = None, encoding: str | None = None, sheet: str | None = None,
    conflicts: str | Path | None = None, flip_rows: FlipRows | None = None, progress: Progress | None = None,
) -> Summary:  # fmt: skip
    """Does what `obvert augment` does; "-" is standard input or output. `progress` gets rows done and rows in all."""
    _refuse_overwriting(data, output, conflicts)
    to_format = to_format or output_format(output)
    with ExitStack() as stack:
        draft = stack.enter_context(replacing(output))
        conflicts_draft = conflicts and stack.enter_context(replacing(conflicts))
        reverser = open_reverser(rules, opposites, parser, seed)
        table = stack.enter_context(open_table(data, Layout(text, label, from_format, encoding, sheet)))
        same = to_format is None or (to_format == "json" == named_format(data))
        write = writer_for(table.format if same else str(to_format))
        maker = RowMaker(table.columns, text, label, copy, table.source.name)
        augmenter = Augmenter(reverser, *unzipped(map(table.example, table.rows())), keeping=keeping)
        augmented = Augmented(table, new_only)
        augmented.new_rows = _new_rows(table, augmenter, maker, flip_rows, progress)
        with _packing(draft) as stream:
            try:
                write(stream, augmented)
            except UnicodeEncodeError as error:
                broken = ascii(error.object[max(0, error.start - 30) : error.end])
                raise DataError(
                    f"{table.source.name} holds half a character, which only JSON can: {broken}."
                ) from error
        table.source.check_unchanged()
        if conflicts_draft:
            _write_conflicts(conflicts_draft, augmenter.summary.conflicts)
    augmenter.summary.notes += table.notes
    return augmenter.summary


def _new_rows(
    table: Table, augmenter: Augmenter, maker: RowMaker, flip_rows: FlipRows | None, progress: Progress | None
) -> Iterator[Row]:
    summary = augmenter.summary
    rows, ahead = tee(table.rows())
    results = augmenter.flip(*unzipped(map(table.example, ahead)), flip_rows)
    for source, (result, row) in enumerate(zip(results, rows, strict=True)):
        cells = {output.text: table.rewritten(row, output.text, output.edits) for output in result.outputs}
        if None in cells.values():
            intact = tuple(output for output in result.outputs if cells[output.text] is not None)
            result = replace(result, outputs=intact, declined=None if intact else "it would change a marked entity")
        for new in augmenter.judge(source, result):
            yield maker.make(new._replace(text=str(cells[new.text])), row)
        if progress and (source % _PROGRESS_EVERY == 0 or source + 1 == summary.rows):
            progress(source + 1, summary.rows)


@contextmanager
def _packing(draft: Path) -> Iterator[IO[bytes]]:
    packers: dict[str, Callable[[IO[bytes]], Any]] = {
        ".gz": lambda file: gzip.GzipFile("", "wb", 6, file, mtime=0),
        ".bz2": lambda file: bz2.open(file, "wb"),  # noqa: SIM115
        ".xz": lambda file: lzma.open(file, "wb"),  # noqa: SIM115
    }
    with draft.open("wb") as file, packers.get(draft.suffix.lower(), lambda file: file)(file) as stream:
        yield stream


def _write_conflicts(path: Path, conflicts: list[Conflict]) -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace") as file:
        for one in conflicts:
            file.write(to_json(one._replace(source=one.source + 1, other_row=one.other_row + 1)._asdict()) + "\n")


def _refuse_overwriting(data: str | Path, output: str | Path, conflicts: str | Path | None) -> None:
    source = _identity(data, sys.stdin)
    for path in filter(None, (output, conflicts)):
        if source and source == _identity(path, sys.stdout):
            name = "Standard output" if str(path) == "-" else f"The output {path}"
            raise DataError(f"{name} is the input file, which is never replaced. Choose another name.")
    if conflicts and Path(conflicts).resolve() == Path(output).resolve():
        raise DataError(f"The rows and the conflicts can't both go to {output}.")


def _identity(path: str | Path, standard: IO[str]) -> tuple[int, int] | None:
    """The same for two names of one file, even through a link or a shell's redirection."""
    try:
        status = os.fstat(standard.fileno()) if str(path) == "-" else Path(path).stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
