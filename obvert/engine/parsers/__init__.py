"""The sources of trees, behind one interface."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from obvert.errors import ObvertError

if TYPE_CHECKING:
    from obvert.engine.tree import Sentence


class Parser(Protocol):
    """A source of trees.

    It may also have `unparsed`, the reason why a text gets no sentences; a `fingerprint` of its models; and
    `parse_rewritten`, which is then used for sentences that a rule has made.
    """

    def parse(self, texts: Sequence[str]) -> "list[list[Sentence]]":
        """The sentences of each text. A text without words has none."""


def open_parser(source: str | Path = "embedded") -> Parser:
    """Opens "embedded", "stanza", a folder of Stanza models or a CoNLL-U file, once per process unless it changes."""
    if source in ("embedded", "stanza"):
        return _open_named(source)
    path = Path(source).expanduser()
    if not path.exists():
        raise ObvertError(
            f"There is no parser '{source}'. Give embedded, stanza, a folder of Stanza models or a CoNLL-U file."
        )
    status = path.stat()
    return _open_path(path, (status.st_ino, status.st_size, status.st_mtime_ns))


@cache
def _open_named(name: str) -> Parser:
    if name == "stanza":
        from obvert.engine.parsers.stanza import StanzaParser

        return StanzaParser()
    from obvert.engine.parsers.embedded import EmbeddedParser

    return EmbeddedParser()


@lru_cache(maxsize=4)
def _open_path(path: Path, _version: tuple[int, ...]) -> Parser:
    if path.is_dir():
        from obvert.engine.parsers.stanza import StanzaParser

        return StanzaParser(path)
    from obvert.engine.parsers.conllu import ConlluParser

    return ConlluParser(path)
