"""The antonyms that Obvert already knows: WordNet's, and the two-way pairs of the shipped packs."""

from collections import defaultdict

from obvert.engine.english.swapping import wordnet_antonyms
from obvert.engine.lexicon.tables import look_up
from obvert.engine.sources import Sources, locate
from obvert.grammar import syntax
from obvert.rules import pack_names


class Dictionary:
    def __init__(self) -> None:
        sources = Sources()
        for name in pack_names():
            sources.module(locate(name))
        statements = (statement for module in sources.modules.values() for statement in module.statements)
        blocks = [statement for statement in statements if isinstance(statement, syntax.Antonyms)]
        pairs = {(str(word), str(antonym)) for block in blocks for word, antonym in block.pairs if antonym}
        self._declared: dict[str, set[str]] = defaultdict(set)
        for word, antonym in pairs:
            if (antonym, word) in pairs:
                self._declared[word].add(antonym)
        self._antonyms: dict[str, list[str]] = {}
        self._bases: dict[str, list[str]] = {}

    def bases(self, word: str) -> list[str]:
        """The word, and each lemma that it may be a form of."""
        if word not in self._bases:
            lemmas = (lemma for kind in ("VERB", "ADJ") for lemma in look_up("lemmas", word, kind) or ())
            self._bases[word] = list(dict.fromkeys([word, *lemmas]))
        return self._bases[word]

    def antonyms(self, word: str) -> list[str]:
        if word not in self._antonyms:
            listed = (antonym for upos in ("ADJ", "VERB", "ADV", "NOUN") for antonym in wordnet_antonyms(word, upos))
            self._antonyms[word] = sorted({*listed, *self._declared.get(word, ()), *_with_or_without_un(word)})
        return self._antonyms[word]


def _with_or_without_un(word: str) -> list[str]:
    """Short stems are left out: "unit" is not the opposite of "it"."""
    stem = word.removeprefix("un")
    return [] if len(stem) < 4 or stem in {"less", "till"} else [f"un{word}" if stem == word else stem]
