"""Learns the antonyms that WordNet lacks. Only `train` needs scikit-learn."""

from obvert.antonyms.block import Suggestion, as_block
from obvert.antonyms.corpus import Corpus, open_corpus
from obvert.antonyms.model import load_model, save_model
from obvert.antonyms.pair_file import as_table, read_pairs
from obvert.antonyms.scoring import score
from obvert.antonyms.suggesting import suggest
from obvert.antonyms.training import train

__all__ = [
    "Corpus", "Suggestion", "as_block", "as_table", "load_model", "open_corpus", "read_pairs", "save_model", "score",
    "suggest", "train",
]  # fmt: skip
