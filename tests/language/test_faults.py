"""Each kind of fault, at its exact place. In these rules, '‸' stands just before that place."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvert
from obvert.grammar.keywords import KEYWORDS

HEATING = (Path(__file__).parents[2] / "examples" / "heating.rules").read_text()
SOUND = "rule sound {\n  rewrite insert neg on root\n}\n"

IN_A_RULE = [
    ("match [‸lema = door]", "no attribute 'lema'", "'lemma'"),
    ("match [‸pos = NOUN]", "no attribute 'pos'", "'upos'"),
    ("match [upos = ‸ADJECTIVE]", "not a value of upos", "'ADJ'"),
    ("match [upos = ‸verb]", "not a value of upos", "'VERB'"),
    ("match [upos = ‸VBZ]", "not a value of upos", "xpos = VBZ"),
    ("match [Tense = ‸Present]", "not a value of Tense", "'Pres'"),
    ("match [xpos = ‸/V/]", "fits no value", "whole tag"),
    ("match [form = ‸/(/]", "regex can't be used", "backslash"),
    ('match [lemma = ‸"at least"]', "one word", "phrase ="),
    ("match [lemma = ‸'door']", "double quotes", '"door"'),
    ("match [lemma in ‸doors]", "no word list 'doors'", "words doors"),
    ("match root -obj|‸nsubjj-> []", "no relation 'nsubjj'", "'nsubj'"),
    ("match root -‸dobj-> []", "no relation 'dobj'", "'obj'"),
    ("match root -‸neg-> []", "v2 has no 'neg' arc", "-advmod-> [lemma = not | never]"),
    ("match verb: root\n  require ‸vreb -> []", "No word is named 'vreb'", "'verb'"),
    ("require root -> x: []\n  require ‸x -> []", "No word is named 'x'", "keeps its names"),
    ("require ‸root-obj-> []", "No word is named", "root -obj->"),
    ("match a: root -> ‸a: []", "already names a word", "another name"),
    ("require ‸negated(root)", "no pattern 'negated'", "pattern negated"),
    ("require exactly ‸two []", "whole number", "digits"),
    ("match every a: []\n  match ‸leftmost b: []", "already matches", "covers the rule"),
    ("match v: root\n  rewrite delete root\n  rewrite swap ‸v with antonym", "Two edits change the word", "Keep one"),
    ("match v: []\n  rewrite swap v with ‸antonyms", "No word is named", "'antonym'"),
    ("rewrite swap root with antonym from ‸heat", "no antonyms block", "antonyms heat"),
    ('rewrite insert ‸"" before root', "empty", "delete"),
    ("opposites a <-> b in ‸sound", "their own rule", "Move"),
    ('example ‸sound "a" => none', "its own rule", "move"),
    ("match v: ‸[upos = VERB", "'[' is never closed", "']'"),
    ("match v: ‸[upos = VERB -obj-> [lemma = door]", "'[' is never closed", "']'"),
    ("require ‸(root -> []\n  or root [upos = VERB]", "'(' is never closed", "')'"),
    ('unless root -> [] because ‸"oh', "quote is never closed", "Add"),
    ("example ‸“a” => none", "curly quotes", "straight"),
    ("example ‸'It works.' => none", "double quotes", "in place of"),
    ("match [upos ‸== VERB]", "no '=='", "single"),
    ("match [lemma = a ‸or b]", "inside brackets", "'|'"),
    ("match [lemma = a‸, b]", "another test", "'|'"),
    ("match [‸VERB]", "attribute and a value", "upos ="),
    ("match root ‸-obj> []", "not an arc", "-nsubj->"),
    ("match ‸not: [lemma = not]", "can't be a name", "another name"),
    ("match root -obj->‸", "ends too soon", "like this"),
    ("require root -> [] or‸", "ends too soon", "like this"),
    ("match root‸\u200b", "U+200B", "Delete"),
    ("‸// a note", "not a comment", "'#'"),
    ("‸requires root", "can't start with 'requires'", "'require'"),
    ("‸swap root with antonym", "can't start with 'swap'", "rewrite"),
    ("rewrite ‸swp root with antonym", "'swp' doesn't belong", "'swap'"),
    ("rewrite remove neg ‸on root", "'on' doesn't belong", "'from'"),
    ('example "a" ‸-> "b"', "'->' doesn't belong", "=>"),
]
IN_A_FILE = [
    ("import ‸negaton\nrule r { require negated(root); rewrite copy }", "no pack 'negaton'", "'negation'"),
    ('import ‸"lost.rules"\nstrategy main = lost_rule', "no file 'lost.rules'", "folder of this file"),
    ('import ‸"."', "no file", ""),
    ('import ‸"test.rules"', "cycle", "third file"),
    ('words w from ‸"lost.txt"', "no file 'lost.txt'", "folder of this file"),
    ("words ‸w without { a }", "no word list 'w'", "exists"),
    ('words w { a ‸" " }', "No word is empty", "between the quotes"),
    ("antonyms { up <-> ‸Up }", "its own antonym", "different"),
    ("antonyms {\n  up ‸<=> down\n}", "sign for opposites", "'<->'"),
    ("opposites ‸a <-> A", "its own opposite", "different"),
    ("opposites a <-> b\nopposites ‸a <-> c", "two opposites", "inside"),
    ("opposites ‸> <-> <", "doesn't belong", "quotes"),
    ("rule ‸r { match root }", "rewrites nothing", "rewrite"),
    ("rule ‸sound { rewrite copy }", "already defined at test.rules:1:6", "Rename"),
    ("rule r ‸{\n  rewrite copy\nrule s { rewrite copy }", "'{' is never closed", "after line 5"),
    ("words w ‸{ a b\nopposites a <-> b", "'{' is never closed", "after line 4"),
    ("antonyms ‸{\n  a <-> b\n", "'{' is never closed", "after line 5"),
    ("rule r‸\n  rewrite copy\n}\nstrategy main = r", "'{' is missing", "like this"),
    ("rule r { match v: root }\n  ‸rewrite delete v\n  rewrite copy\n}", "outside a rule", "too early"),
    ("‸rul r {\n  rewrite copy\n}\nstrategy main = r", "can't start with 'rul'", "'rule'"),
    ('rule r {\n  rewrite copy\n  example "a" => ;‸\n}', "ends too soon", "like this"),
    ('rule‸=r {\n  example "a" => "b"\n}', "'=' doesn't belong", "like this"),
    ("‸}", "'}' doesn't belong", "Remove"),
    ("pattern ‸p(w) {}", "empty", "condition"),
    ("pattern p(w) { ‸p(w) }", "calls itself", "-conj+->"),
    ("pattern ‸p(w, w) { w -> [] }", "name of its own", "root"),
    ("pattern p(a, b) { a -> b }\nrule r { require ‸p(root); rewrite copy }", "takes 2 words, not 1", "p(a, b)"),
    ("strategy main = first(‸sond)", "no rule or strategy 'sond'", "'sound'"),
    ("strategy main = ‸frist(sound)", "combined by 'frist'", "'first'"),
    ("strategy main = all‸(\n  sound,\n  sound", "'(' is never closed", "')'"),
    ("strategy s = all(sound, ‸s)", "includes itself", "once"),
    ("strategy main = sound\nstrategy ‸main = sound", "already defined", "Keep one"),
    ('example ‸sond "a" => none', "no rule or strategy", "'sound'"),
    ('example ‸"It works." => "It doesn\'t work."', "output is wrong", '"does not" in place of "doesn\'t"'),
    ('example ‸"It works." => none', "noisy", 'got: "It does not work."'),
    ('example ‸"It works." => "It does not work.", "It fails."', "output is missing", 'expected: "It fails."'),
    (
        'rule r {\n  match root -obj-> []\n  rewrite copy\n  example ‸"It works." => "It works."\n}',
        "output is missing",
        "line 5: 'works' has no obj child",
    ),
]
WARNINGS = [
    ("rule ‸idle { rewrite copy }\nstrategy main = sound", "never runs", "'main'"),
    ("opposites hot <-> cold\nrule r for ‸hott { rewrite copy }", "No opposite", "'hot'"),
    ("import negation\nwords ‸negator { nope }", "No rule uses the word list", "'negators'"),
    ("import negation\npattern ‸negatd(w) { w -> [] }", "No rule uses the pattern", "'negated'"),
    ("import negation\nwords negators without { ‸nevr }", "is not in", "'never'"),
    ("antonyms { ‸a <-> b }", "No rule uses these antonyms", "swap"),
    ('words w { a ‸"b c" }\nrule r { match [lemma in w]; rewrite copy }', "never matches", "phrase in w"),
    ("rule r { match [form = ‸don't]; rewrite copy }", "two words", "phrase ="),
    ("rule r { match [upos = ADJ, ‸upos = ADV]; rewrite copy }", "none fits", "A | B"),
    ("rule r keeps label { opposites ‸a <-> b; rewrite copy }", "uses no opposites", "Remove"),
    ("antonyms { a <-> b, ‸b -> none }\nrule r { rewrite swap root with antonym }", "no effect", "A -> B"),
]


def in_a_rule(clauses):
    return f"rule r {{\n  {clauses}\n  rewrite copy\n}}"


def marks(rules):
    lines = rules.split("\n")
    return [(number, line.index("‸") + 1) for number, line in enumerate(lines, 1) if "‸" in line]


@pytest.mark.parametrize(
    ("rules", "message", "advice", "severity"),
    [(in_a_rule(clauses), *rest, "error") for clauses, *rest in IN_A_RULE]
    + [(*case, "error") for case in IN_A_FILE]
    + [(*case, "warning") for case in WARNINGS],
)
def test_one_slip_gives_one_fault(faults, rules, message, advice, severity):
    found = faults(SOUND + rules.replace("‸", ""))
    assert [(fault.place.line, fault.place.column) for fault in found] == marks(SOUND + rules), found
    assert message in found[0].message
    assert advice in found[0].suggestion
    assert found[0].severity == severity


def test_all_faults_at_once_and_no_echoes(faults):
    rules = """
words doors { door }
pattern broken(w) {
  w -obj-> ‸[lemma in doors
}
rule uses_broken {
  unless broken(root)
  rewrite insert neg on root
  example "It works." => "It does not work."
}
rule two_slips {
  match verb: root -obj-> thing: ‸[upos = NOUN
  require thing [‸colour = red]
  unless verb -‸neg-> []
  rewrite delete ‸other
  example "It works." => "Never run."
}
rule failing ‸{
  rewrite insert neg on root
rule noisy {
  rewrite insert neg on root
  example "It works" ‸"It does not work"
  example ‸"It works." => none
}
strategy main = first(uses_broken, two_slips, failing, ‸nosiy)
"""
    assert [(fault.place.line, fault.place.column) for fault in faults(rules.replace("‸", ""))] == marks(rules)


def test_a_fault_shows_its_line_with_a_caret(faults):
    (fault,) = faults('rule r {\n\tmatch [form = "日本\x1b", lema = a]; rewrite copy }')
    assert str(fault).split("\n") == [
        "test.rules:2:23: error: A word has no attribute 'lema'.",
        '     match [form = "日本\ufffd", lema = a]; rewrite copy }',
        " " * 28 + "^^^^",
        "    Did you mean 'lemma'?",
    ]


def test_an_empty_file_is_not_passed_in_silence(faults):
    assert [fault.message for fault in faults("# nothing yet\n")] == ["This file is empty."]


PIECES = re.findall(r'"[^"]*"|\w+|\s+|.', HEATING)
NOISE = st.sampled_from([*sorted(KEYWORDS), *"{}[]()|,;:=#\"'/\\-*\n\0 ", "->", "<->", "=>", "<-", "", "root", "é"])


def assert_loads_or_has_placed_faults(source):
    try:
        result = obvert.loads(source).flip("The boiler works.")
    except obvert.RulesError as error:
        faults, lines = error.faults, re.split(r"\r\n?|\n", source)
    else:
        assert result.outputs or result.declined
        return
    assert faults
    for fault in faults:
        assert 1 <= fault.place.column <= len(lines[fault.place.line - 1]) + 1
        assert fault.suggestion
        assert "^" in str(fault)
        assert "Too many" not in fault.message


@given(st.lists(st.tuples(st.integers(0, len(PIECES) - 1), NOISE), min_size=1, max_size=6), st.integers(1, len(PIECES)))
def test_any_damaged_file_gives_faults_and_never_a_traceback(changes, length):
    pieces = list(PIECES)
    for place, noise in changes:
        pieces[place] = noise
    assert_loads_or_has_placed_faults("".join(pieces))
    assert_loads_or_has_placed_faults("".join(pieces[:length]))


@given(st.lists(NOISE, max_size=30).map(" ".join) | st.text(max_size=60))
def test_any_text_gives_faults_and_never_a_traceback(source):
    assert_loads_or_has_placed_faults(source)


def test_a_missing_import_does_not_hide_a_misspelt_name():
    with pytest.raises(obvert.RulesError) as raised:
        obvert.loads('import "lost.rules"\nrule deny { rewrite insert neg on root }\nstrategy main = first(denny)')
    assert [fault.place.line for fault in raised.value.faults] == [1, 3]
