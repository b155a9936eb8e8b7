"""Finds and reads a .rules file, the files that it imports, and its word lists."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from glob import escape, glob
from pathlib import Path

from obvert.engine.limits import DEEPEST_IMPORT, LARGEST_FILE, MOST_FILES
from obvert.errors import ObvertError
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, Faults, SourceFile, suggest
from obvert.grammar.reader import read
from obvert.rules import FOLDER, pack_names

_PACKS = Path("<packs>")
_FROM_HERE = "A path starts from the folder of this file."


@dataclass(eq=False)
class Module:
    """One .rules file. `slips` are its syntax errors."""

    path: Path
    key: Path
    source: SourceFile
    statements: list[syntax.Statement]
    slips: list[Fault]
    imports: "list[Module]" = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.path.stem


def locate(rules: str | Path) -> Path:
    """The file that `-r` means: a pack's name, or else a path."""
    if rules in pack_names():
        return FOLDER / f"{rules}.rules"
    if not os.path.exists(rules):  # noqa: PTH110 - Path.exists raises on a name that is too long
        advice = suggest(str(rules), [*pack_names(), *map(str, _files_beside(Path(rules), ".rules"))])
        raise ObvertError(f"There is no pack or file '{rules}'. {advice}")
    return Path(rules)


def _files_beside(path: Path, suffix: str) -> list[Path]:
    pattern = Path(escape(str(path.parent)), f"*{escape(suffix)}")
    return [] if "\0" in str(pattern) else [*map(Path, glob(str(pattern)))]  # noqa: PTH207 - Path.glob raises likewise


class Sources:
    """Keeps each file's text, so that the same rules can be compiled again anywhere.

    A file's key is worked out from names alone: the disk, the current folder and Obvert's own may all have changed.
    """

    def __init__(self, texts: dict[Path, str] | None = None) -> None:
        self.texts = dict(texts or {})
        self.faults = Faults()
        self.modules: dict[Path, Module] = {}  # each after those that it imports
        self.paths: list[Path] = []  # all that were looked for, found or not

    def module(self, path: Path) -> Module:
        return self._module(path, path if path in self.texts else _key(path.absolute()), ())

    def words(self, file: syntax.Text, beside: Module) -> list[str]:
        """A word or phrase on each line."""
        path, key = beside.path.parent / file, _key(beside.key.parent / file)
        lines = self._text(path, key).split("\n") if self._can_read(file, path, key) else []
        return [word for line in lines if (word := line.strip()) and not word.startswith("#")]

    def _module(self, path: Path, key: Path, importers: tuple[Path, ...]) -> Module:
        if key not in self.modules:
            source = SourceFile(str(path), self._text(path, key))
            module = Module(path, key, source, *read(source))
            self.faults += module.slips
            module.imports = list(dict.fromkeys(self._imports(module, (*importers, key))))
            self.modules[key] = module
        return self.modules[key]

    def _imports(self, module: Module, chain: tuple[Path, ...]) -> Iterator[Module]:
        packs = pack_names()
        for target in (statement.target for statement in module.statements if isinstance(statement, syntax.Import)):
            path = FOLDER / f"{target}.rules" if target in packs else module.path.parent / target
            key = _PACKS / path.name if target in packs else _key(module.key.parent / target)
            if target not in packs and not target.quoted and not target.endswith(".rules"):
                advice = suggest(target, packs, f'For a file, write import "{target}.rules".')
                self.faults.error(target, f"There is no pack '{target}'.", advice)
            elif key in chain:
                circle = " -> ".join(step.name for step in (*chain[chain.index(key) :], key))
                advice = "Move what they share into a third file."
                self.faults.error(target, f"These imports form a cycle: {circle}.", advice)
            elif len(chain) > DEEPEST_IMPORT:
                self.faults.error(target, f"Imports go over {DEEPEST_IMPORT} files deep.", "Import them side by side.")
            elif self._can_read(target, path, key):
                yield self._module(path, key, chain)

    def _can_read(self, written: syntax.Text, path: Path, key: Path) -> bool:
        """Only a plain file may be named: a device or a pipe might never end."""
        if key not in self.texts and not os.path.isfile(path):  # noqa: PTH113 - as in `locate`
            self.paths.append(path)
            nearby = [file.name for file in _files_beside(path, path.suffix) if str(file) != written.place.source.name]
            self.faults.error(
                written, f"There is no file '{path}'.", self.faults.suggest(path.name, nearby, _FROM_HERE)
            )
        elif key not in self.texts and len(self.texts) >= MOST_FILES:
            self.faults.error(written, f"These rules read over {MOST_FILES} files.", "Join some of them.")
        else:
            try:
                self._text(path, key)
            except ObvertError as error:
                self.faults.error(written, str(error), "Name a readable text file within the limit.")
            else:
                return True
        return False

    def _text(self, path: Path, key: Path) -> str:
        if key not in self.texts:
            self.paths.append(path)
            self.texts[key] = _read(path)
        if len(self.texts[key]) > LARGEST_FILE:
            raise ObvertError(f"{path} is over the limit of {LARGEST_FILE:,} characters.")
        return self.texts[key].replace("\r\n", "\n").replace("\r", "\n")


def _key(path: Path) -> Path:
    plain = Path(os.path.normpath(path))
    return _PACKS / plain.relative_to(FOLDER) if plain.is_relative_to(FOLDER) else plain


def _read(path: Path) -> str:
    from obvert.decoding import Source

    with Source(path.absolute() if path.name == "-" else path) as source:
        with source.binary() as binary:
            if len(binary.read(4 * LARGEST_FILE + 5)) > 4 * LARGEST_FILE + 4:
                raise ObvertError(f"{path} is over the limit of {LARGEST_FILE:,} characters.")
        with source.text() as text:
            return text.read()
