"""Rebuilds the embedded parser.

Usage: python -m training.train_parser EWT_FOLDER CORPUS_FOLDER WORK_FOLDER
The work folder keeps the teacher and the student, so a second run only exports.
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

import torch
from tokenizers import Tokenizer

from obvert.engine.parsers.atoms import AtomEncoder
from obvert.engine.parsers.embedded import MODEL
from training.parser import silver
from training.parser.export import export
from training.parser.fitting import Batcher, fit
from training.parser.network import PRETRAINED, Network, pretrained
from training.parser.templates import Templates
from training.parser.treebank import Tree, read_trees, roughen

EPOCHS = 10
STUDENT_LAYERS = (0, 1, 3, 5)
SILVER_PER_CORPUS = 45_000
TEMPLATES_PER_EPOCH = 2_500


def main(treebank: Path, corpora: Path, work: Path) -> None:
    torch.manual_seed(0)
    random.seed(0)
    rng = random.Random(0)
    train, dev = (read_trees(treebank / f"en_ewt-ud-{split}.conllu.gz") for split in ("train", "dev"))
    tokenizer = Tokenizer.from_pretrained(PRETRAINED)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    batcher = Batcher(AtomEncoder(tokenizer), train)

    def learn(network: Network, name: str, trees_for: Callable[[int], list[Tree]], rate: float) -> Network:
        def epoch(number: int) -> list[torch.Tensor]:
            return batcher.batches([roughen(tree, rng) for tree in trees_for(number)], rng)

        if not (work / name).exists():
            fit(network, epoch, EPOCHS, batcher.batches(dev, rng), rate)
            torch.save(network.state_dict(), work / name)
        network.load_state_dict(torch.load(work / name))
        return network.eval()

    teacher = learn(pretrained(len(batcher.tags), len(batcher.relations)), "teacher.pt", lambda _: train, 3e-4)
    paths = sorted(corpora.glob("*.txt.xz"))
    templates = Templates(rng)

    def lessons(number: int) -> list[Tree]:
        return [*train, *labelled[number::EPOCHS], *(templates.tree() for _ in range(TEMPLATES_PER_EPOCH))]

    if not (work / "student.pt").exists():
        texts = [text for path in paths for text in silver.sample_sentences(path, SILVER_PER_CORPUS, rng)]
        labelled = list(silver.label(teacher, batcher, texts))
    student = learn(teacher.keeping_layers(STUDENT_LAYERS), "student.pt", lessons, 4e-4)
    rng.seed(1)
    calibration = [roughen(tree, rng) for tree in rng.sample(train, 500)] + [templates.tree() for _ in range(100)]
    export(student, batcher, tokenizer, batcher.batches(calibration, rng), MODEL)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
