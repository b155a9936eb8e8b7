"""Words, structure and guards: which words does a condition find?"""

import pytest

import obvert

TEXT = "The old man opened the front doors and Mary closed a window."
LISTS = """
words exits { door window }
words entries { "front doors" "old man" }
pattern has(head, child) { head -> child }
pattern acts(verb) {
  verb -nsubj-> []
  verb -obj-> [Number = Plur]
}
"""


def found(clauses, text=TEXT):
    reverser = obvert.loads(f'{LISTS}\nrule r {{\n match {clauses}\n rewrite replace x with exactly "@"\n}}')
    return [text[output.edits[0].start : output.edits[0].end] for output in reverser.flip(text).outputs]


@pytest.mark.parametrize(
    ("tests", "words"),
    [
        ("form = doors", ["doors"]),
        ("form = THE", ["The", "the"]),
        ("form = door", []),
        ("lemma = door", ["doors"]),
        ("lemma = open | close", ["opened", "closed"]),
        ("upos = PROPN", ["Mary"]),
        ("xpos = NNS", ["doors"]),
        ("Tense = Past", ["opened", "closed"]),
        ("relation = nsubj", ["man", "Mary"]),
        ("relation = obj, Number != Plur", ["window"]),
        ("upos = VERB and lemma != open", ["closed"]),
        ("form = /[A-Z].*/", ["The", "Mary"]),
        ("form = /m.*/i", ["man", "Mary"]),
        ("form = /oor/", []),
        ("lemma = /d.*r/ | man", ["man", "doors"]),
        ("xpos = /VB.*/", ["opened", "closed"]),
        ("upos = DET, form != /[Tt]he/", ["a"]),
        ("lemma in exits", ["doors", "window"]),
        ("relation = obj | nsubj, lemma not in exits", ["man", "Mary"]),
        ("phrase in entries", ["old man", "front doors"]),
        ("phrase in entries | exits", ["old man", "front doors", "window"]),
        ('phrase = "close a window"', ["closed a window"]),
        ("relation = obj, phrase not in entries", ["window"]),
    ],
)
def test_words(tests, words):
    assert found(f"x: [{tests}]") == words


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("x: root", ["opened"]),
        ("root -obj-> x: []", ["doors"]),
        ("root -nsubj|obj-> x: []", ["man", "doors"]),
        ("root -> x: [upos = VERB]", ["closed"]),
        ("root -conj-> [] -obj-> x: []", ["window"]),
        ("root -conj|obj+-> x: []", ["doors", "closed", "window"]),
        ("root -conj*-> x: []", ["opened", "closed"]),
        ("root -+-> x: [upos = DET]", ["The", "the", "a"]),
        ("[form = mary] <-nsubj- x: []", ["closed"]),
        ("[form = mary] <-obj- x: []", []),
        ("[form = a] <-+- x: []", ["opened", "closed", "window"]),
        ("x: [upos = DET] before root", ["The"]),
        ("x: [upos = DET] after root", ["the", "a"]),
        ("x: [] just before root", ["man"]),
        ("x: [] just after root", ["the"]),
        ("x: [] next to root", ["man", "the"]),
        ("x: [upos = VERB] is root", ["opened"]),
        ("v: root and x: another [upos = VERB]", ["closed"]),
        ("x: [relation = nsubj | obj] and exactly 0 x -> []", ["Mary"]),
        ("x: [relation = nsubj | obj] and at least 2 x -> []", ["man", "doors"]),
        ("x: [relation = nsubj | obj] and at most 1 x -> []", ["Mary", "window"]),
        ("x: [form = a] or root -obj-> x: []", ["doors", "a"]),
        ("x: [upos = VERB] and not (x is root or x -det-> [])", ["closed"]),
        ("v: [upos = VERB] -obj-> []\n match optional v -cc-> x: []", ["and"]),
        ("v: root -obj-> o: []\n match o -det-> x: []", ["the"]),
        ("leftmost x: [upos = DET]", ["The"]),
    ],
)
def test_structure(condition, words):
    assert found(condition) == words


def test_a_relation_includes_its_subtypes():
    assert found("root -nsubj-> x: []", "The door was opened.") == ["door"]
    assert found("root -nsubj:pass-> x: []", "The door opened.") == []


@pytest.mark.parametrize(
    ("guards", "words"),
    [
        ("require x -cc-> []", ["closed"]),
        ("unless x -cc-> []", ["opened"]),
        ("require acts(x)", ["opened"]),
        ("unless acts(x)", ["closed"]),
        ("require has(root, x)", ["closed"]),
        ("require has(x, root)", []),
        ("require x -obj-> o: [] and has(x, o) and o [Number = Sing]", ["closed"]),
        ("unless x is root\n or x -cc-> []", []),
    ],
)
def test_guards(guards, words):
    assert found(f"x: [upos = VERB]\n {guards}") == words


def test_a_guard_gives_its_reason():
    rules = 'rule r {\n unless root -obj-> [] because "it has an object"\n rewrite insert neg on root\n}'
    assert obvert.loads(rules).flip(TEXT).declined == "it has an object"


def test_patterns_that_double_at_each_level_are_searched_once(flip):
    levels = "".join(f"pattern p{n + 1}(w) {{ p{n}(w) and p{n}(w) }}\n" for n in range(40))
    rules = f"pattern p0(w) {{ w -nsubj-> [] }}\n{levels}rule r {{ require p40(root); rewrite insert neg on root }}"
    assert flip(rules, "It works.") == ["It does not work."]
