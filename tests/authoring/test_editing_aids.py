"""Listing packs, shell completion and highlighting."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from pygments.token import Error, Keyword, Name, Operator, String, Text

import obvert.grammar
from obvert.cli import main
from obvert.grammar.highlight import RulesLexer
from obvert.grammar.keywords import KEYWORDS
from obvert.rules import FOLDER, pack_names

EDITOR = Path(__file__).parents[2] / "editors" / "vscode"


def test_packs_are_listed_and_printed_exactly(cli):
    assert re.findall(r"^(\S+)  +\S", cli("packs").output, re.M) == pack_names()
    for path in FOLDER.rglob("*.rules"):
        assert cli("packs", path.relative_to(FOLDER).with_suffix("").as_posix()).stdout_bytes == path.read_bytes()
    assert "Did you mean 'negation'?" in cli("packs", "negaton").output
    assert cli("packs", "../errors.py").exit_code == 1


@pytest.mark.parametrize(
    ("typed", "completion"),
    [("exp", "explain"), ("check --wa", "--watch"), ("check neg", "negation"), ("packs sen", "sentiment")],
)
def test_shell_completion(typed, completion):
    shell = {
        "_OBVERT_COMPLETE": "bash_complete",
        "COMP_WORDS": f"obvert {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert f"plain,{completion}\n" in CliRunner().invoke(main, env=shell, prog_name="obvert").output


def test_the_lexer_reads_every_shipped_file():
    for path in [*FOLDER.rglob("*.rules"), *Path().glob("*.rules")]:
        assert not [text for kind, text in RulesLexer().get_tokens(path.read_text()) if kind is Error], path


def test_the_lexer_tells_keywords_from_words():
    source = 'words w { not }\nrule r { unless not v -obj+-> [lemma = after | /a#/] because "#" }'
    tokens = list(RulesLexer().get_tokens(source))
    assert [kind for kind, text in tokens if text == "not"] == [Text, Keyword.Pseudo]
    assert {(Operator, "-obj+->"), (Name.Constant, "after"), (String.Regex, "/a#/"), (String.Double, '"#"')} < {*tokens}


@given(st.text('ab []{}="/#|-><\n'))
def test_the_lexer_loses_nothing(source):
    assert "".join(text for _, _, text in RulesLexer().get_tokens_unprocessed(source)) == source


def test_both_highlighters_know_every_keyword_of_the_grammar():
    grammar = Path(obvert.grammar.__file__).with_name("rules.lark").read_text()
    assert set(re.findall(r'"([a-z]+)"', grammar)) == KEYWORDS
    (entry,) = json.loads((EDITOR / "package.json").read_text())["contributes"]["grammars"]
    patterns = json.loads((EDITOR / entry["path"]).read_text("utf-8"))["patterns"]
    regexes = [pattern["match"] for pattern in patterns if pattern.get("name", "").startswith("keyword")]
    assert all(any(re.fullmatch(regex, word) for regex in regexes) for word in KEYWORDS)
