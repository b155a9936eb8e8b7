from pathlib import Path

import pytest

import obvert
from obvert.engine.examples import check
from obvert.engine.parsers import open_parser


@pytest.fixture
def flip():
    def run(rules, text, label=None, keeping=False):
        return [output.text for output in obvert.loads(rules).flip(text, label, keeping=keeping).outputs]

    return run


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in the current folder, which is a temporary one."""
    monkeypatch.chdir(tmp_path)

    def run(name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return Path(name)

    return run


@pytest.fixture
def faults(write):
    return lambda rules: list(check(write("test.rules", rules), open_parser()).program.faults)
