"""Trees to learn from: reading CoNLL-U, and rewriting a tree as people really type."""

import gzip
import random
from dataclasses import dataclass, replace
from pathlib import Path

import conllu

_UNLEARNED_FEATURES = {"Typo", "Abbr", "Foreign", "ExtPos", "Style", "NumForm"}


@dataclass(frozen=True)
class Token:
    form: str
    lemma: str
    tag: str  # UPOS, XPOS and features, joined by spaces
    head: int
    relation: str
    space_after: bool = True


Tree = list[Token]


def read_trees(path: Path) -> list[Tree]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [_tree(sentence) for sentence in conllu.parse_incr(file)]


def _tree(sentence: conllu.TokenList) -> Tree:
    joined: set[int] = set()
    tree = []
    for row in sentence:
        no_space = (row["misc"] or {}).get("SpaceAfter") == "No"
        if isinstance(row["id"], int):
            features = "|".join(f"{k}={v}" for k, v in (row["feats"] or {}).items() if k not in _UNLEARNED_FEATURES)
            tag = f"{row['upos']} {row['xpos']} {features or '_'}"
            spaced = not no_space and row["id"] not in joined
            tree.append(Token(row["form"], row["lemma"], tag, row["head"], row["deprel"], spaced))
        elif row["id"][1] == "-":
            joined.update(range(row["id"][0], row["id"][2] + no_space))
    return tree


def spell(tree: Tree) -> tuple[str, list[tuple[int, int]]]:
    """The tree's text, and each word's span in it."""
    text, spans = "", []
    for token in tree:
        spans.append((len(text), len(text) + len(token.form)))
        text += token.form + " " * token.space_after
    return text.rstrip(), spans


def roughen(tree: Tree, rng: random.Random) -> Tree:
    """At random: drops punctuation, lowers the case, and puts spaces between all words."""
    chance = rng.random()
    if chance < 0.06:
        tree = without(tree, {i for i, token in enumerate(tree, 1) if token.form in {",", ".", "?", "!"}})
    elif chance < 0.25 and tree[-1].relation == "punct":
        tree = without(tree, {len(tree)})
    if rng.random() < 0.25:
        tree = [replace(token, form=token.form.lower()) for token in tree]
    if rng.random() < 0.12:
        hyphens = {i for i, token in enumerate(tree) if " HYPH " in token.tag}
        tree = [token if hyphens & {i, i + 1} else replace(token, space_after=True) for i, token in enumerate(tree)]
    return tree


def without(tree: Tree, dropped: set[int]) -> Tree:
    dropped = dropped - {token.head for token in tree} - {i for i, token in enumerate(tree, 1) if token.head == 0}
    kept = [i for i in range(1, len(tree) + 1) if i not in dropped]
    number = {old: new for new, old in enumerate([0, *kept])}
    return [
        replace(tree[i - 1], head=number[tree[i - 1].head], space_after=tree[i - 1].space_after or i + 1 in dropped)
        for i in kept
    ]
