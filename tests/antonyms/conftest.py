import random

import pytest

from obvert import antonyms
from obvert.antonyms.wordnet_pairs import relations


@pytest.fixture(scope="session")
def lessons_file(tmp_path_factory):
    """A made-up corpus in which antonyms are contrasted and synonyms are listed."""
    chance, adjectives = random.Random(0), relations("a")
    frames = ("Is it {} or {} today?", "The plan was neither {} nor {}.", "Some {} days follow {} days.")
    lines = []
    for pair in chance.sample(sorted(adjectives.antonyms), 100):
        lines += [chance.choice(frames).format(*chance.sample(pair, 2)) for _ in range(6)]
    for pair in chance.sample(sorted(adjectives.synonyms), 120):
        lines += ["What a very {} and {} house, she said.".format(*chance.sample(pair, 2)) for _ in range(6)]
    chance.shuffle(lines)
    path = tmp_path_factory.mktemp("corpus") / "lessons.txt"
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture(scope="session")
def trained(lessons_file):
    with antonyms.open_corpus(lessons_file) as corpus:
        return {features: antonyms.train(corpus, features=features) for features in ("full", "paper")}
