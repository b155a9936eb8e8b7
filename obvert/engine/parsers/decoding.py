"""Turns the network's arc scores into trees."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Heads = NDArray[np.intp]

REACH = 20
_NEVER = np.float32(-1e9)


def distance_buckets(length: int) -> Heads:
    """For each dependent and head, the class of their distance."""
    places = np.arange(length)
    buckets = (places[None] - places[:, None]).clip(-REACH, REACH) + REACH
    buckets[:, 0] = 2 * REACH + 1  # the root has no distance
    return buckets


def best_heads(arcs: Scores, is_word: NDArray[np.bool_]) -> Heads:
    """The head of each word in a batch, always a tree with one root. Place 0 stands above the root."""
    candidates = is_word.copy()
    candidates[:, 0] = True
    arcs = np.where(candidates[:, None], arcs, _NEVER)
    heads = arcs.argmax(2) * is_word
    ancestors, rows = heads, np.arange(len(heads))[:, None]
    for _ in range(heads.shape[1].bit_length()):
        ancestors = ancestors[rows, ancestors]
    for row in np.flatnonzero(ancestors.any(1) | ((is_word & (heads == 0)).sum(1) != 1)):
        places = np.flatnonzero(candidates[row])
        heads[row, places] = places[_single_rooted_tree(arcs[row][np.ix_(places, places)])]
    return heads


def _single_rooted_tree(scores: Scores) -> Heads:
    np.fill_diagonal(scores, _NEVER)
    root = 1 + (scores[1:, 0] - scores[1:, 1:].max(1)).argmax()
    scores[:, 0] = scores[root] = _NEVER
    scores[root, 0] = 0
    return _spanning_tree(scores)


def _spanning_tree(scores: Scores) -> Heads:
    """Chu-Liu-Edmonds: shrinks a cycle to one node, solves the rest, and breaks the cycle where it is entered."""
    heads = scores.argmax(1)
    heads[0] = 0
    cycle = np.array(_find_cycle(heads.tolist()))
    if not len(cycle):
        return heads
    rest = np.delete(np.arange(len(scores)), cycle)
    leaving = scores[np.ix_(rest, cycle)]
    entering = scores[np.ix_(cycle, rest)] - scores[cycle, heads[cycle]][:, None]
    shrunk = np.full((len(rest) + 1, len(rest) + 1), _NEVER)
    shrunk[:-1, :-1], shrunk[:-1, -1], shrunk[-1, :-1] = scores[np.ix_(rest, rest)], leaving.max(1), entering.max(0)
    solved = _spanning_tree(shrunk)
    heads[rest] = np.where(solved[:-1] == len(rest), cycle[leaving.argmax(1)], np.append(rest, 0)[solved[:-1]])
    heads[cycle[entering[:, solved[-1]].argmax()]] = rest[solved[-1]]
    return heads


def _find_cycle(heads: list[int]) -> list[int]:
    rooted = {0}
    for node in range(1, len(heads)):
        path: list[int] = []
        while node not in rooted:
            if node in path:
                return path[path.index(node) :]
            path.append(node)
            node = heads[node]
        rooted.update(path)
    return []
