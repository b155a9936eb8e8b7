import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from obvert import antonyms
from obvert.antonyms import pair_file
from obvert.errors import DataError, ObvertError


def test_without_a_corpus_opposites_outscore_other_pairs():
    opposite = antonyms.score([("hot", "cold"), ("watchable", "unwatchable"), ("overpriced", "underpriced")])
    other = antonyms.score([("big", "large"), ("wooden", "hungry"), ("happy", "glad"), ("hot", "Hot")])
    assert min(opposite) > 0.5 > max(other)


def test_the_corpus_decides_for_words_that_nothing_else_knows():
    contrasted = ["Is it blick or snarp?", "It was neither snarp nor blick.", "Both blick tea and snarp tea sold."]
    listed = ["What a florpy, gleeb house.", "A gleeb, florpy dog ran by.", "It was florpy and gleeb, and old."]
    corpus = antonyms.Corpus.from_texts(contrasted + listed)
    opposite, other = antonyms.score([("blick", "snarp"), ("florpy", "gleeb")], corpus)
    assert opposite > 0.5 > other


words = st.from_regex(r"[a-zé]{1,8}( up)?", fullmatch=True) | st.sampled_from(["hot", "cold", "wet"])


@settings(max_examples=10)
@given(words, words, st.lists(st.tuples(words, words), max_size=4))
def test_a_score_ignores_order_case_and_the_other_pairs(first, second, others):
    corpus = antonyms.Corpus.from_texts(["Is it hot or cold?", "It is very wet and cold."])
    (alone,) = antonyms.score([(first, second)], corpus)
    assert 0 <= alone <= 1
    assert antonyms.score([(second.upper(), first), *others], corpus)[0] == pytest.approx(alone, abs=1e-4)


def test_an_empty_corpus_is_not_taken_for_none():
    with pytest.raises(DataError, match="no words"):
        antonyms.score([("hot", "cold")], antonyms.Corpus.from_texts([" "]))


def test_a_paper_model_needs_a_corpus_and_cannot_suggest(trained):
    with pytest.raises(ObvertError, match="needs a corpus"):
        antonyms.score([("hot", "cold")], model=trained["paper"].model)
    with pytest.raises(ObvertError, match="can't suggest"):
        antonyms.suggest(antonyms.Corpus.from_texts(["hot"]), model=trained["paper"].model)


@pytest.mark.parametrize(
    "text",
    [
        "hot cold\n\nup  down",
        "hot\tcold\t1\nup down antonym\n",
        "hot\tcold\r\nup\tdown\r\n",
        '\ufeff"hot", "cold"\nup;down;\n,,\n',
        "# mine\nantonyms {\n  hot <-> cold  # 0.9, or so\n  up<->down\n}\n",
        "My pairs\n\nlabel;Word 2;Word 1\nyes;cold;hot\n;;\nyes;down;up\n",
    ],
)
def test_pairs_are_read_as_people_write_them(tmp_path, text):
    (tmp_path / "pairs").write_bytes(text.encode())
    assert antonyms.read_pairs(tmp_path / "pairs") == [("hot", "cold"), ("up", "down")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hot cold\nlonely\n", "line 2: expected two words"),
        ("turn on off\n", "line 1: expected two words"),
        ("hot,,antonym\n", "line 1: '' is not a word"),
        ("hot\0,cold\n", "is not a word"),
        ("word1,word2\nhot,\n", "line 2: '' is not a word"),
        ("hot,=cold()\n", r"line 1: '=cold\(\)' is not a word"),
        ("hot " + "o" * 200, "longer than 100"),
        ("hot cold\n" * 4, "more than 3 pairs"),
        ("\n", "has no pairs"),
    ],
)
def test_a_bad_pair_file_names_the_place(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(pair_file, "MOST_PAIRS", 3)
    (tmp_path / "pairs").write_text(text)
    with pytest.raises(DataError, match=message):
        antonyms.read_pairs(tmp_path / "pairs")


def test_the_command_answers_every_line_in_order(cli):
    text = "Hot,cold\nturn on,turn off\nHot,cold\n"
    header, *rows = (line.split("\t") for line in cli("antonyms", "score", "-", input=text).stdout.splitlines())
    assert [row[:2] for row in rows] == [["Hot", "cold"], ["turn on", "turn off"], ["Hot", "cold"]]
    objects = map(json.loads, cli("antonyms", "score", "-", "--json", input=text).stdout.splitlines())
    assert list(objects) == [dict(zip(header, [*row[:2], float(row[2])], strict=True)) for row in rows]
