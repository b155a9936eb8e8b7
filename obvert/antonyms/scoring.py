"""The probability that two words are antonyms."""

from collections.abc import Iterable, Sequence

import numpy as np

from obvert.antonyms.corpus import Corpus
from obvert.antonyms.evidence import Evidence
from obvert.antonyms.meanings import Meanings, WordTable
from obvert.antonyms.meetings import Pair, ordered
from obvert.antonyms.model import Model, PaperModel, load_model
from obvert.antonyms.paper import paper_log_odds
from obvert.antonyms.scorer import Scorer, logistic
from obvert.antonyms.survey import Survey, survey
from obvert.antonyms.tokens import normal_form
from obvert.errors import DataError, ObvertError

MOST_PAIRS = 200_000
LONGEST_ENTRY = 100


def score(
    pairs: Iterable[Pair], corpus: Corpus | None = None, *, model: Model | PaperModel | None = None
) -> list[float]:
    """A probability for each pair, whatever its case and order. Without a corpus, only the words themselves count."""
    model = model or load_model()
    if corpus is None and isinstance(model, PaperModel):
        raise ObvertError("A model with the paper's features needs a corpus: it knows a pair only by its sentences.")
    if corpus is not None and next(corpus.texts(), None) is None:
        raise DataError("The corpus has no words.")
    corpus = corpus or Corpus.from_texts([])
    asked = [checked_pair(pair, f"Pair {number}") for number, pair in enumerate(pairs, 1)]
    if len(asked) > MOST_PAIRS:
        raise DataError(f"There are more than {MOST_PAIRS:,} pairs: score them in parts.")
    distinct = sorted({(first, second) for first, second in asked if first != second})
    if not distinct:
        return [0.0] * len(asked)
    surveyed = survey(corpus.blocks(), (word for pair in distinct for word in pair))
    if isinstance(model, PaperModel):
        found = logistic(paper_log_odds(model, distinct, corpus.blocks(), surveyed))
    else:
        found = probabilities(model.classifier, model.table, distinct, corpus, surveyed)
    by_pair = dict(zip(distinct, found.tolist(), strict=True))
    return [by_pair.get(pair, 0.0) for pair in asked]


def checked_pair(pair: Sequence[str], place: str) -> Pair:
    if isinstance(pair, str) or len(pair) != 2:
        raise DataError(f"{place}: expected two words, but found {str(pair)[:60]!r}.")
    for word in pair:
        if not (isinstance(word, str) and _is_word(word.strip())):
            raise DataError(f"{place}: {str(word)[:60]!r} is not a word.")
        if len(word) > LONGEST_ENTRY:
            raise DataError(f"{place}: {word[:30]!r}... is longer than {LONGEST_ENTRY} characters.")
    return ordered(*(" ".join(normal_form(word).split()) for word in pair))


def _is_word(text: str) -> bool:
    """Starting with a letter or a digit also keeps a spreadsheet from taking it for a formula."""
    return text[:1].isalnum() and any(map(str.isalpha, text)) and normal_form(text).isprintable()


def probabilities(
    scorer: Scorer, table: WordTable, pairs: Sequence[Pair], corpus: Corpus, surveyed: Survey
) -> np.ndarray:
    evidence = Evidence(pairs, surveyed)
    for block in corpus.blocks():
        evidence.add(block)
    return scorer.probabilities(Meanings(pairs, table), evidence.features())
