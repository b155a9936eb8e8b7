"""What stands around two words where they meet. Opposites favour frames such as "either hot or cold"."""

import numpy as np

from obvert.antonyms.meetings import Meetings
from obvert.antonyms.survey import Survey
from obvert.antonyms.tokens import COMMA, FIRST_WORD

_NEGATORS = "not never no isn't wasn't aren't weren't n't"
_SOLE_LINKS = ("or", "nor", "and", "but yet", "to", "than", ",", ";")
_NEAR_LINKS = ("or", "nor", "and", "but yet", "to into", "than", _NEGATORS, "as", "of with in")
_FAR_LINKS = ("but yet while whereas though although", "rather instead versus vs", "other others another", _NEGATORS)
_OPENERS = ("either whether neither", "both", "from between", _NEGATORS, "more less", "a an")
_GAPS = ((1, 1), (2, 2), (3, 3), (4, 6), (7, 12), (13, 10_000))
_NEAR = 5
_FUNCTION_WORDS = "a an the and or but of in on to for with as at by from that it is was are were be his her their"


class Cues:
    def __init__(self, survey: Survey) -> None:
        groups = {*_SOLE_LINKS, *_NEAR_LINKS, *_FAR_LINKS, *_OPENERS}
        self._is = {words: survey.vocabulary.mask(words) for words in groups}
        self._is_content = np.arange(len(survey.counts)) >= FIRST_WORD
        self._is_content[survey.vocabulary.numbers(_FUNCTION_WORDS.split())] = False

    def of(self, meetings: Meetings) -> dict[str, np.ndarray]:
        """Each cue's name, and at which of the meetings it holds."""
        tokens, left, right = meetings.tokens, meetings.left, meetings.right
        gap = right - left
        near = gap <= _NEAR
        between = {}
        for words in {*_NEAR_LINKS, *_FAR_LINKS}:
            so_far = np.cumsum(self._is[words][tokens], dtype=np.int32)
            between[words] = so_far[right - 1] > so_far[left]
        before, after = tokens[left - 1], tokens[right + 1]
        same_before = (before == tokens[right - 1]) & (before >= FIRST_WORD)
        same_after = (after == tokens[left + 1]) & (after >= FIRST_WORD)
        return {
            "any": gap > 0,
            "in order": tokens[left] < tokens[right],
            **{f"gap {least}": (least <= gap) & (gap <= most) for least, most in _GAPS},
            **{f"only {words}": (gap == 2) & self._is[words][tokens[left + 1]] for words in _SOLE_LINKS},
            **{f"near {words}": near & (gap > 2) & between[words] for words in _NEAR_LINKS},
            **{f"far {words}": ~near & (gap <= 15) & between[words] for words in _FAR_LINKS},
            **{f"after {words}": near & self._is[words][before] for words in _OPENERS},
            "same word before": same_before,
            "same two words before": same_before & (tokens[left - 2] == tokens[right - 2]),
            "same content word before": same_before & self._is_content[before],
            "same word after": same_after,
            "same content word after": same_after & self._is_content[after],
            "same words around": same_before & same_after,
            "in a list": (gap == 2) & (after == COMMA),
        }
