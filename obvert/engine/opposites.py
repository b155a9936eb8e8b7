"""Settles which labels are opposites, for a whole program and for single rules."""

from collections.abc import Iterable, Iterator

from obvert.engine.definitions import Definitions
from obvert.engine.labels import label_key, pair_labels
from obvert.engine.planner import Planner
from obvert.engine.rule import Rule
from obvert.engine.sources import Module
from obvert.engine.strategies import rules_in
from obvert.errors import DataError
from obvert.grammar import syntax
from obvert.grammar.faults import Faults

Pair = tuple[str, str]


def overridden(old: Iterable[Pair], new: list[Pair]) -> list[Pair]:
    """New pairs replace the old pairs that share a label with them."""
    taken = {label_key(label) for pair in new for label in pair}
    return [*(pair for pair in old if taken.isdisjoint(map(label_key, pair))), *new]


def settle_opposites(definitions: Definitions, planner: Planner, faults: Faults) -> list[Pair]:
    """Gives rules their own pairs, and returns the pairs that hold for all."""
    settled: dict[Rule | None, list[Pair]] = {}
    for module in definitions.mains:
        declared: dict[Rule | None, list[syntax.Opposites]] = {}
        for rule, pair in _declarations(module, definitions, planner, faults):
            declared.setdefault(rule, []).append(pair)
        for rule, pairs in declared.items():
            settled[rule] = overridden(settled.get(rule, ()), _consistent(pairs, faults))
    for rule, own in settled.items():
        if rule:
            rule.opposites = pair_labels(own)
    return settled.get(None, [])


def _declarations(
    module: Module, definitions: Definitions, planner: Planner, faults: Faults
) -> Iterator[tuple[Rule | None, syntax.Opposites]]:
    for statement in module.statements:
        if isinstance(statement, syntax.Opposites):
            rules = [rule for name in statement.within for rule in rules_in(planner.named(name))]
            yield from ((rule, statement) for rule in rules) if statement.within else [(None, statement)]
        elif isinstance(statement, syntax.Rule) and definitions.plans[statement.name] is statement:
            for pair in (clause for clause in statement.clauses if isinstance(clause, syntax.Opposites)):
                if pair.within:
                    faults.error(pair.within[0], "These opposites are for their own rule.", "Move them out of it.")
                elif statement.keeps_label:
                    faults.warn(pair.first, "A rule that keeps the label uses no opposites.", "Remove this line.")
                yield from ((rule, pair) for rule in rules_in(planner.named(statement.name)))


def _consistent(written: list[syntax.Opposites], faults: Faults) -> list[Pair]:
    by_label: dict[str, Pair] = {}
    for pair in ((declared.first, declared.second) for declared in written):
        for label in (label for label in pair if not label.strip()):
            faults.error(label, "No label is empty.", "Write a label between the quotes.")
        try:
            pair_labels([*(by_label[key] for key in map(label_key, pair) if key in by_label), pair])
        except DataError as error:
            same = label_key(pair[0]) == label_key(pair[1])
            advice = "Write two different labels." if same else "For one rule alone, write its opposites inside it."
            faults.error(pair[0], str(error), advice)
        else:
            by_label |= dict.fromkeys(map(label_key, pair), (str(pair[0]), str(pair[1])))
    return list(dict.fromkeys(by_label.values()))
