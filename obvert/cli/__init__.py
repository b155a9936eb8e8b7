"""The command line. A command's module imports heavy libraries only when the command runs."""

import gc
from importlib import import_module
from typing import Any

import click

from obvert.errors import ObvertError

_COMMANDS = ("flip", "augment", "check", "explain", "parse", "new", "packs", "eval", "reproduce", "antonyms")


class _Obvert(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"obvert.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ObvertError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly on a closed pipe
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from error


@click.group(cls=_Obvert, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="obvert")
def main() -> None:
    """Reverse sentences by rule, give them the opposite label, and measure whether it helped."""
    gc.set_threshold(50_000)  # trees are many small objects, and the default spends a tenth of a run rescanning them
