"""Reads JSON values one at a time, from an array or from lines, so that a file of any size fits in memory."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from obvert.errors import DataError

_BLOCK = 1 << 16
_LONGEST_LITERAL = 12
_SPACE = re.compile(r"[ \t\r\n\ufeff]*")
_decode = json.JSONDecoder().raw_decode


class Value(NamedTuple):
    line: int
    value: Any
    spelling: str


class JsonStream:
    def __init__(self, text: IO[str], name: str) -> None:
        self._text, self._name = text, name
        self._buffer, self._at, self._line = "", 0, 1
        self.is_array = self._peek() == "["

    def __iter__(self) -> Iterator[Value]:
        if not self.is_array:
            while self._peek():
                yield self._value()
            return
        self._at += 1
        while self._peek() != "]":
            yield self._value()
            if self._peek() == ",":
                self._at += 1
            elif self._peek() != "]":
                raise self._fault("a ',' or the closing ']' is missing")
        self._at += 1
        if self._peek():
            raise self._fault("there is more after the closing ']'")

    def _peek(self) -> str:
        """The next character that isn't a space, or "" at the end."""
        while True:
            self._advance(_SPACE.match(self._buffer, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._read_more():
                return self._buffer[self._at : self._at + 1]

    def _value(self) -> Value:
        while True:
            try:
                value, end = _decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut_short = error.pos > len(self._buffer) - _LONGEST_LITERAL or error.msg.startswith("Unterminated")
                if cut_short and self._read_more():
                    continue
                line = self._line + self._buffer.count("\n", self._at, error.pos)
                place = f" on line {line}" if line > self._line else ""
                raise self._fault(error.msg.removesuffix(" at").removesuffix(" starting") + place) from error
            except (RecursionError, ValueError) as error:
                raise self._fault("it is nested too deeply, or holds too long a number") from error
            found = Value(self._line, value, self._buffer[self._at : end])
            self._advance(end)
            return found

    def _advance(self, end: int) -> None:
        self._line += self._buffer.count("\n", self._at, end)
        self._at = end

    def _read_more(self) -> bool:
        more = self._text.read(max(_BLOCK, len(self._buffer) - self._at))
        if more:
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _fault(self, cause: str) -> DataError:
        return DataError(f"{self._name}, line {self._line}: this is not valid JSON ({cause[0].lower()}{cause[1:]}).")
