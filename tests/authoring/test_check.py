import re
from pathlib import Path

import pytest

from obvert.authoring import samples, watching

DOCS = Path(__file__).parents[2] / "docs"
RULES = """
opposites up <-> down
antonyms { rise <-> fall }
rule swap { match w: root [upos = VERB]; rewrite swap w with antonym from antonyms }
rule late { match w: [lemma = rise]; rewrite replace w with "sink" }
rule unmatched { match w: [lemma = soar]; rewrite delete w }
rule guarded { match w: [lemma = good]; unless w because "never"; rewrite delete w }
rule elsewhere for flat keeps label { rewrite copy }
strategy main = first(swap, late, unmatched, guarded, elsewhere)
"""
DATA = """text,label
Oil rose.,up
[bold]Gold[/x] fell.,down
Tin is good.,up
Oil is cheap.,down
Tin gained.,up
Hi,other
"""


@pytest.fixture
def files():
    Path("r.rules").write_text(RULES)
    Path("d.csv").write_text(DATA)


def test_the_examples_pass_without_warnings(cli):
    result = cli("check", "heating.rules", "market.rules", "clinical.rules")
    assert (result.exit_code, result.stderr) == (0, "")


def test_every_file_is_checked_though_one_is_missing(cli):
    result = cli("check", "heting.rules", "heating.rules")
    assert result.exit_code == 1
    assert "Did you mean 'heating.rules'?" in result.stderr
    assert result.stdout == "heating.rules: 5 examples pass.\n"


def test_a_file_of_words_alone_says_that_it_reverses_nothing(cli):
    Path("words.rules").write_text("antonyms { rise <-> fall }")
    result = cli("check", "words.rules")
    assert (result.exit_code, "It has no rules" in result.output) == (0, True)


def test_the_docs_show_the_real_faults(cli):
    rules, shown = re.search(
        r"```rules\n(.*?)```\n\n```text\n(.*?)```", (DOCS / "authoring.md").read_text(), re.S
    ).groups()
    Path("slips.rules").write_text(rules)
    assert cli("check", "slips.rules").output == shown


def test_the_tutorial_ends_in_the_example_file():
    *_, most, rest = re.findall(r"```rules\n(.*?)```", (DOCS / "tutorial.md").read_text(), re.S)
    built = most.removesuffix("strategy main = swap_word\n") + rest
    assert sorted(built.split()) == sorted(Path("market.rules").read_text().partition("\n")[2].split())


def test_on_data(cli, files):
    output = cli("check", "r.rules", "--on", "d.csv").output
    for line in (
        "d.csv: 2 of 6 rows answered (33%).",
        "      2  swap\n            Oil rose.  [up]\n         => Oil fell.  [down]\n",
        "=> [bold]Gold[/x] rose.  [up]",
        "late: alone it would rewrite 1 sentence,",
        "unmatched: no sentence gets past",
        "guarded: it declines 1 sentence: never",
        "elsewhere: no row has the label 'flat'",
        "1  the label has no opposite",
        "2  nsubj cop ADJ  (roots: good, cheap)",
        "1  gain (VERB)",
    ):
        assert line in output


def test_on_data_without_labels_or_with_other_labels(cli, files):
    Path("plain.csv").write_text("sentence\nOil rose.\n")
    assert "1 of 1 row answered" in cli("check", "r.rules", "--on", "plain.csv", "--text", "sentence").output
    assert cli("check", "r.rules", "--on", "plain.csv", "--text", "sentence", "--label", "label").exit_code == 1
    assert "'obvert augment' would stop here" in cli("check", "r.rules", "--on", "findings.csv").output
    assert "[other]" in cli("check", "r.rules", "--on", "d.csv", "--opposite", "up", "other").output


def test_a_sample_says_so_and_repeats(cli, files):
    outputs = {cli("check", "r.rules", "--on", "headlines.csv", "--rows", 9).output for _ in range(2)}
    assert len(outputs) == 1
    assert "drawn at random from 30" in outputs.pop()


def test_data_is_tried_despite_a_failing_example_but_not_despite_a_slip(cli, files):
    for extra, is_tried in (('example "Oil rose." => none', True), ("rule", False)):
        Path("r.rules").write_text(RULES + extra)
        result = cli("check", "r.rules", "--on", "d.csv")
        assert (result.exit_code, "rows answered" in result.output) == (1, is_tried)


def test_a_data_option_without_data_is_a_bad_call(cli):
    assert cli("check", "heating.rules", "--text", "sentence").exit_code == 2


def test_watching_reruns_on_each_save_and_parses_the_data_once(cli, files, monkeypatch):
    saves = [
        ("r.rules", f'import "more.rules"\n{RULES}'),
        ("more.rules", "antonyms { gain <-> lose }"),
        ("more.rules", "antonyms { gain <-> "),
        ("more.rules", ""),
    ]
    script = iter([step for save in saves for step in (save, None)])

    def pause(_seconds):
        if (save := next(script, "end")) == "end":
            raise KeyboardInterrupt
        if save:
            Path(save[0]).write_text(save[1])

    parsed, parse = [], samples.parse_texts
    monkeypatch.setattr(samples, "parse_texts", lambda texts, run: parsed.extend(texts) or parse(texts, run))
    monkeypatch.setattr(watching.time, "sleep", pause)
    result = cli("check", "r.rules", "--on", "d.csv", "--watch")
    assert result.exit_code == 0
    assert re.findall(r"\d of 6|There is no file|more.rules:1", result.output) == [
        "2 of 6", "There is no file", "3 of 6", "more.rules:1", "2 of 6",
    ]  # fmt: skip
    assert parsed.count("Oil rose.") == 1
