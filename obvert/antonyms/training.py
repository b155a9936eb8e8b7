"""Trains a classifier on WordNet's pairs, and measures it on the fifth of them that it did not see."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from obvert.antonyms.corpus import Corpus
from obvert.antonyms.lessons import plan_lessons
from obvert.antonyms.meetings import Pair
from obvert.antonyms.model import Model, PaperModel
from obvert.antonyms.paper import count_words, fit_paper
from obvert.antonyms.survey import survey
from obvert.antonyms.wordnet_pairs import draw_pairs, frequency_threshold, relations
from obvert.errors import ObvertError, needs_extra


@dataclass(frozen=True)
class Scores:
    """In percent. Antonyms are the positive class; `baseline` is the accuracy of always giving the commoner answer."""

    accuracy: float
    precision: float
    recall: float
    f1: float
    baseline: float


@dataclass(frozen=True)
class Trained:
    model: Model | PaperModel
    scores: Scores
    words: int
    threshold: int
    train_pairs: int
    test_pairs: int


def train(
    corpus: Corpus, *, features: str = "full", seed: int = 0, on_step: Callable[[str], object] = lambda step: None
) -> Trained:
    """`features` is "full", or "paper" for Silveira's method. `on_step` is told what is being done."""
    if features not in ("full", "paper"):
        raise ObvertError(f"There are no features '{features}': choose 'full' or 'paper'.")
    with needs_extra("eval", "Training an antonym model"):
        from obvert.antonyms.fitting import fit_ridge
        from obvert.antonyms.study import Study
    on_step("Counting words")
    surveyed = survey(corpus.blocks(), sorted(relations("a").words))
    taught, held_out = split(draw_pairs(surveyed, seed), seed)
    on_step("Counting pairs")
    model: Model | PaperModel
    if features == "paper":
        counts = count_words([*taught, *held_out], corpus.blocks(), surveyed)
        on_step("Fitting")
        model, weights = fit_paper(counts[: len(taught)], list(taught.values()), surveyed)
        predicted = counts[len(taught) :] @ weights + model.bias > 0
    else:
        lessons = plan_lessons(surveyed, seed)
        study = Study(corpus, surveyed, [*taught, *held_out, *lessons.ranker, *lessons.near_misses], lessons.words)
        on_step("Fitting")
        predicted = study.probabilities(study.fit(taught, seed), list(held_out)) > 0.5
        # The test is over, so the model that is kept may learn from every pair.
        ridge = fit_ridge(lessons.ridge, study.table)
        classifier = study.fit(lessons.near_misses | taught | held_out, seed, ridge)
        model = Model(study.table, classifier, study.fit(lessons.ranker, seed, ridge))
    scores = measure(list(held_out.values()), predicted)
    return Trained(model, scores, surveyed.size, frequency_threshold(surveyed.size), len(taught), len(held_out))


def split(answers: Mapping[Pair, bool], seed: int) -> list[dict[Pair, bool]]:
    """80% to train on and 20% to test on, each with the same share of antonyms."""
    from sklearn.model_selection import train_test_split

    parts = train_test_split(list(answers.items()), test_size=0.2, random_state=seed, stratify=list(answers.values()))
    return [dict(part) for part in parts]


def measure(answers: Sequence[bool], predicted: np.ndarray) -> Scores:
    from sklearn.metrics import precision_recall_fscore_support

    precision, recall, f1, _ = precision_recall_fscore_support(answers, predicted, average="binary", zero_division=0)
    share = float(np.mean(answers))
    figures = (np.mean(predicted == np.array(answers)), precision, recall, f1, max(share, 1 - share))
    return Scores(*(round(100 * float(figure), 2) for figure in figures))
