"""What is past a limit is refused, and what is large but real is not."""

import gzip
import os
import re
from itertools import islice, product
from pathlib import Path

import pytest

import obvert
from obvert.engine import limits

SENTENCE = "The old man and the young woman walked slowly down the long road to the small town by the sea at night."


def rule(clauses):
    return f"rule r {{ {clauses}; rewrite copy }}\n"


def chain(line, count):
    return "".join(line.format(n, n + 1) + "\n" for n in range(count))


TOO_LARGE = {
    "nesting": (rule("require " + "not " * 20_000 + "root"), "too large"),
    "words in a row": (rule("match root" + " -> []" * 200), "too large"),
    "alternatives": (rule("match root" + " or root" * 6_000), "too large"),
    "calls down": (chain("pattern p{0}(w) {{ p{1}(w) }}", 80) + "pattern p80(w) { w }", "over 50 deep"),
    "calls up": (
        "pattern p0(w) { w }\n" + chain("pattern p{1}(w) {{ " + "w -> [] and " * 40 + "p{0}(w) }}", 20),
        "too large",
    ),
    "nested strategies": (rule("match root") + f"strategy main = {'all(' * 5_000}r{')' * 5_000}", "nest over"),
    "strategies down": (chain("strategy s{0} = s{1}", 2_000) + "rule s2000 { rewrite copy }", "nest over"),
    "strategies up": ("rule s0 { rewrite copy }\n" + chain("strategy s{1} = all(s{0})", 2_000), "nest over"),
    "labelled strategies": ("rule s0 { rewrite copy }\n" + chain("strategy s{1} for a = s{0}", 2_000), "nest over"),
    "doubling": ("rule s0 { rewrite copy }\n" + chain("strategy s{1} = all(s{0}, s{0})", 60), "over 20,000 rules"),
    "then": (rule("match root") + f"strategy main = then(r{', r' * 8})", "over 8 rules in a row"),
    "texts": (rule('rewrite replace root with "a"' + ' | "a"' * 100), "over 100 alternatives"),
    "long regex": (rule(f"match [form = /{'a' * 2_001}/]"), "2,000 characters"),
    "repeats": (rule("match [form = /((a{999}){999}){999}/]"), "fixed repeats"),
    "spaced repeats": (rule("match [form = /(?x)(a{ 9999}){ 9999}/]"), "verbose"),
    "regexes": (rule("match [form = /a/" + " | /a/" * 2_000 + "]"), "over 2,000 regexes"),
    "recursion": (rule("match [form = /(?R)/]"), "calls itself"),
    "file": ("#" * (limits.LARGEST_FILE + 1), "over the limit"),
    "not rules": ("text,label\n" * 500, "Too many syntax errors"),
    "long bad line": ("rule r { match " + '[a = "\\' * 30_000, "never closed"),
    "many faults": (chain("strategy s{0} = lost{0}", 1_000), "And 800 more faults"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_what_is_too_large_is_refused(name):
    source, message = TOO_LARGE[name]
    with pytest.raises(obvert.ObvertError, match=message):
        obvert.loads(source)


@pytest.mark.parametrize(
    "clauses",
    [
        "match " + " and ".join(["[]"] * 12) + " and [lemma != a, upos = X]",
        "match a: [] and b: [] and c: [] and d: []",
        "require " + " and ".join(["(root or root)"] * 40) + " and [upos = X]",
        "require exactly 1 " + " next to ".join(["[]"] * 60),
    ],
)
def test_a_search_that_explodes_is_stopped(clauses):
    with pytest.raises(obvert.RulesError, match=r":1:6: error: The rule 'r' takes over"):
        obvert.loads(rule(clauses)).flip(SENTENCE)


def test_a_very_long_sentence_is_declined_and_the_run_goes_on():
    reverser = obvert.loads(rule("match a: [] and b: [] and c: []"))
    long, short = reverser.flip_many(["the man saw " + "a dog and " * 22 + "a cat", "It works."])
    assert long.declined == "the sentence is too long for the rule 'r'"
    assert short.outputs


def test_a_regex_that_backtracks_is_stopped():
    reverser = obvert.loads(rule("match [form = /(a|aa)+(?<!c)(?=b)/]"))
    assert reverser.flip("a" * 500).declined == "a word is too long for the rule 'r'"
    with pytest.raises(obvert.RulesError, match=r":1:24: error: This regex is too slow"):
        reverser.flip("a" * 80)


def test_an_ordinary_regex_with_many_repeats_is_allowed(flip):
    assert flip(rule(r"match [form = /\d{4}\d{4}\d{4}\d{4}\d{4}\d{4}\d{4}\d{4}/]"), "1" * 32)


def test_branching_through_then_is_bounded():
    words = " | ".join(f'"{word}"' for word in "red green blue old new big small nice long short".split())
    steps = chain("strategy s{1} = then(s0, all(s{0}))", 7)
    reverser = obvert.loads(f"rule s0 {{ rewrite insert {words} before root }}\n{steps}strategy main = s7")
    assert 0 < len(reverser.flip("a car", keeping=True).outputs) <= limits.MOST_VERSIONS


def test_only_plain_files_are_read(write):
    os.mkfifo("pipe")
    write("packed.gz", gzip.compress(b"a\n" * 20_000_000, 1))
    for name, message in {
        "pipe": "no file",
        "packed.gz": "over the limit",
        "x" * 5_000: "no file",
        "\0/a": "no file",
    }.items():
        with pytest.raises(obvert.RulesError, match=message):
            obvert.loads(f'words w from "{name}"')


def test_imports_are_bounded(write):
    for n in range(limits.MOST_FILES + 1):
        write(f"{n}.rules", f'import "{n + 1}.rules"' if n < 60 else "")
    with pytest.raises(obvert.RulesError, match="over 50 files deep"):
        obvert.load("0.rules")
    with pytest.raises(obvert.RulesError, match="over 500 files"):
        obvert.loads(chain('words w from "{0}.rules"', limits.MOST_FILES + 1))


def test_500_rules_and_5000_pairs(flip):
    stems = ["".join(letters) for letters in islice(product("bdfgklmnprst", "aeiou", repeat=3), 5_000)]
    rules = "".join(
        f"rule {stem} {{ match w: [form = {stem}]; rewrite swap w with antonym }}\n" for stem in stems[:500]
    )
    pairs = "".join(f"{stem} <-> non{stem}\n" for stem in stems)
    assert flip(f"{rules}antonyms {{\n{pairs}}}", f"It is {stems[499]}.") == [f"It is non{stems[499]}."]


def test_the_reference_states_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "language.md").read_text().partition("## Limits")[2]
    stated = set(re.findall(r"\d[\d,.]*\d|\d", page))
    assert {f"{value:,}" for name, value in vars(limits).items() if name.isupper()} <= stated
