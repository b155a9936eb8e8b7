"""Model-written corrections to lemminflect and WordNet. Each entry is a word, then what the table should hold."""


def _table(kind: str, entries: str) -> dict[tuple[str, str], list[str]]:
    return {(word, kind): values for word, *values in map(str.split, entries.split(","))}


FORMS = _table(
    "VERB",
    "be was been being is, get got got getting gets, lie lied lied lying lies, bear bore borne bearing bears,"
    "wake woke woken waking wakes, light lit lit lighting lights",
) | _table(
    "ADJ",
    "little smaller smallest, far farther farthest, badly worse worst, many more most, much more most, ill, wrong,"
    "well better best",
)
LEMMAS = _table("ADJ", "better good, best good, worse bad, worst bad") | _table("NOUN", "leaves leaf, data data")

# The commonest words whose WordNet antonym belongs to a minor sense, is no opposite, or is not what people say.
ANTONYMS = (
    _table(
        "ADJ",
        "big small, little big, right wrong, loud quiet, bright dim, open closed, old new, loose tight, free, out, go,"
        "just, even, odd, used, whole, human, turned, round, live, sound, written, spoken, following, leading, due,"
        "common uncommon, individual, cut, straight crooked, running, sad happy, potential, actual, local, national,"
        "international, opening, closing, dull, material, bound, opposite, critical, hearing, basic, nuclear, dying,"
        "induced, spontaneous, saved, lost, emotional, applied, pointed, pointless, color, separate, seated, delicate,"
        "subsequent, tough, tender, worn, bloody, piano, bowed, ultimate, adopted, faced, hungry full, gross,"
        "breathing, breathless, distributed, concentrated, uniform, confident unsure, preserved, suppressed, premature,"
        "confined, landed, retarded, compound, steep, strange, serious, covered, solid, ill well, thin thick, home,"
        "sick healthy, healthy unhealthy, quick slow, huge tiny, tiny huge, excited, born, own, native, fancy plain,"
        "natural unnatural, light, hard, kind unkind, like, unlike, patient impatient, left, found, won, wanted",
    )
    | _table(
        "ADV",
        "well badly, badly well, fast slowly, there, here, left, small, piano, pro, con, never always, always never,"
        "hopefully, literally, naturally, typically, specifically, sadly, finely, actively, usually rarely,"
        "frequently rarely, seldom often, loudly quietly, quietly loudly, carefully carelessly, carelessly carefully,"
        "correctly incorrectly, incorrectly correctly, poorly well, ill",
    )
    | _table("VERB", "start stop, stop start, add remove, remove add")
)
