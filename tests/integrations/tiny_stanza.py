"""A treebank of twenty sentences, and Stanza's five models trained on it."""

import json
import logging

CONTRACTIONS = {"isn't": ("is", "n't"), "won't": ("will", "not")}
WORDS = {
    "The": "the DET DT Definite=Def|PronType=Art",
    "is": "be AUX VBZ Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    "will": "will AUX MD VerbForm=Fin",
    "not": "not PART RB Polarity=Neg",
    "n't": "not PART RB Polarity=Neg",
    "hot": "hot ADJ JJ Degree=Pos",
    "start": "start VERB VB VerbForm=Inf",
    "stops": "stop VERB VBZ Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    ".": ". PUNCT . _",
}
PREDICATES = {
    "is hot": "cop root",
    "is not hot": "cop advmod root",
    "isn't hot": "cop advmod root",
    "won't start": "aux advmod root",
    "stops": "root",
}
NOUNS = ("pump", "fan", "oven", "boiler")
TEXTS = [f"The {noun} {predicate}." for noun in NOUNS for predicate in PREDICATES]


def treebank():
    lines = []
    for noun in NOUNS:
        for predicate, relations in PREDICATES.items():
            relations = ["det", "nsubj", *relations.split(), "punct"]
            root, number = len(relations) - 1, 0
            lines.append(f"# text = The {noun} {predicate}.")
            for token in ["The", noun, *predicate.split(), "."]:
                if token in CONTRACTIONS:
                    lines.append("\t".join([f"{number + 1}-{number + 2}", token, *"_" * 8]))
                for form in CONTRACTIONS.get(token, [token]):
                    number += 1
                    analysis = WORDS.get(form, f"{form} NOUN NN Number=Sing").split()
                    head = {1: 2, root: 0}.get(number, root)
                    misc = "SpaceAfter=No" if number == root else "_"
                    lines.append("\t".join(map(str, [number, form, *analysis, head, relations[number - 1], "_", misc])))
            lines.append("")
    return "\n".join(lines) + "\n"


def train(folder):
    """Returns a folder of models, laid out as Stanza's training scripts leave them."""
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer

    def token_labels(token):
        if token.endswith("."):
            return token_labels(token[:-1]) + "2"
        return "0" * (len(token) - 1) + ("3" if token in CONTRACTIONS else "1")

    paragraphs = [" ".join(TEXTS[first : first + 2]) for first in range(0, len(TEXTS), 2)] + TEXTS
    files = {
        "gold.conllu": treebank(),
        "text.txt": "\n\n".join(paragraphs) + "\n\n",
        "labels.txt": "".join("0".join(map(token_labels, text.split())) + "\n\n" for text in paragraphs),
        "mwt.json": json.dumps([[[token, words], 4] for token, words in CONTRACTIONS.items()]),
    }
    for name, content in files.items():
        (folder / name).write_text(content)
    gold, text, labels, mwt = (folder / name for name in files)
    data = f"--train_file {gold} --eval_file {gold} --output_file {folder / 'predicted.conllu'}"
    small = (
        f"{data} --no_pretrain --no_char --word_cutoff 0 --optim adam --no_second_optim --lr 0.01 --max_steps 60 "
        "--eval_interval 30 --hidden_dim 24 --deep_biaff_hidden_dim 24 --word_emb_dim 16 --tag_emb_dim 8 "
        "--num_layers 1 --dropout 0 --word_dropout 0 --augment_nopunct 0"
    )
    recipes = {
        "tokenize": (
            tokenizer,
            f"--txt_file {text} --label_file {labels} --dev_txt_file {text} --dev_label_file {labels} "
            f"--mwt_json_file {mwt} --steps 150 --eval_steps 150 --lr0 0.02 --hidden_dim 16 --emb_dim 16 "
            "--max_seqlen 60 --batch_size 16 --dropout 0 --unit_dropout 0 --feat_dropout 0 --split_mwt_prob 0",
        ),
        "mwt": (mwt_expander, f"{data} --gold_file {gold} --dict_only"),
        "lemma": (lemmatizer, f"{data} --dict_only"),
        "pos": (tagger, f"{small} --composite_deep_biaff_hidden_dim 16"),
        "depparse": (parser, f"{small} --no_checkpoint"),
    }
    log = logging.getLogger("stanza")
    log.disabled, level = True, log.level
    try:
        for name, (module, arguments) in recipes.items():
            arguments += "" if module is lemmatizer else " --lang en"
            module.main(
                [*arguments.split(), "--shorthand", "en_tiny", "--cpu", "--save_dir", f"{folder}/models/{name}"]
            )
    finally:
        log.disabled = False
        log.setLevel(level)
    return folder / "models"
