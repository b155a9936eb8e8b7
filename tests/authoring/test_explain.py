import csv
from pathlib import Path

import pytest

import obvert
from obvert.engine.jobs import Job
from obvert.engine.search import Search
from obvert.engine.strategies import rewritten
from obvert.engine.tracing import trace


@pytest.mark.parametrize(
    ("clauses", "finding"),
    [
        ("match root -iobj-> []", "'knocked' has no iobj child (it has nsubj 'She', obl 'doors', punct '.')"),
        ("match root -obj-> [lemma = door]", "'doors' is obl of 'knocked'"),
        ("match root -obl-> [lemma = door, Number = Sing]", "'doors' fails [Number = Sing]: its Number is Plur"),
        ("match root -obl-> [] -det-> [lemma = a]", "'the' fails [lemma = a]: its lemma is the"),
        ("match [lemma = doors]", "'doors' fails [lemma = doors]: its lemma is door"),
        ("match [upos = ADJ]", "no word fits [upos = ADJ]"),
        ("match d: [lemma = door] <-obj- []", "'doors' is obl of 'knocked', not obj"),
        ("match d: [lemma = door] before root", "'doors' is not before root"),
        ("match v: root\nmatch another [upos = VERB]", "no other word than 'knocked' fits [upos = VERB]"),
        ("match optional root -obj-> o: []\nmatch o -> []", "'o' stands for no word here"),
        ("match root [Degree = Cmp]", "it has no Degree"),
        ("require has_object(root)", "'knocked' has no obj child"),
        ("require at least 2 [upos = NOUN]", "the count is 1 ('doors')"),
        ("require not root -nsubj-> []", "'not' fails, since 'knocked' -nsubj-> 'She'"),
        ("unless has_object(root) or root -obl-> [] -case-> []", "since 'knocked' -obl-> 'doors' -case-> 'on'"),
        ("unless n: [upos = NOUN | PRON] and n -det-> []", "since 'doors' fits [upos = NOUN | PRON]"),
        ("match d: [lemma = door]\nrewrite swap d with antonym", "'doors' has none as NOUN"),
        ("rewrite delete root if root [upos = NOUN]", "'knocked' fails [upos = NOUN]"),
    ],
)
def test_it_names_the_clause_and_the_word(cli, clauses, finding):
    last = "" if "rewrite" in clauses else "rewrite insert neg on root"
    Path("r.rules").write_text(f"pattern has_object(w) {{ w -obj-> [] }}\nrule r {{\n{clauses}\n{last}\n}}")
    output = cli("explain", "She knocked on the doors.", "-r", "r.rules").output
    *earlier, stopping = clauses.split("\n")
    assert f"r.rules:{3 + len(earlier)}  {stopping}\n" in output
    assert finding in output


def test_it_follows_the_strategy(cli):
    output = cli("explain", "Raise the temperature", "-r", "heating.rules").output
    assert "opposite_action: rewrites (not used: an earlier rule comes first)" in output
    output = cli("explain", "Raise the temperature", "-r", "heating.rules", "--label", "heat_up").output
    assert "it is not for the label 'heat_up'" in output
    assert output.endswith("Output: Lower the temperature  (opposite_action, label heat_down)\n")


def test_it_follows_then_and_shows_rules_that_never_run(cli):
    Path("r.rules").write_text(
        "rule swap { rewrite swap root with antonym }\nrule deny { rewrite insert neg on root }\n"
        "rule idle { rewrite copy }\nstrategy main = then(swap, deny)"
    )
    output = cli("explain", "It is easy.", "-r", "r.rules").output
    assert "then, on: It is difficult.\n    deny: rewrites\n        => It is not difficult.\n" in output
    assert "idle: rewrites (not in the strategy 'main')" in output
    assert "swap:" not in cli("explain", "It is easy.", "-r", "r.rules", "--rule", "deny").output
    assert "Did you mean 'deny'?" in cli("explain", "It is easy.", "-r", "r.rules", "--rule", "denny").output


def test_text_stays_text(cli):
    output = cli("explain", "The [red]boiler[/blue] works\x1b]0;title\x07.").output
    assert "The [red]boiler[/blue] works" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(("text", "reason"), [("", "the text is empty"), ("a " * 20_000, "longer than")], ids=len)
def test_a_text_without_a_tree_gets_its_reason(cli, text, reason):
    assert reason in cli("explain", text).output


@pytest.mark.parametrize("pack", ["negation", "constraints", "commands", "sentiment"])
def test_a_trace_agrees_with_the_engine(pack):
    reverser = obvert.load(pack)
    with Path("requirements.csv").open() as file:
        texts = [row["text"] for row in csv.DictReader(file)][::4]
    texts += ["Turn on the lamp", "The screen is great."]
    run = reverser.run(keeping=True)
    for sentence in (sentence for parse in reverser.parser.parse(texts) for sentence in parse):
        for rule in reverser.program.rules:
            attempts = trace(reverser.program, rule, Job(Search(sentence), None), run)
            versions = rule.apply(Job(Search(sentence), None), run).versions
            traced = [output for attempt in attempts for output in attempt.outputs]
            assert traced == [rewritten(sentence, version.edits) for version in versions]
            assert all(attempt.outputs or attempt.findings or attempt.reason for attempt in attempts)
