"""Writes a large .rules file over common words, so that its rules really fire."""

import random

from obvert.engine.lexicon.tables import rows

RULES, PAIRS = 500, 5_000


def large_rules() -> str:
    rng = random.Random(7)
    entries = [row.split("\t") for row in rows("antonyms")]
    verbs = rng.sample([word for word, kind, _ in entries if kind == "VERB"], RULES // 2)
    adjectives = [row.split("\t")[0] for row in rows("forms") if "\tADJ\t" in row and row.split("\t")[0].isalpha()]
    words = rng.sample(adjectives, 2 * PAIRS)
    lines = ["antonyms {", *(f"  {a} <-> {b}" for a, b in zip(words[::2], words[1::2], strict=True)), "}"]
    for number, verb in enumerate(verbs):
        lines += [
            f"rule verb_{number} {{",
            f"  match verb: root [lemma = {verb}] -obj-> thing: [upos = NOUN | PRON]",
            '  unless verb -advmod-> [lemma = not | never] because "it is negated"',
            "  rewrite swap verb with antonym",
            "}",
            f"rule quality_{number} {{",
            f"  match thing: [upos = NOUN] -amod-> quality: [lemma = {' | '.join(words[number::RULES][:8])}]",
            "  require thing <-nsubj|obj- root",
            "  rewrite swap quality with antonym",
            "}",
        ]
    return "\n".join(lines) + "\n"
