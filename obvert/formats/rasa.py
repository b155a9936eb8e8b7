"""Rasa's NLU YAML. The file is kept line for line, and new examples go under their intent."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO, Any

import yaml

from obvert.decoding import Source
from obvert.engine.results import Edit
from obvert.errors import DataError
from obvert.formats.entities import edited_around_markup, without_markup
from obvert.formats.output import Augmented, to_json
from obvert.formats.table import Layout, Row, Table

_LINE = re.compile("[^\n\x85\u2028\u2029]*[\n\x85\u2028\u2029]")  # as YAML counts lines
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class RasaTable(Table):
    """A row for each example: its text and its intent. Values are read as written, so the intent `yes` is text."""

    format = "rasa"

    def __init__(self, source: Source, layout: Layout) -> None:
        super().__init__(source, layout, [layout.text, layout.label or "intent"])
        with source.text() as text:
            self.content = text.read()
        try:
            root = yaml.compose(self.content, _LOADER)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            line = mark.line if mark else self.content.count("\n", 0, getattr(error, "position", 0))
            cause = getattr(error, "problem", None) or getattr(error, "reason", "")
            raise DataError(f"{source.name}, line {line + 1}: this is not valid YAML ({cause}).") from error
        self.version, self.nlu = _field(root, "version"), _field(root, "nlu")
        if not isinstance(self.nlu, yaml.SequenceNode):
            raise DataError(f"{source.name} is not Rasa's NLU data: it has no list under 'nlu'.")
        self.intents = [item for item in self.nlu.value if _field(item, "intent")]

    def rows(self) -> Iterator[Row]:
        for item in self.intents:
            intent, examples = self._text(_field(item, "intent")), _field(item, "examples")
            if isinstance(examples, yaml.SequenceNode):
                yield from ([self._text(_field(one, "text") or one).strip(), intent] for one in examples.value)
            elif examples:
                lines = map(str.strip, self._text(examples).splitlines())
                yield from ([line[1:].strip(), intent] for line in lines if line.startswith("-"))

    def example(self, row: Row) -> tuple[Any, Any]:
        text, label = super().example(row)
        return without_markup(text), label

    def rewritten(self, row: Row, text: str, edits: Sequence[Edit]) -> str | None:
        if without_markup(row[0]) == row[0]:
            return text
        marked = edited_around_markup(row[0], edits)
        return marked if marked and without_markup(marked) == text else None

    def _text(self, node: Any) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise DataError(f"{self.source.name}, line {node.start_mark.line + 1}: expected an intent or an example.")
        return str(node.value)


def _field(node: Any, name: str) -> Any:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return next((value for key, value in pairs if key.value == name), None)


def write_rasa(stream: IO[bytes], data: Augmented) -> None:
    table = data.table
    if not isinstance(table, RasaTable):
        raise DataError(f"Rasa's YAML can be written only from Rasa's YAML, and {table.source.name} is not.")
    if table.nlu.flow_style and not data.new_only:
        raise DataError(f"{table.source.name} has its 'nlu' list in brackets, so only --new-only can be written.")
    examples = defaultdict(list)
    for text, intent, *_ in data.new_rows:
        examples[intent].append(text)
    if data.new_only:
        lines = [f"version: {to_json(table.version.value)}\n"] if isinstance(table.version, yaml.ScalarNode) else []
        lines.append("nlu:\n" if examples else "nlu: []\n")
        lines += (line for intent, texts in examples.items() for line in _intent_block(intent, texts, ""))
    else:
        lines = _LINE.findall(table.content + "\n" * (not table.content.endswith("\n")))
        items = {_field(item, "intent").value: item for item in table.intents}
        additions = [_addition(lines, items[intent], texts) for intent, texts in examples.items()]
        for after, added in sorted(additions, reverse=True):
            lines[after + 1 : after + 1] = added
    stream.writelines(line.encode() for line in lines)


def _addition(lines: list[str], item: Any, texts: list[str]) -> tuple[int, list[str]]:
    """The line after which an intent's new examples go, and their lines in that intent's style."""
    examples = _field(item, "examples")
    own = examples is not None and examples.start_mark.line >= item.start_mark.line  # not an alias of another's
    if own and getattr(examples, "style", None) == "|" and examples.value.strip() and all(map(_fits_a_line, texts)):
        first = next(line for line in lines[examples.start_mark.line + 1 :] if line.strip())
        return _last_line(lines, examples), [f"{_indent(first)}- {text}\n" for text in texts]
    if own and isinstance(examples, yaml.SequenceNode) and not examples.flow_style:
        key = "text: " if isinstance(examples.value[0], yaml.MappingNode) else ""
        indent = _dash_indent(lines, examples.value[0])
        return _last_line(lines, examples), [f"{indent}- {key}{to_json(text)}\n" for text in texts]
    return _last_line(lines, item), _intent_block(_field(item, "intent").value, texts, _dash_indent(lines, item))


def _intent_block(intent: str, texts: list[str], indent: str) -> list[str]:
    name = yaml.safe_dump({"intent": intent}, allow_unicode=True, width=10_000)
    if all(map(_fits_a_line, texts)):
        lines = ["  examples: |\n", *(f"    - {text}\n" for text in texts)]
    else:
        lines = ["  examples:\n", *(f"  - text: {to_json(text)}\n" for text in texts)]
    return [indent + line for line in (f"- {name}", *lines)]


def _last_line(lines: list[str], node: Any) -> int:
    line = node.start_mark.line
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        line = max(line, (last[0] if isinstance(last, tuple) else last).start_mark.line)  # a value may be an alias
        node = last[1] if isinstance(last, tuple) else last
    line = min(max(line, node.end_mark.line - (node.end_mark.column == 0)), len(lines) - 1)
    while not lines[line].strip():
        line -= 1
    return line


def _dash_indent(lines: list[str], item: Any) -> str:
    return _indent(next(line for line in lines[item.start_mark.line :: -1] if line.lstrip().startswith("-")))


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" "))]


def _fits_a_line(text: str) -> bool:
    return len(text.splitlines()) == 1
