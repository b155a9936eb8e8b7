"""The page on trees says what the embedded parser really gives."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "ud.md").read_text()
SURPRISES = re.findall(r"^\|[^|]+\| ([^|]+) \| `(.+)` \|$", PAGE.split("## ")[1], re.MULTILINE)


@pytest.mark.parametrize(("sentence", "condition"), SURPRISES)
def test_each_condition_holds_of_its_sentence(flip, sentence, condition):
    assert flip(f"rule r {{ require {condition}; rewrite copy }}", sentence) == [sentence]
