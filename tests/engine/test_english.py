import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvert
from obvert.engine.english.articles import article_for

NEGATION, ANTONYM = obvert.load("negation"), obvert.load("antonym")


def flipped(rules, text):
    return [output.text for output in rules.flip(text).outputs]


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("Be quiet.", "Do not be quiet."),
        ("Let's go.", "Let's not go."),
        ("Is there a charger?", "Is there not a charger?"),
        ("Has she finished?", "Has she not finished?"),
        ("He has a car.", "He does not have a car."),
        ("He has got a car.", "He has not got a car."),
        ("I did my homework.", "I did not do my homework."),
        ("He put it there.", "He did not put it there."),
        ("She always arrives late.", "She does not always arrive late."),
        ("It is probably ready.", "It is probably not ready."),
        ("He smiles and waves.", "He does not smile and wave."),
        ("She googled it.", "She did not google it."),
        ("He unmuted the call.", "He did not unmute the call."),
        ("They have some money.", "They do not have any money."),
        ("I have already paid.", "I have not yet paid."),
        ("She has made it clear that we may go.", "She has not made it clear that we may go."),
        ("THE APP WORKS", "THE APP DOES NOT WORK"),
        ("I CAN GO", "I CANNOT GO"),
        ("(It works.)", "(It does not work.)"),
        ("<b>It works</b> well.", "<b>It does not work</b> well."),
        ("It costs $3.50. It is cheap.", "It does not cost $3.50. It is not cheap."),
    ],
)
def test_negation_goes_both_ways(positive, negative):
    assert flipped(NEGATION, positive) == [negative]
    assert flipped(NEGATION, negative) == [positive]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You should've called.", "You should not have called."),
        ("You had better leave.", "You had better not leave."),
        ("He had better ideas.", "He did not have better ideas."),
        ("I'd rather stay.", "I'd rather not stay."),
        ("The pictures are a little dark.", "The pictures are not dark."),
        ("It is a little dark.", "It is not dark."),
        ("It is a little light.", "It is not a little light."),
        ("Aren't I late?", "Am I late?"),
        ("I ain't ready.", "I am ready."),
        ("I cant open it", "I can open it"),
        ("it isnt working", "it is working"),
        ("it does n't work .", "it works ."),
        ("i don 't like it", "i like it"),
        ("It doesn't.", "It does."),
        ("She didn't eat or drink.", "She ate or drank."),
        ("It no longer works.", "It still works."),
        ("I don't use it anymore.", "I use it."),
        ("It isn't any better.", "It is better."),
        ("It is not all that good.", "It is good."),
        ("There isn't much room.", "There is a lot of room."),
        ("He didn’t ever call.", "He called."),
        ("There is no water.", "There is some water."),
        ("There is no exit.", "There is an exit."),
        ("She has no allergies.", "She has allergies."),
        ("There is no lens.", "There is a lens."),
        ("No tickets are available.", "Some tickets are available."),
        ("I never had it with any other app.", "I had it with some other app."),
    ],
)
def test_negation_of_special_forms(text, expected):
    assert flipped(NEGATION, text) == [expected]


@pytest.mark.parametrize("apostrophe", ["'", "’", "‘", "`", "´", "ʼ", ""])
def test_any_apostrophe(apostrophe):
    assert flipped(NEGATION, f"It doesn{apostrophe}t work.") == ["It works."]


@pytest.mark.parametrize(
    "text",
    [
        "You like it, don't you?",
        "Why doesn't it work?",
        "I have never been happier.",
        "I couldn't agree more.",
        "You can't beat the price.",
        "Never mind.",
        "Anyone know a good plumber?",
        "He is very knowledgeable and took the time to explain.",
        "We need not hurry.",
        "He is not a doctor but a nurse.",
        "He doesn't smoke, nor does he drink.",
        "It was not until May that he left.",
        "i dont have no money",
        "Some people like it.",
        "Only admins can delete users.",
        "Here's an excerpt.",
        "It works. Great product!",
    ],
)
def test_negation_declines_with_a_reason(text):
    result = NEGATION.flip(text)
    assert not result.outputs
    assert result.declined != "no rule matches"


@given(
    st.sampled_from(["The printer", "She", "My neighbour", "The old server"]),
    st.sampled_from(["opens", "carried", "has taken", "will check", "is moving", "can find", "sold", "watches"]),
    st.sampled_from(["the box", "it", "two files", "our report"]),
    st.sampled_from([".", "!", "", " ."]),
)
def test_negating_twice_gives_the_sentence_back(subject, verb, thing, stop):
    sentence = f"{subject} {verb} {thing}{stop}"
    (negative,) = flipped(NEGATION, sentence)
    assert flipped(NEGATION, negative) == [sentence]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The road is safe.", ["The road is dangerous."]),
        ("The film was long.", ["The film was short."]),
        ("The result is negative.", ["The result is positive."]),
        ("The train is early.", ["The train is late."]),
        ("This is the cheapest.", ["This is the most expensive."]),
        ("This is the most expensive.", ["This is the cheapest."]),
        ("It is a more expensive model.", ["It is a cheaper model."]),
        ("It is less difficult.", ["It is less easy."]),
        ("An easy task.", ["A difficult task."]),
        ("IT WAS AN EASY TASK", ["IT WAS A DIFFICULT TASK"]),
        ("The service was poor.", ["The service was good."]),
        ("The family's man is poor.", ["The family's man is rich."]),
        ("I look forward to it.", []),
        ("It is too small.", []),
    ],
)
def test_antonyms(text, expected):
    assert flipped(ANTONYM, text) == expected


@pytest.mark.parametrize(
    "phrase",
    ["an hour", "an honest", "a useful", "an unusual", "a unique", "an unimportant", "a one-off", "an 8", "a 1",
     "an 18", "a 180", "an X", "an MP", "a US", "a European", "an upper", "an ugly", "a hot"],
)  # fmt: skip
def test_articles_follow_sound(phrase):
    article, word = phrase.split()
    assert article_for(word) == article


def test_joined_words_with_one_antonym_give_it_once():
    assert flipped(obvert.load("sentiment"), "The screen is bright and sharp.") == ["The screen is dull."]
