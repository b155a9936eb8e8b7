"""Finds and reads a .rules file, the files that it imports, and its word lists."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from obvert.errors import ObvertError
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, SourceFile, suggest
from obvert.grammar.reader import read
from obvert.rules import FOLDER, pack_names

LARGEST_FILE = 5_000_000  # characters
DEEPEST_IMPORT = 50


class Module(NamedTuple):
    path: Path
    name: str
    statements: list[syntax.Statement]
    imports: "list[Module]"
    damaged_lines: list[int]


def locate(rules: str | Path) -> Path:
    """The file that `-r` means: a pack's name, or else a path."""
    if rules in pack_names():
        return FOLDER / f"{rules}.rules"
    if not Path(rules).exists():
        advice = suggest(str(rules), [*pack_names(), *map(str, Path(rules).parent.glob("*.rules"))])
        raise ObvertError(f"There is no pack or file '{rules}'. {advice}")
    return Path(rules)


class Sources:
    """Keeps each file's text by its absolute path, so that the same rules can be compiled again anywhere."""

    def __init__(self, texts: dict[Path, str] | None = None) -> None:
        self.texts = dict(texts or {})
        self.faults: list[Fault] = []
        self.modules: dict[Path, Module] = {}  # each after those that it imports

    def module(self, path: Path, importers: tuple[Path, ...] = ()) -> Module:
        key = self._key(path)
        if key not in self.modules:
            statements, faults = read(SourceFile(str(path), self._text(path)))
            self.faults += faults
            imports = list(self._imports(statements, path, (*importers, key)))
            self.modules[key] = Module(path, path.stem, statements, imports, [fault.place.line for fault in faults])
        return self.modules[key]

    def words(self, file: syntax.Text, beside: Path) -> list[str]:
        """A word or phrase on each line."""
        try:
            lines = self._text(beside.parent / file).splitlines()
        except ObvertError as error:
            self.faults.append(Fault(file.place, str(error), "A path starts from the folder of this file."))
            return []
        return [word for line in lines if (word := line.strip()) and not word.startswith("#")]

    def _imports(self, statements: list[syntax.Statement], path: Path, chain: tuple[Path, ...]) -> Iterator[Module]:
        for target in (statement.target for statement in statements if isinstance(statement, syntax.Import)):
            is_pack = target in pack_names()
            found = locate(str(target)) if is_pack else path.parent / target
            if not is_pack and not target.quoted and not target.endswith(".rules"):
                advice = suggest(target, pack_names(), f'For a file, write import "{target}.rules".')
                self.faults.append(Fault(target.place, f"There is no pack '{target}'.", advice))
            elif self._key(found) in chain:
                circle = " -> ".join(step.name for step in (*chain[chain.index(self._key(found)) :], found))
                advice = "Move what they share into a third file."
                self.faults.append(Fault(target.place, f"These imports form a cycle: {circle}.", advice))
            elif len(chain) > DEEPEST_IMPORT:
                self.faults.append(Fault(target.place, f"Imports go over {DEEPEST_IMPORT} files deep."))
            else:
                try:
                    yield self.module(found, chain)
                except ObvertError as error:
                    nearby = (file.name for file in found.parent.glob("*.rules") if file.name != path.name)
                    advice = suggest(found.name, nearby, "A path starts from the folder of this file.")
                    self.faults.append(Fault(target.place, str(error), advice))

    def _key(self, path: Path) -> Path:
        return path if path in self.texts else path.resolve()

    def _text(self, path: Path) -> str:
        key = self._key(path)
        if key not in self.texts:
            from obvert.formats.decoding import open_text

            with open_text(path) as file:
                self.texts[key] = file.read(LARGEST_FILE + 1)
        if len(self.texts[key]) > LARGEST_FILE:
            raise ObvertError(f"{path} is over the limit of {LARGEST_FILE:,} characters.")
        return self.texts[key]
