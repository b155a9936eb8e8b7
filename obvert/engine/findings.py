"""Puts what an inquiry finds into words."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from obvert.engine import tagset
from obvert.engine.tree import Word
from obvert.grammar import syntax
from obvert.grammar.keywords import quoted
from obvert.grammar.syntax import Chain, Node

TOLD = 3  # words named in one finding


def listed(words: Iterable[Word], joiner: str = ", ") -> str:
    forms = [f"'{word.form}'" for word in words]
    return joiner.join(forms[:TOLD]) + (f"{joiner}…" if forms[TOLD:] else "")


def _test(test: syntax.Test) -> str:
    sign = [["=", "!="], ["in", "not in"]][test.in_lists][test.negated]
    values = [quoted(value) if value.quoted else value for value in test.values]
    return f"{test.attribute} {sign} {' | '.join(values[:8])}{' | …' if values[8:] else ''}"


def bracketed(tests: list[syntax.Test]) -> str:
    return f"[{', '.join(map(_test, tests))}]"


def miss(word: Word, test: syntax.Test | None) -> str:
    if test is None:
        return f"'{word.form}' overlaps a word that is already matched"
    name, finding = str(test.attribute), f"'{word.form}' fails {bracketed([test])}"
    if name in {"form", "phrase"}:
        return finding
    value = word.features.get(name) if name in tagset.FEATURES else getattr(word, name)
    return f"{finding}: its {name} is {value}" if value else f"{finding}: it has no {name}"


def position(word: Word) -> str:
    return f"'{word.form}' is {word.relation} of '{word.head.form}'" if word.head else f"'{word.form}' is the root"


def unlinked(anchors: list[Word], link: syntax.Link, node: Node) -> str:
    start, relations = listed(anchors, " or "), " | ".join(link.relations)
    if node.refers or link.kind not in {"child", "parent"}:
        return f"{start} is not {_link(link)} {node.refers or 'any other word'}"
    if link.kind == "parent":
        return "; ".join(map(position, anchors[:TOLD])) + (f", not {relations}" if relations else "")
    children = ", ".join(f"{child.relation} '{child.form}'" for child in anchors[0].children[:8])
    finding = f"{start} has no {'other ' * node.another}{relations}{' ' if relations else ''}child"
    return f"{finding} (it has {children})" if children and len(anchors) == 1 else finding


def _link(link: syntax.Link) -> str:
    relations = f" through {' or '.join(link.relations)}" if link.relations else ""
    return {"child": f"above{relations}", "parent": f"below{relations}", "is": "the same word as"}.get(
        link.kind, link.kind
    )


def drawn(chain: Chain, path: list[Word]) -> str:
    """A path in the language's own notation, with the sentence's words and relations."""

    def steps() -> Iterator[str]:
        yield f"'{path[0].form}'"
        for link, (start, end) in zip(chain.links, pairwise(path), strict=True):
            arcs = {"child": f"-{end.relation}->", "parent": f"<-{start.relation}-"}
            if link.kind in arcs and link.repeat and start.overlaps(end):
                continue
            far = link.repeat and end.head is not start and start.head is not end
            yield f"{'… ' if far and link.kind == 'child' else ''}{arcs.get(link.kind, link.kind)} '{end.form}'"

    tests = chain.nodes[0].tests
    return " ".join(steps()) + (f" fits {bracketed(tests)}" if tests and not chain.links else "")
