"""Word lists and antonyms, as a file and its imports declare them."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from obvert.engine.parsers.atoms import find_atoms, normalise
from obvert.engine.tree import Phrase, Sentence, Word

UNNAMED = "antonyms"


@lru_cache(maxsize=100_000)
def key_of(text: str) -> str:
    """A word or phrase as lists hold it: in lower case, with a space at every place where a parser might cut it."""
    return " ".join(normalise(text[start:end]) for start, end in find_atoms(text))


class WordList:
    def __init__(self, keys: Iterable[str]) -> None:
        self.keys = frozenset(keys)

    @cached_property
    def _beginnings(self) -> frozenset[str]:
        return frozenset(key[:i] for key in self.keys if " " in key for i, sign in enumerate(key) if sign == " ")

    @cached_property
    def first_words(self) -> frozenset[str]:
        return frozenset(key.partition(" ")[0] for key in self.keys)

    @cached_property
    def single_words(self) -> frozenset[str]:
        """The entries as one word would be spelt: "mp3" and "e-mail" have spaces in their keys."""
        return self.keys | {joined for key in self.keys if not (joined := key.replace(" ", "")).isalpha()}

    def find(self, sentence: Sentence) -> Iterator[Word]:
        """The longest entries, from the left. An entry's first word may be inflected."""
        words, keys, beginnings = sentence.words, self.keys, self._beginnings
        reached = -1
        for start, spellings in enumerate(spellings_of(sentence)):
            longest = -1
            for key in spellings if start > reached else ():
                end = start
                while True:
                    longest = max(longest, end) if key in keys else longest
                    if key not in beginnings or end + 1 == len(words):
                        break
                    end += 1
                    key = f"{key} {key_of(words[end].plain)}"
            if longest >= 0:
                reached = longest
                yield words[start] if longest == start else Phrase(sentence, start, longest)


def spellings_of(sentence: Sentence) -> list[tuple[str, ...]]:
    """For each word, the keys under which a list may hold it."""
    if sentence.spellings is None:
        sentence.spellings = [
            (key_of(word.plain),) if word.plain == word.lemma else (key_of(word.plain), key_of(word.lemma))
            for word in sentence.words
        ]
    return sentence.spellings


class Vocabulary:
    """Files are added in the order of their imports. A later file's antonyms for a word replace an earlier one's."""

    def __init__(self) -> None:
        self.lists: dict[str, set[str]] = {UNNAMED: set()}
        self._blocks: dict[str, dict[str, tuple[int, list[str]]]] = {UNNAMED: {}}
        self._tables: dict[str, AntonymTable] = {}

    def add_words(self, name: str, words: Iterable[str], without: bool = False) -> None:
        listed = self.lists.setdefault(name, set())
        (listed.difference_update if without else listed.update)(map(key_of, words))

    def add_antonyms(self, name: str, pairs: Iterable[tuple[str, str | None]], file_number: int) -> None:
        block, listed = self._blocks.setdefault(name, {}), self.lists.setdefault(name, set())
        for word, antonym in pairs:
            key = key_of(word)
            if block.get(key, (None,))[0] != file_number:
                block[key] = (file_number, [])
            if antonym and antonym not in block[key][1]:
                block[key][1].append(str(antonym))
            listed.add(key)

    @property
    def block_names(self) -> Iterable[str]:
        return self._blocks

    @property
    def opposite_words(self) -> frozenset[str]:
        blocks = self._blocks.values()
        return frozenset(
            text.lower() for block in blocks for key, (_, found) in block.items() for text in (key, *found)
        )

    def table(self, name: str = UNNAMED) -> "AntonymTable":
        """A named block is overridden by unnamed ones, so that a user's plain `antonyms` block reaches every swap."""
        if name not in self._tables:
            entries = sorted([*self._blocks[UNNAMED].items(), *self._blocks[name].items()], key=lambda item: item[1][0])
            self._tables[name] = AntonymTable({key: found for key, (_, found) in entries}, name == UNNAMED)
        return self._tables[name]


class AntonymTable:
    def __init__(self, entries: dict[str, list[str]], over_wordnet: bool) -> None:
        self.entries = entries
        self.over_wordnet = over_wordnet
        self.phrases = WordList(key for key in entries if " " in key)
