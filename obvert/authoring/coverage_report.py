"""Writes out what `coverage` found."""

from collections import Counter
from collections.abc import Iterator

from click import style

from obvert.authoring.coverage import Coverage
from obvert.authoring.drawing import counted, table
from obvert.authoring.samples import Sample
from obvert.engine.labels import label_key
from obvert.engine.reverser import Reverser
from obvert.engine.rule import Rule
from obvert.grammar.faults import printable

_TOP = 8
_LONGEST = 200


def report(found: Coverage, reverser: Reverser, sample: Sample) -> Iterator[str]:
    rows, answered = found.rows.total(), found.answered.total()
    drawn = f", drawn at random from {sample.total:,}" if rows < sample.total else ""
    share = answered / (rows or 1)
    yield f"{printable(sample.name)}: {answered:,} of {counted(rows, 'row')} answered ({share:.0%}){drawn}."
    yield from map(printable, found.notes)
    sections = {
        "By label": _labels(found),
        "Outputs by rule": _rules(found),
        "Rules that never fire": _idle(found, reverser),
        "Why rows are unanswered": (f"{count:>7,}  {printable(why)}" for why, count in found.reasons.most_common(_TOP)),
        "Commonest shapes still unanswered": _shapes(found),
        "Words with no antonym": (
            f"{count:>7,}  {printable(lemma)} ({upos})" for (lemma, upos), count in found.unswapped.most_common(_TOP)
        ),
    }
    for heading, section in sections.items():
        if lines := list(section):
            yield from ("", style(heading, bold=True), *lines)


def _labels(found: Coverage) -> Iterator[str]:
    rows = [
        ["(none)" if label is None else str(label), f"{count:,}", f"{found.answered[label]:,}"]
        for label, count in found.rows.most_common(50)
    ]
    yield from table([["label", "rows", "answered"], *rows]) if len(rows) > 1 else ()


def _rules(found: Coverage) -> Iterator[str]:
    for name, tally in sorted(found.rules.items(), key=lambda entry: -entry[1].count):
        yield f"{tally.count:>7,}  {style(printable(name), fg='green')}"
        for text, label, output in tally.samples:
            yield f"            {printable(text, _LONGEST)}{_tag(label)}"
            yield f"         => {printable(output.text, _LONGEST)}{_tag(output.label)}"


def _tag(label: object) -> str:
    return "" if label is None else style(f"  [{printable(str(label), 60)}]", dim=True)


def _idle(found: Coverage, reverser: Reverser) -> Iterator[str]:
    labels = {label_key(label) for label in found.rows}
    idle = [rule for rule in reverser.program.rules if rule.name in found.idle]
    imported = [rule.name for rule in idle if rule.written.name.place.source is not reverser.program.module.source]
    for rule in (rule for rule in idle if rule.name not in imported):
        fails_on_labels = rule.labels and None not in found.rows and rule.labels.isdisjoint(labels)
        why = _wrong_labels(rule) if fails_on_labels else _outcome_alone(found.idle[rule.name])
        yield f"  {style(printable(rule.name), fg='yellow')}: {printable(why)}"
    if imported:
        yield printable(f"  Imported: {', '.join(imported)}")


def _wrong_labels(rule: Rule) -> str:
    return f"no row has the label {' or '.join(map(repr, map(str, rule.written.labels)))}"


def _outcome_alone(outcomes: Counter[str]) -> str:
    if outcomes[""]:
        return f"alone it would rewrite {counted(outcomes[''], 'sentence')}, but the strategy gives no output of it"
    if not outcomes:
        return "no sentence gets past its match and guards"
    reason, count = outcomes.most_common(1)[0]
    return f"it declines {counted(count, 'sentence')}: {reason}"


def _shapes(found: Coverage) -> Iterator[str]:
    for shape, tally in sorted(found.shapes.items(), key=lambda entry: -entry[1].count)[:_TOP]:
        roots = ", ".join(lemma for lemma, _ in found.roots[shape].most_common(5))
        yield f"{tally.count:>7,}  {printable(shape)}  {style(printable(f'(roots: {roots})', _LONGEST), dim=True)}"
        yield from (f"            {printable(text, _LONGEST)}" for text in tally.samples)
