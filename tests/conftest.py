from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from obvert.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """One for all tests: Ray saves its access token there, and a process reads that only once."""
    return str(tmp_path_factory.mktemp("home"))


@pytest.fixture
def cli():
    def run(*arguments, input=None):
        return CliRunner().invoke(main, [str(argument) for argument in arguments], input=input, catch_exceptions=False)

    return run
