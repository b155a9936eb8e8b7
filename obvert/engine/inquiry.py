"""Asks of one condition and one sentence why it holds, or at which word it fails.

It runs ever longer beginnings of the condition through the real matcher, so it can't disagree with it.
"""

from itertools import islice

from obvert.engine.compiler import Program
from obvert.engine.conditions import ConditionCompiler, Scope
from obvert.engine.findings import TOLD, bracketed, drawn, listed, miss, position, unlinked
from obvert.engine.search import Binding, Collector, Search
from obvert.engine.tree import Word
from obvert.grammar import syntax
from obvert.grammar.syntax import Chain, Condition, Node

Named = dict[str, Word | None]

_TRIED = 200  # bindings followed from one part of a condition to the next


class Inquiry:
    def __init__(self, program: Program, search: Search) -> None:
        self._program, self._search = program, search

    def solutions(self, condition: Condition, named: Named) -> list[Named]:
        compiler, scope = self._compiler(named)
        found = self._run(Collector(compiler.compile(condition, scope).before), compiler, named)
        return [{name: binding[slot] for name, slot in scope.items()} for binding in found]

    def why(self, condition: Condition, named: Named, solution: Named | None = None) -> list[str]:
        """The words that make a condition hold, in agreement with a `solution` of it."""
        match condition:
            case Chain():
                return [
                    drawn(condition, path)
                    for path in self._paths(condition, named)
                    if _agrees(condition, path, solution or {})
                ][:1]
            case syntax.AllOf(parts):
                return self._why_all(parts, named)
            case syntax.AnyOf(branches):
                return next((self.why(branch, named) for branch in branches if self.solutions(branch, named)), [])
            case syntax.Not(inner):
                return self.why_not(inner, named)[:1]
            case syntax.Call():
                return self.why(*self._called(condition, named))
            case syntax.Count():
                return [self._counted(condition, named)]
        return []

    def _why_all(self, parts: list[Condition], named: Named) -> list[str]:
        """What is there says more than what is not, so `not` is told of only where it stands alone."""
        present: list[tuple[Condition, Named, Named]] = []
        absent: list[tuple[Condition, Named, Named]] = []
        for place, part in enumerate(parts, 1):
            rest = syntax.AllOf(parts[place:])
            before, named = named, next(found for found in self.solutions(part, named) if self.solutions(rest, found))
            (absent if isinstance(part, syntax.Not) else present).append((part, before, named))
        return [*dict.fromkeys(text for step in present or absent for text in self.why(*step))]

    def why_not(self, condition: Condition, named: Named) -> list[str]:
        """Where a condition fails: one finding, or one for each alternative."""
        match condition:
            case Chain():
                return [self._break_in(condition, named)]
            case syntax.AllOf(parts):
                reached = [named]
                for part in parts:
                    further = [*islice((found for each in reached for found in self.solutions(part, each)), _TRIED)]
                    if not further:
                        return [*dict.fromkeys(text for each in reached[:TOLD] for text in self.why_not(part, each))]
                    reached = further
            case syntax.AnyOf(branches):
                return [*dict.fromkeys(text for branch in branches for text in self.why_not(branch, named))]
            case syntax.Not(inner):
                return [f"'not' fails, since {' and '.join(self.why(inner, named))}"]
            case syntax.Call():
                return self.why_not(*self._called(condition, named))
            case syntax.Count():
                return [self._counted(condition, named)]
        return []

    def _called(self, call: syntax.Call, named: Named) -> tuple[Condition, Named]:
        pattern, words = self._program.patterns[call.pattern], {**named, "root": self._search.sentence.root}
        return pattern.condition, {
            name: words[given] for name, given in zip(pattern.parameters, call.arguments, strict=True)
        }

    def _counted(self, count: syntax.Count, named: Named) -> str:
        words = self._ends(count.chain, named)
        return f"the count is {len(words)}" + (f" ({listed(words)})" if words else "")

    def _break_in(self, chain: Chain, named: Named) -> str:
        anchors: list[Word] = []
        for length, node in enumerate(chain.nodes):  # noqa: B007 - the last node is used below
            if not (ends := self._ends(Chain(chain.nodes[: length + 1], chain.links[:length]), named)):
                break
            anchors = ends
        if node.refers and node.refers != "root" and named.get(node.refers, True) is None:
            return f"'{node.refers}' stands for no word here"
        untested = node._replace(tests=[])
        candidates = self._ends(Chain([*chain.nodes[:length], untested], chain.links[:length]), named)
        fitting = [] if node.refers else self._ends(Chain([node._replace(binds=None, another=False)], []), named)
        if not anchors and not node.refers:
            return self._none_fits(node, candidates, fitting)
        finding = (
            self._misses(candidates, node.tests) if candidates else unlinked(anchors, chain.links[length - 1], node)
        )
        elsewhere = [word for word in fitting if node.tests and not any(map(word.overlaps, anchors))]
        return "; ".join([finding, *map(position, elsewhere[:2])])

    def _none_fits(self, node: Node, words: list[Word], fitting: list[Word]) -> str:
        if fitting:
            return f"no other word than {listed(fitting)} fits {bracketed(node.tests)}"
        spelt = {value.lower() for test in node.tests if test.attribute == "lemma" for value in test.values}
        telling = [test for test in node.tests if test.attribute in {"form", "lemma", "phrase"} and not test.negated]
        near = [word for word in words if word.plain in spelt or any(self._passes(word, test) for test in telling)]
        return "; ".join(filter(None, [f"no word fits {bracketed(node.tests)}", self._misses(near, node.tests)]))

    def _misses(self, words: list[Word], tests: list[syntax.Test]) -> str:
        failed = ((word, next((test for test in tests if not self._passes(word, test)), None)) for word in words[:TOLD])
        return "; ".join(miss(word, test) for word, test in failed)

    def _passes(self, word: Word, test: syntax.Test) -> bool:
        name = test.attribute  # any name will do
        return bool(self._paths(Chain([Node(name.place, None, name, [test])], []), {name: word}))

    def _ends(self, chain: Chain, named: Named) -> list[Word]:
        return [*{path[-1].index: path[-1] for path in self._paths(chain, named)}.values()]

    def _paths(self, chain: Chain, named: Named) -> list[list[Word]]:
        compiler, scope = self._compiler(named)
        compiled, slots = compiler.walk(chain, scope)
        found = self._run(Collector(compiled.before), compiler, named)
        return [[word for slot in slots if (word := binding[slot])] for binding in found]

    def _compiler(self, named: Named) -> tuple[ConditionCompiler, Scope]:
        compiler = self._program.rule_compiler.conditions()
        return compiler, {name: compiler.new_slot() for name in named}

    def _run(self, collector: Collector, compiler: ConditionCompiler, named: Named) -> list[Binding]:
        search = self._search
        search.slots = [search.sentence.root, *named.values(), *[None] * (compiler.size - len(named) - 1)]
        search.steps_left -= 50  # for compiling; the whole inquiry shares one budget
        return collector.bindings(search)


def _agrees(chain: Chain, path: list[Word], solution: Named) -> bool:
    return all(solution.get(node.binds or "", word) is word for node, word in zip(chain.nodes, path, strict=True))
