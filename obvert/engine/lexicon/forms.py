"""From a word to its lemma and back."""

from functools import lru_cache

from obvert.engine.lexicon.tables import look_up

VERB_TAGS = ("VBD", "VBN", "VBG", "VBZ")
GRADED_TAGS = frozenset({"JJR", "JJS", "RBR", "RBS"})
GRADERS = frozenset({"more", "most", "less", "least"})
_PREFIXES = ("un", "re", "de", "dis", "mis", "pre", "over", "out", "co")


def _pairs(groups: str) -> dict[str, str]:
    return {form: lemma for lemma, *forms in map(str.split, groups.split(";")) for form in forms}


_FUNCTION_WORDS = {
    "AUX": _pairs(
        "be is are am was were been being 's 'm 're s m re r ai; have has had having 've ve of; do does did;"
        "get got gets getting gotten; will 'll ll wo; would 'd d; can ca; shall sha"
    ),
    "VERB": _pairs("be is are am was were been being 's 'm 're s ai; have 've ve; go gon; want wan"),
    "PART": _pairs("to na ta; 's s '"),
    "PRON": _pairs("i me; he him; she her; we us 's; they them; this these; that those; you u"),
    "DET": _pairs("a an; this these; that those"),
}


def lemma_of(word: str, upos: str, xpos: str) -> str:
    """The lemma of a normalised word, as the English Web Treebank spells lemmas, in lower case."""
    if word in {"n't", "nt"} and upos != "PROPN":
        return "not"
    if xpos != "PRP$" and (lemma := _FUNCTION_WORDS.get(upos, {}).get(word)):
        return lemma
    if xpos in VERB_TAGS or (xpos in {"VB", "VBP"} and not is_verb(word)):
        return _verb_lemma(word, xpos)
    if xpos in GRADED_TAGS:
        return (look_up("lemmas", word, "ADJ") or [word])[0] if (word, upos) != ("better", "ADV") else "well"
    if xpos in {"NNS", "NNPS"}:
        return (look_up("lemmas", word, "NOUN") or [word.removesuffix("s") or word])[0]
    return word


def _verb_lemma(word: str, xpos: str) -> str:
    prefix, stem = _split_prefix(word, "lemmas")
    if lemmas := look_up("lemmas", stem, "VERB"):
        return prefix + lemmas[0]
    if xpos not in VERB_TAGS or not word.endswith(("s", "ed", "ing")):
        return word
    from lemminflect import getAllLemmasOOV

    return (getAllLemmasOOV(word, "VERB").get("VERB") or [word])[0]


def _split_prefix(word: str, table: str) -> tuple[str, str]:
    """Parts "unmute" or "re-run" into a prefix and a verb that the table has."""
    if look_up(table, word, "VERB") is None:
        for prefix in (word[: word.rfind("-") + 1], *_PREFIXES):
            if word.startswith(prefix) and look_up(table, word[len(prefix) :], "VERB"):
                return prefix, word[len(prefix) :]
    return "", word


def is_verb(lemma: str) -> bool:
    return look_up("forms", lemma, "VERB") is not None


def is_adjective(lemma: str) -> bool:
    return look_up("forms", lemma, "ADJ") is not None


def is_mass_noun(lemma: str) -> bool:
    return look_up("forms", lemma, "MASS") is not None


@lru_cache(maxsize=20_000)
def inflect(lemma: str, xpos: str) -> str:
    """The form of a lemma for a Penn Treebank tag. A long adjective's comparative is "more …"."""
    if xpos in GRADED_TAGS:
        superlative = xpos.endswith("S")
        if lemma in GRADERS or look_up("lemmas", lemma, "ADJ"):
            return lemma
        forms = look_up("forms", lemma, "ADJ") or [f"more {lemma}", f"most {lemma}"]
        return forms[superlative]
    if xpos in VERB_TAGS:
        prefix, stem = _split_prefix(lemma, "forms")
        if verb_forms := look_up("forms", stem, "VERB"):
            return prefix + verb_forms[VERB_TAGS.index(xpos)]
    elif xpos != "NNS":
        return lemma
    from lemminflect import getInflection

    return (getInflection(lemma, xpos) or [lemma])[0]
