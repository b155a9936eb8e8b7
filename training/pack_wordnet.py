"""Packs the WordNet files that NLTK reads. Usage: python -m training.pack_wordnet /usr/share/wordnet"""

import io
import sys
import tarfile
from pathlib import Path

from obvert.engine.lexicon.wordnet import ARCHIVE

_NOUNS = (
    "Tops act animal artifact attribute body cognition communication event feeling food group location motive object "
    "person phenomenon plant possession process quantity relation shape state substance time"
)
_VERBS = (
    "body change cognition communication competition consumption contact creation emotion motion perception "
    "possession social stative weather"
)


def lexnames() -> bytes:
    """The list in lexnames(5WN). Debian's wordnet-base leaves this file out."""
    names = [
        "adj.all", "adj.pert", "adv.all", *(f"noun.{name}" for name in _NOUNS.split()),
        *(f"verb.{name}" for name in _VERBS.split()), "adj.ppl",
    ]  # fmt: skip
    category = {"noun": 1, "verb": 2, "adj": 3, "adv": 4}
    return "".join(f"{i:02}\t{name}\t{category[name.split('.')[0]]}\n" for i, name in enumerate(names)).encode()


def pack(folder: Path) -> None:
    parts = ("adj", "adv", "noun", "verb")
    names = ["cntlist.rev", *(name for part in parts for name in (f"data.{part}", f"index.{part}", f"{part}.exc"))]
    files = {name: (folder / name).read_bytes() for name in names} | {"lexnames": lexnames()}
    with tarfile.open(ARCHIVE, "w:xz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


if __name__ == "__main__":
    pack(Path(sys.argv[1]))
