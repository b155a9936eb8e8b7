"""Remembers which texts exist, and under which label, in about 150 bytes a text however long it is."""

from hashlib import blake2b

_LABEL_BITS = 32


def digest(text: str) -> int:
    """Texts that differ only in case or spacing are one text."""
    folded = " ".join(text.casefold().split())
    return int.from_bytes(blake2b(folded.encode(errors="surrogatepass"), digest_size=10).digest())


class Seen:
    """Labels are numbers from 1 here, and 0 stands for none."""

    def __init__(self) -> None:
        self._first: dict[int, int] = {}
        self._relabelled: dict[int, int] = {}  # for a text that came again with another label

    def __contains__(self, text: int) -> bool:
        return text in self._first

    def add(self, text: int, row: int, label: int) -> None:
        place = row << _LABEL_BITS | label
        known = _unpack(self._first.setdefault(text, place))[1]
        if not known:
            self._first[text] = place
        elif label and label != known:
            self._relabelled.setdefault(text, place)

    def disagreeing(self, text: int, label: int) -> tuple[int, int] | None:
        """The row and label of a copy of the text that has another label."""
        for places in (self._first, self._relabelled):
            row, known = _unpack(places.get(text, 0))
            if known and known != label:
                return row, known
        return None


def _unpack(place: int) -> tuple[int, int]:
    return divmod(place, 1 << _LABEL_BITS)
