from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.parser import score
from obvert.engine.parsers import open_parser
from obvert.engine.parsers.decoding import _spanning_tree
from obvert.engine.parsers.embedded import MODEL
from training.parser.treebank import read_trees

PIECES = [
    "the",
    "dog",
    "n't",
    "'s",
    "runs",
    ",",
    ".",
    " ",
    " ",
    "  ",
    "\n",
    "Mr.",
    "3.5",
    "é",
    "🙂",
    "\u200b",
    "\ud83d",
]


def parse(text):
    return open_parser().parse([text])[0]


def described(sentences):
    return [(w.form, w.xpos, w.relation, w.head and w.head.index) for sentence in sentences for w in sentence.words]


def assert_trees_cover(text):
    sentences = parse(text)
    words = [word for sentence in sentences for word in sentence.words]
    assert all(word.form == text[word.start : word.end] for word in words)
    assert all(before.end <= after.start for before, after in pairwise(words))
    assert [c for word in words for c in word.form if c.isalnum()] == [c for c in text if c.isalnum()]
    for sentence in sentences:
        assert len(list(sentence.root.subtree())) == len(sentence.words)
        assert [word for word in sentence.words if word.relation == "root"] == [sentence.root]


def test_a_word_has_its_offsets_lemma_tags_and_features():
    (sentence,) = parse("The mice  weren't eating.")
    assert [(w.form, w.start, w.lemma, w.upos, w.xpos, w.relation) for w in sentence.words] == [
        ("The", 0, "the", "DET", "DT", "det"),
        ("mice", 4, "mouse", "NOUN", "NNS", "nsubj"),
        ("were", 10, "be", "AUX", "VBD", "aux"),
        ("n't", 14, "not", "PART", "RB", "advmod"),
        ("eating", 18, "eat", "VERB", "VBG", "root"),
        (".", 24, ".", "PUNCT", ".", "punct"),
    ]
    assert sentence.words[2].features["Tense"] == "Past"


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(max_size=60))
def test_any_text_gives_valid_trees(text):
    assert_trees_cover(text)


@pytest.mark.parametrize("clause", ["the dog barks at the postman, ", "word ", "a-"])
def test_a_sentence_longer_than_the_window_is_one_whole_tree(clause):
    assert len(parse(clause * 400)) == 1
    assert_trees_cover(clause * 400)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee works at Acme Inc. in St. Louis.", "It is big."],
        ["It was made in the U.S.", "The box says so."],
        ["John F. Kennedy spoke, e.g. in Berlin."],
        ["it works .", "the battery is full ."],
        ["X equals Y.", "X is small."],
        ['"Stop!" she said.', "We did."],
        ["A title", "The text"],
        ["1. Open the lid."],
    ],
)
def test_sentence_splitting(sentences):
    text = (" " if sentences[0].endswith(".") else "\n\n").join(sentences)
    assert list(map(str, parse(text))) == sentences


def test_a_tree_does_not_depend_on_the_rest_of_the_batch():
    texts = [f"{who} {does} the {what}" for who, does, what in product(
        ["we", "the old dogs", "people there"], ["watch", "turn off", "can not see"], ["light", "rain on the hill"]
    )]  # fmt: skip
    assert [described(parsed) for parsed in open_parser().parse(texts)] == [described(parse(text)) for text in texts]


@pytest.mark.parametrize("seed", range(20))
def test_the_spanning_tree_is_the_best_of_all_trees(seed):
    scores = np.random.default_rng(seed).normal(size=(5, 5)).astype(np.float32)
    np.fill_diagonal(scores, -1e9)

    def is_tree(heads):
        return all(heads[heads[heads[heads[word]]]] == 0 for word in range(5))

    trees = [heads for rest in product(range(5), repeat=4) if is_tree(heads := (0, *rest))]
    assert tuple(_spanning_tree(scores)) == max(trees, key=lambda heads: scores[range(1, 5), heads[1:]].sum())


def test_the_model_is_small():
    assert sum(file.stat().st_size for file in MODEL.iterdir()) <= 25_000_000


def test_accuracy_on_the_treebank(shared_data):
    scores = score(open_parser(), read_trees(shared_data / "ewt" / "en_ewt-ud-dev.conllu.gz"))
    assert scores["LAS"] >= 87
    assert scores["root"] >= 93
