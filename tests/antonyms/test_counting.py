import bz2
import gzip
import lzma
import tracemalloc
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from obvert.antonyms import Corpus, open_corpus, survey, tokens
from obvert.antonyms.corpus import LONGEST_SENTENCE
from obvert.antonyms.cues import Cues
from obvert.antonyms.evidence import Evidence
from obvert.antonyms.meetings import PairFinder
from obvert.antonyms.paper import count_words
from obvert.errors import DataError

TEXT = "The café isn’t “hot”—it's cold.\nNeither well-lit nor dark, Mr. Smith said. It was hot or cold.\n"
WORDS = ["hot", "cold", "wet", "dry", "or", "the"]
sentences = st.lists(st.lists(st.sampled_from(WORDS), max_size=12), min_size=1, max_size=12)


def surveyed(*texts):
    return survey.survey(Corpus.from_texts(texts).blocks())


def words_of(text):
    vocabulary = tokens.Vocabulary()
    numbers = vocabulary.encode(text)
    return [vocabulary.words[number] for number in numbers if number >= tokens.FIRST_WORD]


def test_words_lose_case_quotes_and_dashes_but_keep_hyphens():
    text = "CAFÉ cafe\u0301 isn’t “hot”—'cold'--well-lit,dim\xa0_very_"
    assert words_of(text) == ["café", "café", "isn't", "hot", "cold", "well-lit", "dim", "very"]


@given(st.text())
def test_any_text_has_one_end_mark_for_each_line(text):
    assert np.count_nonzero(tokens.Vocabulary().encode(text) == tokens.END) == text.count("\n") + 4


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(TEXT.encode()),
        bz2.compress(TEXT.encode()),
        lzma.compress(TEXT.encode()),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    ],
    ids=["gzip", "bzip2", "xz", "utf-16", "cp1252", "notepad"],
)
def test_a_corpus_reads_the_same_however_it_is_saved_and_on_every_pass(tmp_path, saved):
    (tmp_path / "corpus").write_bytes(saved)
    with open_corpus(tmp_path / "corpus") as corpus:
        assert list(corpus.blocks()) == list(corpus.blocks()) == [TEXT.replace("said. ", "said.\n")]


def test_only_the_text_column_of_a_table_is_read(tmp_path):
    (tmp_path / "data.csv").write_text('label,Text\nhot,"two\nlines"\ncold,\nhot,last\n')
    with open_corpus(tmp_path / "data.csv") as corpus:
        assert list(corpus.texts()) == ["two lines", "last"]


def test_a_cut_archive_is_an_error(tmp_path):
    (tmp_path / "cut.xz").write_bytes(lzma.compress(TEXT.encode())[:-20])
    with pytest.raises(DataError, match=r"cut\.xz is damaged"), open_corpus(tmp_path / "cut.xz") as corpus:
        list(corpus.blocks())


def test_an_endless_line_is_cut_between_words():
    (block,) = Corpus.from_texts(["hot cold " * 1000]).blocks()
    assert max(map(len, block.split("\n"))) <= LONGEST_SENTENCE + 1
    assert Counter(block.split()) == {"hot": 1000, "cold": 1000}


@given(sentences)
def test_meetings_match_a_plain_search(lines):
    block, pairs = "\n".join(map(" ".join, lines)), list(combinations(WORDS[:4], 2))
    found = PairFinder(pairs, survey.survey([block]).vocabulary).find(block)
    expected = [
        (at, number, min(abs(i - j) for i, a in enumerate(line) for j, b in enumerate(line) if (a, b) == pair))
        for at, pair in enumerate(pairs)
        for number, line in enumerate(lines)
        if set(pair) <= set(line)
    ]
    assert sorted(zip(found.pair, found.line, found.right - found.left, strict=True)) == expected


@given(sentences)
def test_the_papers_features_are_the_word_counts_of_shared_sentences(lines):
    block = "\n".join(map(" ".join, lines))
    counted = survey.survey([block])
    row = count_words([("cold", "hot")], [block], counted).toarray()[0]
    expected = Counter(word for line in lines if {"hot", "cold"} <= set(line) for word in line)
    assert {word: count for word, count in zip(counted.vocabulary.words, row, strict=True) if count} == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("either hot or cold", {"gap 2", "only or", "after either whether neither"}),
        ("hot tea and cold tea", {"gap 3", "near and", "same word after", "same content word after"}),
        ("too hot, too cold", {"gap 3", "same word before", "same content word before"}),
    ],
)
def test_cues(sentence, expected):
    counted = surveyed(sentence)
    cues = Cues(counted).of(PairFinder([("cold", "hot")], counted.vocabulary).find(sentence))
    assert {name for name, holds in cues.items() if holds[0]} - {"any", "in order"} == expected


def test_a_full_vocabulary_still_counts_the_expected_words(monkeypatch):
    monkeypatch.setattr(tokens, "MOST_WORDS", 10)
    counted = survey.survey([" ".join(f"w{number}" for number in range(100)) + " hot 'hot'"], ["hot"])
    assert list(counted.count(["hot", "w0", "w99"])) == [2, 1, 0]


def test_the_rarest_joined_words_are_forgotten_first(monkeypatch):
    monkeypatch.setattr(survey, "MOST_JOINED", 4)
    counted = survey.survey(f"hot or cold\ncold or hot\na{number} or b{number}" for number in range(50))
    assert len(counted.joined) <= 4
    assert [*sorted(counted.vocabulary.numbers(["hot", "cold"])), 100] in counted.joined.tolist()


def test_memory_does_not_follow_the_text():
    def peak(blocks):
        tracemalloc.start()
        evidence = Evidence([("cold", "hot")], surveyed(TEXT))
        for _ in range(blocks):
            evidence.add(TEXT * 1000)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(20) < 1.1 * peak(2)
