"""Scores a parser from each sentence's raw text, aligning words by their characters as the CoNLL 2018 task did.

Usage: python -m benchmarks.parser en_ewt-ud-test.conllu.gz
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from obvert.engine.parsers import Parser, open_parser
from obvert.engine.parsers.atoms import normalise
from training.parser.treebank import Tree, read_trees, spell, without


def score(parser: Parser, trees: list[Tree]) -> dict[str, float]:
    """F1 in percent. LAS ignores the subtypes of relations; `root` is the share of sentences."""
    spelt = [spell(tree) for tree in trees]
    right: Counter[str] = Counter()
    words = 0
    for tree, (_, spans), sentences in zip(trees, spelt, parser.parse([text for text, _ in spelt]), strict=True):
        found = {(word.start, word.end): word for sentence in sentences for word in sentence.words}
        words += len(found) + len(tree)
        for token, span in zip(tree, spans, strict=True):
            if word := found.get(span):
                upos, xpos, features = token.tag.split()
                attached = (word.head and (word.head.start, word.head.end)) == (
                    spans[token.head - 1] if token.head else None
                )
                right.update(
                    words=1,
                    lemma=word.lemma == normalise(token.lemma),
                    UPOS=word.upos == upos,
                    XPOS=word.xpos == xpos,
                    features=("|".join(map("=".join, word.features.items())) or "_") == features,
                    UAS=attached,
                    LAS=attached and word.relation.split(":")[0] == token.relation.split(":")[0],
                    root=attached and not token.head,
                )
    return {name: 100 * count / (len(trees) if name == "root" else words / 2) for name, count in right.items()}


def main(path: Path) -> None:
    trees = read_trees(path)
    variants = {
        "as written": trees,
        "lower case, no final stop": [_typed(tree, str.lower) for tree in trees],
        "capitals, no final stop": [_typed(tree, str.upper) for tree in trees],
        "tokenised": [[replace(token, space_after=True) for token in tree] for tree in trees],
    }
    for name, variant in variants.items():
        print(f"{name}:", ", ".join(f"{key} {value:.1f}" for key, value in score(open_parser(), variant).items()))


def _typed(tree: Tree, case: Callable[[str], str]) -> Tree:
    kept = without(tree, {len(tree)}) if tree[-1].relation == "punct" else tree
    return [replace(token, form=case(token.form)) for token in kept]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
