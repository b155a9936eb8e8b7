import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvert
from benchmarks.packs import TRIALS

PACK = obvert.load("sentiment")


def flips(text, pack=PACK):
    return [output.text for output in pack.flip(text).outputs]


def test_examples_pass_without_warnings(cli):
    result = cli("check", "sentiment")
    assert result.exit_code == 0
    assert "warning" not in result.output


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The service was terrible.", "The service was great."),
        ("I loved this movie.", "I hated this movie."),
        ("Great product!", "Terrible product!"),
        ("GREAT PHONE, LOVE IT", "TERRIBLE PHONE, HATE IT"),
        ("Our room had a beautiful view.", "Our room had an ugly view."),
        ("The Best Western was clean.", "The Best Western was dirty."),
        ("The hard drive is reliable.", "The hard drive is unreliable."),
        ("The portions were huge.", "The portions were tiny."),
        ("The screen is too small.", "The screen is big enough."),
        ("It's a bit slow.", "It's quite fast."),
        ("Works great!", "Works badly!"),
        ("The room wasn't very clean.", "The room was very clean."),
        ("The WiFi didn't work.", "The WiFi worked."),
        ("Unfortunately, it does not work.", "Fortunately, it works."),
        ("The app kept crashing.", "The app never crashed."),
        ("I will never go back.", "I will go back."),
        ("The food was good and the service was fast.", "The food was bad and the service was slow."),
        ("I bought it on Monday. It is great.", "I bought it on Monday. It is terrible."),
    ],
)
def test_reverses(text, expected):
    assert flips(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "I bought it on Monday.",
        "I didn't buy it on Monday.",
        "The box is small.",
        "I wish it were better.",
        "I would love to go back.",
        "Is it any good?",
        "The food was good but the service was slow.",
        "It worked fine and then the colour disappeared.",
        "I can't recommend it enough.",
        "It was neither good nor bad.",
        "The sound is great. However, the battery drains in an hour.",
        "We had cockroaches. It was awful.",
    ],
)
def test_declines(text):
    assert flips(text) == []


PAIRS = st.sampled_from([("good", "bad"), ("clean", "dirty"), ("quiet", "noisy"), ("reliable", "unreliable")])


@given(st.sampled_from(["hotel", "old car", "blue printer"]), PAIRS, PAIRS, st.sampled_from([0, 1]))
def test_all_opinions_change_and_no_description(thing, first, second, side):
    text, opposite = (f"The {thing} is {first[i]} and very {second[i]}." for i in (side, 1 - side))
    assert flips(text) == [opposite]


def test_no_antonym_is_on_the_side_of_its_word():
    vocabulary = PACK.program.vocabulary
    for block in ("praise", "blame", "praising_verbs", "blaming_verbs"):
        entries = vocabulary.table(block).entries
        assert all(len(antonyms) == 1 and antonyms[0] not in entries for antonyms in entries.values()), block


def test_only_blame_is_flipped_twice():
    pack = PACK.with_opposites([("pos", "neg")])
    outputs = pack.flip("The room was dirty.", "neg", keeping=True).outputs
    assert [(output.text, output.label) for output in outputs] == [
        ("The room was clean.", "pos"),
        ("The room was not clean.", "neg"),
    ]
    assert [output.label for output in pack.flip("The room was clean.", "pos", keeping=True).outputs] == ["neg"]


def test_users_add_override_and_block_words():
    pack = obvert.loads(
        "import sentiment\nantonyms { quaint <-> soulless; great -> dire; nice -> none }\nwords descriptions { tannic }"
    )
    assert flips("The hotel was lovely and quaint.", pack) == ["The hotel was horrible and soulless."]
    assert flips("The wine is great and tannic.", pack) == ["The wine is dire and tannic."]
    assert flips("The wine is nice.", pack) == []


def test_the_domain_packs_can_be_imported_together():
    pack = obvert.loads(
        "import commands\nimport constraints\nimport sentiment\nstrategy main = first(sentiment, commands)"
    )
    assert flips("Great product!", pack) == ["Terrible product!"]
    assert flips("enable bluetooth", pack) == ["disable bluetooth"]


def test_answers_over_a_quarter_of_held_out_reviews(shared_data):
    rows = TRIALS["sentiment"].rows(shared_data)
    assert len({reversal.source for reversal in TRIALS["sentiment"].reversals(rows)}) >= len(rows) / 4
