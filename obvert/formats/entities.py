"""Rasa's entity markup: [text](entity), [text](entity:value), [text]{...} and [text][{...}]."""

import re
from collections.abc import Sequence

from obvert.engine.results import Edit

_ENTITY = re.compile(r"\[([^\[\]]+)\](?:\([^()]+\)|\{[^{}]+\}|\[\s*\{[^\[\]]*\}\s*\])")


def without_markup(example: str) -> str:
    return _ENTITY.sub(r"\1", example)


def edited_around_markup(example: str, edits: Sequence[Edit]) -> str | None:
    """Applies edits of the plain text to the marked text. None if one changes an entity, whose value may then lie."""
    text = without_markup(example)
    entities, shift = [], 0
    for entity in _ENTITY.finditer(example):
        markup = len(entity[0]) - len(entity[1])
        entities.append((entity.start() - shift, entity.start() - shift + len(entity[1]), markup))
        shift += markup
    for edit in sorted(edits, key=lambda edit: edit[:2])[::-1]:
        start, end, new = _narrowed(text, edit)
        if any(start < last and first < end for first, last, _ in entities):
            return None
        shift = sum(markup for _, last, markup in entities if last <= start)
        example = example[: start + shift] + new + example[end + shift :]
    return example


def _narrowed(text: str, edit: Edit) -> Edit:
    """Leaves out the whole words at either end that the edit doesn't change."""
    old, new = (re.findall(r"\w+|\W", part) for part in (text[edit.start : edit.end], edit.text))
    start, end = edit.start, edit.end
    while old and new and old[0] == new[0]:
        start += len(old.pop(0))
        del new[0]
    while old and new and old[-1] == new[-1]:
        end -= len(old.pop())
        del new[-1]
    return Edit(start, end, "".join(new))
