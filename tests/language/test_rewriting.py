"""Rewrites, vocabulary, labels and strategies."""

import pytest

import obvert

SWAP = "rule swap { match w: [phrase in antonyms]; rewrite swap w with antonym }\n"
DENY = "rule deny { rewrite insert neg on root }\n"
WARM = "antonyms { warm <-> cool }\n"


@pytest.mark.parametrize(
    ("clauses", "text", "outputs"),
    [
        ("rewrite insert neg on root", "She eats fish.", ["She does not eat fish."]),
        ("rewrite remove neg from root", "She doesn't eat fish.", ["She eats fish."]),
        ("rewrite swap root with antonym", "The test is easy.", ["The test is difficult."]),
        ('rewrite replace root with "sell"', "She bought it.", ["She sold it."]),
        ('rewrite replace root with exactly "sell"', "She bought it.", ["She sell it."]),
        ('rewrite replace root with "sell" | "lose"', "She buys it.", ["She sells it.", "She loses it."]),
        ('rewrite insert "never" before root', "She  eats fish.", ["She  never eats fish."]),
        ('rewrite insert "no" after root', "She eats fish.", ["She eats no fish."]),
        ("match root -advmod-> a: []; rewrite delete a", "She never eats fish.", ["She eats fish."]),
        ("match root -obl-> a: []; rewrite delete whole a", "She eats at the table.", ["She eats."]),
        (
            "match root -nsubj-> a: [] and root -obj-> b: []; rewrite swap whole a with whole b",
            "The dog bit a man.",
            ["A man bit the dog."],
        ),
        (
            'match p: [lemma = to]; rewrite replace root with "remove"; rewrite replace p with "from"',
            "Add milk to the list",
            ["Remove milk from the list"],
        ),
        ('match every w: [lemma = hot]; rewrite replace w with "icy"', "a hot pan, hot tea", ["an icy pan, icy tea"]),
        (
            'rewrite replace root with "go" if root [lemma = come]\n'
            'rewrite replace root with "sit" if root [lemma = stand]',
            "He stood.",
            ["He sat."],
        ),
        (
            'match optional root -advmod-> a: []; rewrite delete a; rewrite replace root with "fail"',
            "It works.",
            ["It fails."],
        ),
        ('match d: [lemma = no]; rewrite replace d with "a"', "No error was seen.", ["An error was seen."]),
        ('match d: [lemma = no]; rewrite replace d with exactly "a"', "It has no end.", ["It has a end."]),
        (
            'rewrite insert "not a" before root; rewrite replace root with "error"',
            "It is luck.",
            ["It is not an error."],
        ),
        ("rewrite copy", "It works.", ["It works."]),
        ("rewrite copy if root [lemma = fail]", "It works.", []),
        (r'rewrite insert "\"so\\\"" before root', "It works.", ['It "so\\" works.']),
    ],
)
def test_rewrites(flip, clauses, text, outputs):
    assert flip(f"rule r {{ {clauses} }}", text) == outputs


def test_edits_that_meet_only_in_a_sentence_decline_it():
    rules = 'rule r { match v: [upos = VERB]; rewrite delete v; rewrite replace root with "go" }'
    assert obvert.loads(rules).flip("It works.").declined == "two rewrites change the same word"


def test_every_sentence_must_be_reversed_or_neutral(flip):
    assert flip(WARM + SWAP, "It is warm. Thanks!") == []
    neutral = "rule thanks { rewrite nothing if root [lemma = thanks | thank] }"
    assert flip(WARM + SWAP + neutral, "It is warm. Thanks!") == ["It is cool. Thanks!"]
    assert flip(WARM + SWAP + neutral, "It is warm. It is hot.") == []


@pytest.mark.parametrize(
    ("pairs", "text", "outputs"),
    [
        ("warm <-> cool", "It is COOLER.", ["It is WARMER."]),
        ("warm -> cool", "It is cool.", []),
        ("warm <-> cool | cold", "It is warm.", ["It is cool.", "It is cold."]),
        ("easy <-> tricky", "It is easy.", ["It is tricky."]),
        ("easy -> none", "It is easy.", []),
        ("go up <-> fall", "Prices went up.", ["Prices fell."]),
        ('at least <-> "at most", a <-> b', "Take at least 2.", ["Take at most 2."]),
    ],
)
def test_antonyms(flip, pairs, text, outputs):
    assert flip(f"antonyms {{ {pairs} }}\n{SWAP}", text) == outputs


def test_a_named_block_does_not_fall_back_on_wordnet(flip):
    rules = "antonyms heat { warm <-> cool }\nrule r { rewrite swap root with antonym from heat }"
    assert (flip(rules, "It is warm."), flip(rules, "It is easy.")) == (["It is cool."], [])


def labelled(rules, text, label):
    return [(out.text, out.label, out.reverses) for out in obvert.loads(rules).flip(text, label, keeping=True).outputs]


def test_opposites_for_a_file_and_for_one_rule():
    rules = f'opposites ">" <-> "<"\nantonyms {{ above <-> below }}\n{SWAP}'
    expected = [("X is below 2", "<", True), ("X is not above 2", "<=", True)]
    inside = 'rule deny { opposites ">" <-> "<="; rewrite insert neg on root }'
    assert labelled(rules + inside, "X is above 2", ">") == expected
    assert labelled(rules + DENY + 'opposites ">" <-> "<=" in deny', "X is above 2", ">") == expected


def test_for_chooses_rules_by_label(flip):
    for rules in ("rule r for Up { rewrite insert neg on root }", DENY + "strategy main for up = deny"):
        rules += "\nopposites up <-> down"
        assert labelled(rules, "It rose.", " UP") == [("It did not rise.", "down", True)]
        assert labelled(rules, "It rose.", "down") == []
        assert flip(rules, "It rose.") == ["It did not rise."]


def test_a_rule_that_keeps_the_label_is_no_reversal(flip):
    rules = 'opposites up <-> down\nrule r keeps label { rewrite replace root with "climb" }'
    assert labelled(rules, "It rose.", "up") == [("It climbed.", "up", False)]
    assert flip(rules, "It rose.", "up") == []


@pytest.mark.parametrize(
    ("strategy", "outputs"),
    [
        ("", [("It is cool.", "b", True), ("It is not warm.", "b", True)]),
        ("strategy main = all(deny, swap)", [("It is not warm.", "b", True), ("It is cool.", "b", True)]),
        ("strategy main = first(swap, deny)", [("It is cool.", "b", True)]),
        ("strategy main = then(swap, deny)", [("It is not cool.", "a", False)]),
        ("strategy main = then(swap, deny, swap)", [("It is not warm.", "b", True)]),
        ("strategy main = then(swap, swap)", []),
        (
            "strategy both = then(swap, deny)\nstrategy main = first(\n both,\n deny\n)",
            [("It is not cool.", "a", False), ("It is not warm.", "b", True)],
        ),
    ],
)
def test_strategies(strategy, outputs):
    assert labelled(f"opposites a <-> b\n{WARM}{SWAP}{DENY}{strategy}", "It is warm.", "a") == outputs


def test_first_moves_on_when_a_rule_has_no_output(flip):
    assert flip(f"{WARM}{SWAP}{DENY}strategy main = first(swap, deny)", "It is red.") == ["It is not red."]
