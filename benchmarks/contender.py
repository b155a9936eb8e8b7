"""Runs Obvert or a peer on the lines of standard input, and prints the seconds it took once it was loaded."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial


def load(name: str, rules: str = "negation") -> Callable[[list[str]], Iterable[object]]:
    if name == "negate":
        from negate import Negator

        return partial(map, Negator().negate_sentence)
    if name == "spacy":
        import spacy

        return partial(spacy.load("en_core_web_sm", exclude=["ner"]).pipe, batch_size=256)
    import obvert

    reverser = obvert.load(rules)
    return reverser.flip_many if name == "many" else partial(map, reverser.flip)


if __name__ == "__main__":
    lines, run = sys.stdin.read().splitlines(), load(*sys.argv[1:])
    deque(run(["The first call loads the rest."]), maxlen=0)
    began = time.perf_counter()
    deque(run(lines), maxlen=0)
    print(time.perf_counter() - began)
