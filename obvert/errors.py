"""The one family of errors that Obvert raises on purpose. Each message is a sentence for the user."""

from collections.abc import Iterator
from contextlib import contextmanager


class ObvertError(Exception):
    """Something that the user can put right."""


class DataError(ObvertError):
    """A data file, label or text that can't be used."""


class MissingExtraError(ObvertError):
    """A feature needs libraries that aren't installed."""


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Wraps the imports of an optional feature, so that a missing library names its extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{feature} needs the extra '{extra}' ({error.name} is not installed). "
            f'In a clone of Obvert, run: pip install ".[{extra}]"'
        ) from error
