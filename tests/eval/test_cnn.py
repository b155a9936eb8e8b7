"""The fast network against the plain one, and the CNN as a classifier."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from obvert.errors import DataError
from obvert.eval import Cnn
from obvert.eval.cnn import layout, model
from obvert.eval.cnn.fast import FastNetwork, on_one_core
from obvert.eval.cnn.plain import PlainNetwork
from obvert.eval.model import Task
from obvert.eval.progress import silent


@pytest.fixture(autouse=True)
def _one_core():
    with on_one_core():
        yield


def networks(words, random, frozen=False, dimensions=50):
    vectors = random.normal(0, 0.5, (words + 1, dimensions)).astype(np.float32)
    vectors[layout.PADDING] = 0
    weights = layout.starting_weights(vectors, 3, random)
    return FastNetwork(weights, frozen=frozen), PlainNetwork(weights, frozen=frozen)


def random_texts(lengths, words, random):
    # 0 stands for an unknown word, which can be anywhere in a text.
    return [layout.padded(random.integers(0, words + 1, length)) for length in lengths]


def assert_same_gradients(fast, plain):
    def close(ours, theirs):
        np.testing.assert_allclose(ours, theirs.grad.numpy(), rtol=1e-4, atol=1e-6)

    for width, layer in zip(layout.WIDTHS, plain.convolutions, strict=True):
        own = layout.filters_of_width(width)
        close(fast.gradients.filters[own, :width].transpose(0, 2, 1), layer.weight)
        close(fast.gradients.filter_biases[own], layer.bias)
        assert not fast.gradients.filters[own, width:].any()
    close(fast.gradients.output, plain.output.weight)
    close(fast.gradients.output_biases, plain.output.bias)
    if plain.vectors.weight.requires_grad:
        close(fast.gradients.vectors, plain.vectors.weight)


def check_one_step(lengths, words, seed, frozen=False, dimensions=50):
    random = np.random.default_rng(seed)
    fast, plain = networks(words, random, frozen, dimensions)
    texts = random_texts(lengths, words, random)
    np.testing.assert_allclose(fast.logits(texts), plain.logits(texts), atol=1e-5)
    batch = texts, random.integers(3, size=len(texts)), layout.dropout_factors(len(texts), random)
    fast.learn(*batch)
    plain.learn(*batch)
    assert_same_gradients(fast, plain)


@settings(max_examples=30)
@given(
    lengths=st.lists(st.integers(0, 25), min_size=1, max_size=12),
    words=st.integers(1, 300),
    frozen=st.booleans(),
    dimensions=st.sampled_from([1, 16, 50]),
)
def test_outputs_and_gradients_are_those_of_conv1d(lengths, words, frozen, dimensions):
    check_one_step(lengths, words, 0, frozen, dimensions)


@pytest.mark.parametrize("lengths", [[2000, 3, 0, 40], [60] * 64], ids=["one long text", "several groups"])
@pytest.mark.parametrize("words", [500, 70_000])
def test_long_texts_and_large_vocabularies(lengths, words):
    check_one_step(lengths, words, 1)


@pytest.mark.parametrize("frozen", [False, True])
def test_training_ends_at_the_same_network(frozen):
    random = np.random.default_rng(2)
    fast, plain = networks(400, random, frozen)
    before = fast.weights.vectors.copy()
    texts, classes = random_texts(random.integers(1, 9, 100), 400, random), random.integers(3, size=100)
    for network in (fast, plain):
        layout.train(network, texts, classes, 3, np.random.default_rng(3))
    np.testing.assert_allclose(fast.logits(texts), plain.logits(texts), atol=1e-3)
    np.testing.assert_allclose(fast.weights.vectors, plain.vectors.weight.detach().numpy(), atol=1e-4)
    assert np.array_equal(fast.weights.vectors, before) == frozen
    assert not fast.weights.vectors[layout.PADDING].any()


def test_a_text_scores_the_same_in_any_batch():
    random = np.random.default_rng(4)
    texts = random_texts([2, 30], 50, random)
    for network in networks(50, random):
        np.testing.assert_allclose(network.logits(texts)[0], network.logits(texts[:1])[0], atol=1e-5)


def test_dropout_drops_a_quarter_and_keeps_the_mean():
    factors = layout.dropout_factors(500, np.random.default_rng(0))
    assert (factors == 0).mean() == pytest.approx(0.25, abs=0.01)
    assert factors.mean() == pytest.approx(1, abs=0.01)


TASK = Task(["it is good", "it is bad"] * 8, np.array([0, 1] * 8), 2, ["it is fine", "it is poor", "it is good"], 0)


def predictions(cnn):
    return cnn.learner(TASK.texts + TASK.test_texts, silent).predict(TASK).tolist()


@pytest.mark.parametrize("frozen", [False, True])
def test_pretrained_vectors_carry_over_to_words_seen_only_in_the_test(tmp_path, frozen):
    (path := tmp_path / "vectors.txt").write_text("good 1 0\nfine 0.9 0.1\nbad 0 1\npoor 0.1 0.9\n")
    assert predictions(Cnn(path, frozen, epochs=30, device="cpu")) == [0, 1, 0]


def test_the_form_that_a_gpu_runs_predicts_the_same(monkeypatch):
    on_cpu = predictions(Cnn(epochs=10, device="cpu"))
    monkeypatch.setattr(model, "_find_device", lambda _: "cpu:0")  # any name but "cpu" takes the GPU's path
    assert predictions(Cnn(epochs=10)) == on_cpu


def test_a_gpu_is_chosen_where_there_is_one(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert Cnn().learner([], silent).device == "cuda"
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(DataError, match="no 'cuda' device"):
        Cnn(device="cuda").learner([], silent)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_on_a_real_gpu():
    assert predictions(Cnn(epochs=10, device="cuda"))[2] == 0
