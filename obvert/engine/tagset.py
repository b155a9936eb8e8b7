"""The tags, relations and features of Universal Dependencies v2 for English, against which rules are checked."""

from functools import lru_cache

UPOS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())
XPOS = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP "
    "VBZ WDT WP WP$ WRB ADD AFX GW HYPH NFP XX -LRB- -RRB- $ , . : '' ``".split()
)
RELATIONS = frozenset(
    "acl acl:relcl advcl advcl:relcl advmod amod appos aux aux:pass case cc cc:preconj ccomp clf compound "
    "compound:prt conj cop csubj csubj:outer csubj:pass dep det det:predet discourse dislocated expl fixed flat "
    "goeswith iobj list mark nmod nmod:desc nmod:npmod nmod:poss nmod:tmod nmod:unmarked nsubj nsubj:outer nsubj:pass "
    "nummod obj obl obl:agent obl:npmod obl:tmod obl:unmarked orphan parataxis punct reparandum root vocative "
    "xcomp".split()
)
FEATURES = {
    name: frozenset(values)
    for name, *values in map(
        str.split,
        (
            "Case Acc Gen Nom", "Definite Def Ind", "Degree Cmp Pos Sup", "Gender Fem Masc Neut", "Mood Imp Ind Sub",
            "Number Plur Ptan Sing", "NumType Card Frac Mult Ord", "Person 1 2 3", "Polarity Neg Pos", "Poss Yes",
            "PronType Art Dem Emp Ind Int Neg Prs Rcp Rel Tot", "Reflex Yes", "Tense Past Pres",
            "VerbForm Fin Ger Inf Part", "Voice Pass",
        ),
    )
}  # fmt: skip
OLD_RELATIONS = {
    "dobj": "obj", "nsubjpass": "nsubj:pass", "auxpass": "aux:pass", "prt": "compound:prt", "poss": "nmod:poss",
    "pobj": "obl", "prep": "case", "relcl": "acl:relcl", "acomp": "xcomp", "subj": "nsubj", "attr": "cop",
}  # fmt: skip


@lru_cache(maxsize=1_000)
def with_subtypes(relations: tuple[str, ...]) -> frozenset[str]:
    return frozenset(known for known in RELATIONS if known in relations or known.partition(":")[0] in relations)
