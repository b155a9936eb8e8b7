"""What two spellings say about opposition: "fair" and "unfair", "useful" and "useless", "inner" and "outer"."""

from collections.abc import Container

SURE_PREFIXES = ("non-", "non", "un-", "un", "anti-", "anti", "dis", "ill-")
_LIKELY_PREFIXES = ("in", "im", "il", "ir", "mis", "counter", "mal")
DOUBTFUL_PREFIXES = (*_LIKELY_PREFIXES, "ab", "an", "de", "a")
_CONTRASTS = (
    "over under", "in out", "in ex", "im ex", "in de", "en dis", "en de", "intro extro", "intra extra", "inter intra",
    "pre post", "ante post", "up down", "up low", "high low", "long short", "hyper hypo", "macro micro", "maxi mini",
    "sub super", "sub supra", "pro anti", "pro con", "con di", "con dis", "endo exo", "homo hetero", "mono poly",
    "uni multi", "uni bi", "bene male", "well ill", "good bad", "good ill", "on off", "fore back", "left right",
)  # fmt: skip
CONTRASTING_PREFIXES = tuple(tuple(pair.split()[::way]) for pair in _CONTRASTS for way in (1, -1))
_SHORTEST_STEM = 3


def positive_form(word: str, known: Container[str]) -> str:
    """The known word that this one seems to negate, or else the word itself."""
    stems = [word.removeprefix(prefix) for prefix in (*SURE_PREFIXES, *_LIKELY_PREFIXES)]
    for suffix in ("less", "-free"):
        if word.endswith(suffix):
            stems += [word.removesuffix(suffix) + "ful", word.removesuffix(suffix)]
    return next((stem for stem in stems if stem != word and len(stem) >= _SHORTEST_STEM and stem in known), word)


def opposed_spellings(word: str) -> set[str]:
    """Spellings that would be this word's opposite, if they are words."""
    prefixes = (*SURE_PREFIXES, *DOUBTFUL_PREFIXES)
    added = {prefix + word for prefix in prefixes}
    return (added | {word.removeprefix(prefix) for prefix in prefixes} | _with_affix_swapped(word)) - {word}


def coined_opposites(word: str) -> set[str]:
    """Spellings that are this word's part of speech wherever they occur, though a dictionary may lack them."""
    swapped = (
        other + word.removeprefix(one)
        for one, other in (("over", "under"), ("under", "over"))
        if word.startswith(one) and len(word) > len(one) + _SHORTEST_STEM
    )
    return {f"un{word}", f"non{word}", f"non-{word}", *swapped}


def is_plain_negation(first: str, second: str) -> bool:
    """Other affixes have many false friends: "disappointed", "shameless", "ill-timed"."""
    short, long = sorted((first, second), key=len)
    return long.endswith(short) and long.removesuffix(short) in ("un", "non", "non-", "in", "im", "il", "ir")


def _with_affix_swapped(word: str) -> set[str]:
    swapped = {other + word.removeprefix(one) for one, other in CONTRASTING_PREFIXES if word.startswith(one)}
    for one, other in (("ful", "less"), ("less", "ful"), ("fully", "lessly"), ("lessly", "fully")):
        if word.endswith(one):
            swapped.add(word.removesuffix(one) + other)
    return swapped


def spelling_features(first: str, second: str) -> list[float]:
    """The same whichever word comes first."""
    short, long = sorted((first, second), key=lambda word: (len(word), word))
    prefix = long.removesuffix(short) if long.endswith(short) else None
    same_start, same_end = _shared_start(short, long), _shared_start(short[::-1], long[::-1])
    return [
        prefix in SURE_PREFIXES,
        prefix in DOUBTFUL_PREFIXES,
        prefix is not None,
        long.startswith(short),
        long in _with_affix_swapped(short) or short in _with_affix_swapped(long),
        any(short.startswith(one) and long.startswith(other) for one, other in CONTRASTING_PREFIXES),
        sum(word.startswith(SURE_PREFIXES) for word in (short, long)) == 1,
        sum(word.endswith("less") for word in (short, long)) == 1,
        same_start / len(short),
        same_end / len(short),
        min(same_end, 6),
        min(len(short), 14),
        min(len(long), 14),
    ]


def _shared_start(short: str, long: str) -> int:
    return next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
