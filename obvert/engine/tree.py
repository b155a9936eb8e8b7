"""Universal Dependencies trees whose words point into the original text."""

from collections.abc import Iterator, Mapping

from obvert.engine.parsers.atoms import normalise
from obvert.engine.tagset import with_subtypes


class Word:
    """One syntactic word. `text[start:end]` is its place in the whole text, and `index` counts from 0."""

    __slots__ = (
        "children", "end", "features", "form", "head", "index", "last", "lemma", "plain", "relation", "start", "upos",
        "xpos",
    )  # fmt: skip

    def __init__(
        self, form: str, start: int, end: int, lemma: str, upos: str, xpos: str, features: Mapping[str, str],
        relation: str, plain: str | None = None,
    ) -> None:  # fmt: skip
        self.form = form
        self.plain = plain or normalise(form)
        self.start = start
        self.end = end
        self.lemma = lemma  # always in lower case
        self.upos = upos
        self.xpos = xpos
        self.features = features
        self.relation = relation
        self.index = self.last = 0
        self.head: Word | None = None
        self.children: list[Word] = []

    def __repr__(self) -> str:
        return f"Word({self.form!r}, {self.upos}, {self.relation})"

    def dependents(self, *relations: str) -> "list[Word]":
        """The children with one of these relations. `nsubj` includes `nsubj:pass`."""
        wanted = with_subtypes(relations)
        return [child for child in self.children if child.relation in wanted]

    def overlaps(self, other: "Word") -> bool:
        return self.index <= other.last and other.index <= self.last

    def subtree(self) -> "Iterator[Word]":
        """This word and all below it, in no fixed order."""
        waiting = [self]
        while waiting:
            word = waiting.pop()
            yield word
            waiting += word.children


class Sentence:
    """A tree over part of `text`. `heads` count from 1 as in CoNLL-U, and must form a tree."""

    __slots__ = ("root", "spellings", "text", "words")

    def __init__(self, text: str, words: list[Word], heads: list[int]) -> None:
        self.text = text
        self.words = words
        self.spellings: list[tuple[str, ...]] | None = None  # kept for word lists
        for index, (word, head) in enumerate(zip(words, heads, strict=True)):
            word.index = word.last = index
            if head:
                word.head = words[head - 1]
                word.head.children.append(word)
            else:
                self.root = word

    def __str__(self) -> str:
        return self.text[self.words[0].start : self.words[-1].end]

    def neighbour(self, word: Word, offset: int) -> Word | None:
        index = (word.last if offset > 0 else word.index) + offset
        return self.words[index] if 0 <= index < len(self.words) else None


class Phrase(Word):
    """The words from `index` to `last`, standing in the tree as one word with the tags of the topmost."""

    __slots__ = ()

    def __init__(self, sentence: Sentence, first: int, last: int) -> None:
        words = sentence.words[first : last + 1]
        top = next(word for word in words if not (word.head and first <= word.head.index <= last))
        start, end = words[0].start, words[-1].end
        rest = [word.plain for word in words[1:]]
        super().__init__(
            sentence.text[start:end], start, end, " ".join([words[0].lemma, *rest]), top.upos, top.xpos, top.features,
            top.relation, " ".join([words[0].plain, *rest]),
        )  # fmt: skip
        self.index, self.last, self.head = first, last, top.head
        self.children = [child for word in words for child in word.children if not first <= child.index <= last]
