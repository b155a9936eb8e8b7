"""The shipped packs."""

from pathlib import Path

FOLDER = Path(__file__).parent


def pack_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.rules"))
