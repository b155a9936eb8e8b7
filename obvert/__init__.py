"""Obvert reverses the meaning of sentences by rule. Names load on first use, so `import obvert` is instant."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from obvert.engine.augmenter import augment
    from obvert.engine.results import Edit, Output, Result
    from obvert.engine.reverser import Reverser, load, loads
    from obvert.errors import DataError, ObvertError
    from obvert.grammar.faults import RulesError

__all__ = ["DataError", "Edit", "ObvertError", "Output", "Result", "Reverser", "RulesError", "augment", "load", "loads"]
_HOMES = {
    "engine.augmenter": ("augment",),
    "engine.results": ("Edit", "Output", "Result"),
    "engine.reverser": ("Reverser", "load", "loads"),
    "errors": ("DataError", "ObvertError"),
    "grammar.faults": ("RulesError",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"obvert.{module}"), name)
    raise AttributeError(f"module 'obvert' has no attribute '{name}'")
