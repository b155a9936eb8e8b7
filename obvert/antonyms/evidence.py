"""The second pass over a corpus: what it says about each pair. Memory follows the pairs, not the text."""

from collections.abc import Iterable, Sequence

import numpy as np

from obvert.antonyms.contexts import Contexts
from obvert.antonyms.cues import Cues
from obvert.antonyms.meetings import Pair, PairFinder, word_rows
from obvert.antonyms.survey import Survey
from obvert.antonyms.tokens import FIRST_WORD

MEETINGS_COLUMN = 0
_LEAST_SIZE = 50_000  # words; in less text, any two words would seem bound to meet by chance
_SENTENCE_LENGTH = 25  # about how many words each word shares a sentence with


class Evidence:
    """`more_words` get context counts too, though they are in no pair."""

    def __init__(self, pairs: Sequence[Pair], survey: Survey, more_words: Iterable[str] = ()) -> None:
        self.words, self._first, self._second = word_rows(pairs, more_words)
        self.contexts = Contexts(self.words, survey)
        self.size = 0
        self._finder = PairFinder(pairs, survey.vocabulary)
        self._cues = Cues(survey)
        self._counts = {name: np.zeros(len(pairs), dtype=np.float32) for name in self._cues.of(self._finder.find(""))}

    def add(self, block: str) -> None:
        meetings = self._finder.find(block)
        for name, holds in self._cues.of(meetings).items():
            np.add.at(self._counts[name], meetings.pair[holds], np.float32(1))
        self.contexts.add(meetings.tokens)
        self.size += int(np.count_nonzero(meetings.tokens >= FIRST_WORD))

    def features(self) -> np.ndarray:
        """A row for each pair, from the text so far."""
        counts = dict(self._counts)
        met, in_order = counts.pop("any"), counts.pop("in order")
        rarer, commoner = np.sort([self.contexts.seen[self._first], self.contexts.seen[self._second]], axis=0)
        by_chance = rarer / max(self.size, _LEAST_SIZE) * commoner * _SENTENCE_LENGTH
        columns = [
            *np.log1p([met, rarer, commoner]),
            np.log((met + 0.3) / (by_chance + 0.3)),
            np.log((met + 0.1) / (rarer + 1)),
            np.log((met + 0.1) / (commoner + 1)),
            np.minimum(in_order, met - in_order) / (met + 1),
            *(times / (met + 1) for times in counts.values()),
            *(np.log1p(times / (1 + by_chance / 20)) for times in counts.values()),
            # Words seen only a few times, perhaps in the same sentence, have cosines that mean little.
            self.contexts.cosines(self._first, self._second) * (rarer / (rarer + 10))[:, None],
        ]
        return np.column_stack(columns).astype(np.float32)
