import hashlib
import json
import os
import pickle
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvert
from obvert.decoding import open_text
from obvert.engine.parsers import open_parser
from obvert.engine.parsers.conllu import ConlluParser
from obvert.engine.parsers.conllu_format import write_text
from tests.formats.support import saved
from tests.integrations import tiny_stanza
from tests.integrations.tiny_stanza import TEXTS


def trees(parser, texts):
    return [write_text(1, text, sentences) for text, sentences in zip(texts, parser.parse(texts), strict=True)]


@pytest.fixture(scope="module")
def gold(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("gold") / "gold.conllu", tiny_stanza.treebank())


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # threads only slow models of this size down
    yield tiny_stanza.train(tmp_path_factory.mktemp("stanza"))
    torch.set_num_threads(threads)


def test_parse_prints_offsets_and_spacing(cli):
    import conllu

    (sentence,) = conllu.parse(cli("parse", "It  isn't hot.").stdout)
    assert [word["form"] for word in sentence] == ["It", "is", "n't", "hot", "."]
    assert sentence[1]["misc"] == {"SpaceAfter": "No", "start_char": "4", "end_char": "6"}
    assert sentence.to_tree().token["form"] == "hot"


def test_printed_trees_give_the_same_outputs(cli, tmp_path):
    lines = "The fan isn't running. The pump is not on.\n\n  X can not be 5\nX cannot be 5\n#1\tis\u200b first\n"
    printed = saved(tmp_path / "trees.conllu", cli("parse", input=lines).stdout)
    assert cli("parse", "--parser", printed, input=lines).stdout == printed.read_text()
    assert cli("flip", "--json", "--parser", printed, input=lines).stdout == cli("flip", "--json", input=lines).stdout


PIECES = ["It", "do", "n't", "is", "not", "hot", ".", "Go", "_", "#", "|", "\\s", "é", " ", " ", "\n", "\t", "\u200b"]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join), max_size=4))
def test_any_text_survives_the_round_trip(tmp_path_factory, texts):
    texts = ["Hi.", *texts]
    printed = trees(open_parser(), texts)
    assert trees(ConlluParser(saved(tmp_path_factory.getbasetemp() / "any.conllu", "".join(printed))), texts) == printed


def test_a_text_is_found_whatever_its_spacing_or_sentences(gold):
    parser = pickle.loads(pickle.dumps(open_parser(gold)))
    spaced, double, unknown = parser.parse(["The  fan\nstops .", f"{TEXTS[8]} {TEXTS[0]}", "The fan stops. Why?"])
    assert [(word.start, word.end) for word in spaced[0].words] == [(0, 3), (5, 8), (9, 14), (15, 16)]
    assert list(map(str, double)) == [TEXTS[8], TEXTS[0]]
    assert unknown == []
    assert obvert.load("negation", parser=gold).flip("It is new.").declined == "the text is not in the CoNLL-U file"


def test_the_second_step_of_a_sequence_is_parsed_though_the_file_lacks_it(gold):
    rules = obvert.loads("import negation\nimport antonym\nstrategy main = then(antonym, negation)\n", parser=gold)
    assert "The fan is not cold." in [output.text for output in rules.flip("The fan is hot.", keeping=True).outputs]


def test_a_contraction_that_its_words_do_not_spell_is_still_cut(gold):
    ((sentence,),) = open_parser(gold).parse(["The fan won't start."])
    assert [(word.form, word.lemma) for word in sentence.words[2:4]] == [("wo", "will"), ("n't", "not")]


def test_every_treebank_sentence_is_found(shared_data):
    path = next((shared_data / "ewt").glob("*dev*"))
    with open_text(path) as lines:
        texts = [line[9:-1] for line in lines if line.startswith("# text = ")]
    assert [" ".join(map(str, sentences)) for sentences in open_parser(path).parse(texts)] == texts


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tdet\t", " det ", "line 2: a CoNLL-U line has 10 columns"),
        ("2\tpump", "7\tpump", "line 3: expected word 2"),
        ("\t2\tdet", "\t_\tdet", "line 2: rules need"),
        ("\t4\tnsubj", "\t1\tnsubj", "line 2: this sentence is not one whole tree"),
        ("\t4\tnsubj", "\t9\tnsubj", "line 2: this sentence is not one whole tree"),
    ],
)
def test_a_broken_file_names_its_line(cli, tmp_path, old, new, message):
    result = cli("parse", "Hi", "--parser", saved(tmp_path / "a.conllu", tiny_stanza.treebank().replace(old, new, 1)))
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_a_source_that_is_not_one_is_explained(cli, tmp_path):
    assert "There is no parser 'spacy'" in cli("parse", "Hi", "--parser", "spacy").stderr
    assert "no Stanza model for tokenize, pos" in cli("parse", "Hi", "--parser", tmp_path).stderr


def test_all_three_sources_give_the_same_outputs(gold, models):
    assert trees(open_parser(models), TEXTS) == trees(open_parser(gold), TEXTS)
    for pack in ("negation", "antonym"):
        embedded, conllu, stanza = (
            list(pickle.loads(pickle.dumps(obvert.load(pack, parser=source))).flip_many(TEXTS))
            for source in ("embedded", gold, models)
        )
        assert embedded == conllu == stanza
        assert any(result.outputs for result in stanza)


def test_stanza_keeps_texts_apart_and_every_word_in_place(models):
    long_token = "http://example.com/" + "a" * 1100
    texts = ["The fan stops", "", "The oven stops.\n\nThe fan won't start.", f"{long_token} is hot.", " \n"]
    parses = open_parser(models).parse(texts)
    assert [len(sentences) for sentences in parses[:3]] == [1, 0, 2]
    for text, sentences in zip(texts, parses, strict=True):
        words = [word for sentence in sentences for word in sentence.words]
        assert "".join(text[word.start : word.end] for word in words).replace(" ", "") == "".join(text.split())
        assert all(word.form == text[word.start : word.end] for word in words)


def test_pretrained_models_are_downloaded_once(models, tmp_path):
    """The tiny models stand in for the pretrained ones, on a server of the test's own."""
    from stanza import __resources_version__

    site, index = tmp_path / "site", {"lang_name": "English", "packages": {"default": {}}}
    for model in models.glob("*/*.pt"):
        (site / model.parent.name).mkdir(parents=True)
        shutil.copy(model, site / model.parent.name / "tiny.pt")
        index[model.parent.name] = {"tiny": {"md5": hashlib.md5(model.read_bytes()).hexdigest()}}
        index["packages"]["default"][model.parent.name] = "tiny"
    saved(site / f"resources_{__resources_version__}.json", json.dumps({"en": index}))
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site))
    address = f"http://127.0.0.1:{server.server_port}"
    environment = os.environ | {
        "STANZA_RESOURCES_URL": address, "STANZA_MODEL_URL": address + "/{filename}", "no_proxy": "127.0.0.1",
        "STANZA_RESOURCES_DIR": str(tmp_path / "cache"), "OMP_NUM_THREADS": "1",
    }  # fmt: skip

    def flip(**changes):
        command = [sys.executable, "-m", "obvert", "flip", "The fan won't start.", "--parser", "stanza"]
        done = subprocess.run(command, env=environment | changes, capture_output=True, text=True)
        return done.stdout or done.stderr

    threading.Thread(target=server.serve_forever).start()
    try:
        assert flip() == "The fan will start.\n"
    finally:
        server.shutdown()
        server.server_close()
    assert flip() == "The fan will start.\n"
    assert "could not be downloaded" in flip(STANZA_RESOURCES_DIR=str(tmp_path / "empty"))
    assert trees(open_parser(tmp_path / "cache"), TEXTS) == trees(open_parser(models), TEXTS)
