"""Would dependency features earn their time in the antonym classifier? `python -m benchmarks.antonym_syntax DATA`."""

import argparse
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from obvert.antonyms import Corpus, open_corpus
from obvert.antonyms.fitting import fit_ridge, fit_scorer
from obvert.antonyms.lexicon import usual_words
from obvert.antonyms.meanings import Meanings
from obvert.antonyms.meetings import Pair, PairFinder
from obvert.antonyms.study import Study
from obvert.antonyms.survey import Survey, survey
from obvert.antonyms.training import measure, split
from obvert.antonyms.wordnet_pairs import draw_pairs
from obvert.engine.parsers import open_parser
from obvert.engine.tree import Word

SENTENCES_A_PAIR = 10
SEEDS = range(100, 105)  # not the splits whose accuracy is published


def _cues(one: Word, other: Word) -> list[bool]:
    conjoined = (other.head is one and other.relation == "conj") or (one.head is other and one.relation == "conj")
    joiners = {child.lemma for word in (one, other) for child in word.dependents("cc")}
    heads = (one.head or one, other.head or other)
    return [
        True,
        conjoined,
        conjoined and not joiners.isdisjoint({"or", "nor"}),
        conjoined and "but" in joiners,
        one.head is other or other.head is one,
        heads[0] is heads[1],
        heads[0] is not heads[1] and heads[0].lemma == heads[1].lemma,
        heads[0].head is heads[1] or heads[1].head is heads[0],
        one.relation == other.relation,
        one.upos == other.upos == "ADJ",
        sum(any(child.lemma in ("not", "never") for child in word.children) for word in (one, other)) == 1,
    ]


def _syntax(pairs: Sequence[Pair], corpus: Corpus, surveyed: Survey) -> np.ndarray:
    finder, sentences = PairFinder(pairs, surveyed.vocabulary), defaultdict[int, list[str]](list)
    for block in corpus.blocks():
        meetings, lines = finder.find(block), block.split("\n")
        for at, line in zip(meetings.pair, meetings.line, strict=True):
            if len(sentences[at]) < SENTENCES_A_PAIR:
                sentences[at].append(lines[line])
    owners, start = [at for at, texts in sentences.items() for _ in texts], time.process_time()
    parsed = open_parser().parse([text for texts in sentences.values() for text in texts])
    print(f"Parsed {len(owners):,} sentences in {time.process_time() - start:.0f} s of processor time")
    counts = np.zeros((len(pairs), 11))
    for at, trees in zip(owners, parsed, strict=True):
        words = {word.form.lower(): word for tree in trees for word in tree.words}
        if words.keys() >= set(pairs[at]):
            counts[at] += _cues(*(words[word] for word in pairs[at]))
    return counts[:, 1:] / (counts[:, :1] + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with the public data sets")
    with open_corpus(*sorted((parser.parse_args().data / "corpus").glob("*.xz"))) as corpus:
        surveyed = survey(corpus.blocks())
        answers = draw_pairs(surveyed, SEEDS[0])
        study = Study(corpus, surveyed, answers, set(usual_words("ADJ", surveyed)).union(*answers))
        syntax = dict(zip(answers, _syntax(list(answers), corpus, surveyed), strict=True))
    for title, weight in (("Without syntax", 0), ("With syntax", 1)):
        accuracies = []
        for seed in SEEDS:
            taught, held_out = split(answers, seed)
            views, unseen = (
                [np.hstack([view, [weight * syntax[pair] for pair in part]]) for view in study.views(part)]
                for part in (taught, held_out)
            )
            scorer = fit_scorer(taught, views, fit_ridge(taught, study.table), seed)
            found = scorer.probabilities(Meanings(list(held_out), study.table), unseen[-1])
            accuracies.append(measure(list(held_out.values()), found > 0.5).accuracy)
        print(f"{title}: accuracy {np.mean(accuracies):.1f} {accuracies}")


if __name__ == "__main__":
    main()
