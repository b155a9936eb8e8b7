import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import obvert
from obvert import antonyms
from obvert.antonyms.lexicon import wordnet_antonyms
from obvert.antonyms.quoting import LONGEST_QUOTE

REVIEWS = [
    "The plot was predictable, and the jokes were unfunny.",
    "Funny or unfunny, it is short.",
    "He is neither drunk nor sober.",
    "It was hot or cold, red or blue, French or English, bigger or smaller.",
    "A big and large house.",
    "The film is very overrated.",
    "It is totally overrated.",
    "An underrated gem.",
]
SWAP = "rule swap_root {\n  match word: root [upos = ADJ]\n  rewrite swap word with antonym\n}\n"


@pytest.fixture(scope="module")
def suggestions():
    return antonyms.suggest(antonyms.Corpus.from_texts(REVIEWS))


def test_the_shipped_model_works_on_a_few_sentences(suggestions):
    evidence = {frozenset((found.word, found.antonym)): found.evidence for found in suggestions}
    assert evidence[frozenset(("funny", "unfunny"))] == "Funny or unfunny, it is short."
    assert evidence[frozenset(("drunk", "sober"))] == "He is neither drunk nor sober."
    assert evidence[frozenset(("overrated", "underrated"))].startswith("(No sentence has both")


def test_suggestions_are_new_and_best_first(suggestions):
    scores, words = [found.score for found in suggestions], [found.word for found in suggestions]
    assert scores == sorted(scores, reverse=True)
    assert min(scores) >= 0.6
    assert len(words) == len(set(words))
    assert not any(map(wordnet_antonyms, words))
    assert not {"red", "blue", "french", "english", "bigger", "smaller"} & set(words)


def test_long_evidence_is_cut_around_the_pair_and_made_printable():
    text = "and so on " * 40 + "neither drunk\x1b nor sober " + "and so forth " * 30
    (found,) = antonyms.suggest(antonyms.Corpus.from_texts([text]), top=1)
    assert "neither drunk nor sober" in found.evidence
    assert len(found.evidence) < LONGEST_QUOTE + 30


def test_from_unswapped_words_to_a_pack_that_answers_more(cli, tmp_path):
    (tmp_path / "mine.rules").write_text(SWAP)
    (tmp_path / "data.csv").write_text(
        "Review\nThe film is overrated.\nThe tea is hot.\nAn unfunny man left.\nAn underrated gem.\n"
    )
    assert not obvert.load(tmp_path / "mine.rules").flip("The film is overrated.").outputs
    found = tmp_path / "found.rules"
    cli("antonyms", "suggest", tmp_path / "data.csv", "--text", "review", "-r", tmp_path / "mine.rules", "-o", found)
    assert cli("check", found).exit_code == 0
    (tmp_path / "mine.rules").write_text(f'import "found.rules"\n{SWAP}')
    better = obvert.load(tmp_path / "mine.rules")
    assert better.opposite_words == {"overrated", "underrated"}
    assert better.flip("The film is overrated.").outputs[0].text == "The film is underrated."


def test_a_word_that_the_rules_rule_out_is_not_suggested():
    corpus = antonyms.Corpus.from_texts(["The film is unfunny.", "Funny or unfunny, who cares?"])
    assert "unfunny" in antonyms.as_block(antonyms.suggest(corpus, rules=obvert.loads(SWAP)))
    assert "unfunny" not in antonyms.as_block(
        antonyms.suggest(corpus, rules=obvert.loads("antonyms { unfunny -> none }\n" + SWAP))
    )


def test_a_file_that_may_hold_edits_is_kept(cli, tmp_path):
    (tmp_path / "found.rules").write_text("# pruned")
    arguments = ("antonyms", "suggest", "-", "-o", tmp_path / "found.rules")
    assert "--force" in cli(*arguments, input=REVIEWS[1]).stderr
    assert (tmp_path / "found.rules").read_text() == "# pruned"
    assert cli(*arguments, "--force", input=REVIEWS[1]).exit_code == 0
    assert "unfunny" in (tmp_path / "found.rules").read_text()


def test_nothing_to_suggest_is_still_a_valid_block(cli, tmp_path):
    result = cli("antonyms", "suggest", "-", "-o", tmp_path / "none.rules", input="It is hot.")
    assert "Nothing to suggest" in result.stderr
    assert cli("check", tmp_path / "none.rules").exit_code == 0
    assert "no words" in cli("antonyms", "suggest", "-", input="...").stderr


@settings(max_examples=25)
@given(st.text(), st.sampled_from(["so-so", "naïve", "turn on", "match", "antonyms", "none"]))
def test_evidence_stays_a_comment(evidence, word):
    block = antonyms.as_block([antonyms.Suggestion(word, "other", 0.9, 1, f"{evidence}\n a <-> b }}")])
    rules = obvert.loads(block + SWAP)
    assert rules.antonyms("other", "ADJ") == (word,)
    assert "a" not in rules.opposite_words
