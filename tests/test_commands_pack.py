from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvert
from benchmarks.packs import TRIALS
from obvert.rules import FOLDER

PACK = obvert.load("commands")


def flips(text, pack=PACK):
    return [output.text for output in pack.flip(text).outputs]


@pytest.mark.parametrize(
    "rules", ["commands", FOLDER / "commands" / "records.rules"], ids=lambda rules: Path(rules).stem
)
def test_examples_pass_without_warnings(cli, rules):
    result = cli("check", rules)
    assert result.exit_code == 0
    assert "warning" not in result.output


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("turn the volume up", "turn the volume down"),
        ("Turn the lights off.", "Turn the lights on."),
        ("turn on the lamp on the desk", "turn off the lamp on the desk"),
        ("turn the lights on on Monday", "turn the lights off on Monday"),
        ("lights off", "lights on"),
        ("TURN THE LIGHTS OFF", "TURN THE LIGHTS ON"),
        ("turn on do not disturb", "turn off do not disturb"),
        ("Put on the music", "Turn off the music"),
        ("enable bluetooth", "disable bluetooth"),
        ("make it louder", "make it quieter"),
        ("Turn it down a bit", "Turn it up a bit"),
        ("set the volume to low", "set the volume to high"),
        ("Add Fire in the Sky to my playlist", "Remove Fire in the Sky from my playlist"),
        ("Add this to my Road Trip to Vegas playlist", "Remove this from my Road Trip to Vegas playlist"),
        ("this item should be removed from the list", "this item should be added to the list"),
        ("start a timer for 5 minutes", "cancel the timer for 5 minutes"),
        ("how do I activate my card?", "how do I deactivate my card?"),
        ("withdraw $50 from checking", "deposit $50 into checking"),
        ("log in to Netflix", "log out of Netflix"),
        ("show subtitles", "hide subtitles"),
        ("Hi. Turn off the lights. Lock the door. Thanks!", "Hi. Turn on the lights. Unlock the door. Thanks!"),
    ],
)
def test_reverses(text, expected):
    assert flips(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "wake me up at six",
        "look up the weather in Oslo",
        "turn left on Main Street",
        "pick up the kids",
        "set the table",
        "raise a complaint",
        "star wars trailer",
        "play Higher by Creed",
        "stop at the next gas station",
        "is the oven off?",
        "will it be warmer tomorrow",
        "don't turn off the lights",
        "turn off the TV and lock the door",
        "Turn off the TV. Call my sister.",
    ],
)
def test_declines(text):
    assert flips(text) == []


@given(
    st.sampled_from(["", "please ", "can you ", "I'd like you to "]),
    st.sampled_from(["turn {state} the {thing}", "switch the {thing} {state}"]),
    st.sampled_from(["fan", "reading lamp", "heater", "coffee machine"]),
    st.sampled_from(["", " in the kitchen", " at 7", " now"]),
)
def test_only_the_particle_changes(frame, command, thing, rest):
    on, off = (frame + command.format(state=state, thing=thing) + rest for state in ("on", "off"))
    assert (flips(on), flips(off)) == ([off], [on])


def test_a_double_flip_keeps_the_label():
    outputs = PACK.with_opposites([("on", "off")]).flip("Turn the fan off.", "off", keeping=True).outputs
    assert [(output.text, output.label) for output in outputs] == [
        ("Turn the fan on.", "on"),
        ("Do not leave the fan on.", "off"),
    ]


def test_a_plain_block_adds_and_overrides_verbs():
    pack = obvert.loads("import commands\nantonyms { inflate <-> deflate; lock -> release }\nwords devices { kiln }")
    assert flips("inflate the mattress", pack) == ["deflate the mattress"]
    assert flips("lock the door", pack) == ["release the door"]
    assert flips("kiln off", pack) == ["kiln on"]


def test_answers_three_quarters_of_held_out_commands(shared_data):
    rows = TRIALS["commands"].rows(shared_data)
    assert len({reversal.source for reversal in TRIALS["commands"].reversals(rows)}) >= 0.75 * len(rows)
