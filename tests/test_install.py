"""Installs Obvert as a user would, with uv, whose hard links NLTK refuses to open."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OFFLINE = """
import sys

def refuse_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit(f"used the network: {arguments}")

sys.addaudithook(refuse_network)
from obvert.cli import main
main()
"""


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_clean_install_runs_the_main_job_offline(source, tmp_path):
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"obvert @ git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy of the project is not a git repository")
    python = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    uv("venv", "--python", sys.executable, tmp_path / "env")
    uv("pip", "install", "--python", python, package)
    shutil.copy(ROOT / "examples" / "requirements.csv", tmp_path)

    def obvert(*arguments):
        return subprocess.run([python, "-I", "-c", OFFLINE, *arguments], cwd=tmp_path, capture_output=True, text=True)

    opposites = ["--opposite", "greater", "less", "--opposite", "equal", "different"]
    run = obvert("augment", "requirements.csv", "-r", "constraints", *opposites, "-o", "out.csv")
    assert run.returncode == 0, run.stderr
    with (tmp_path / "out.csv").open(encoding="utf-8") as file:
        assert ("The divisor must be zero.", "equal") in {(row["text"], row["label"]) for row in csv.DictReader(file)}
    assert obvert("flip", "-r", "naive-antonym", "X must be lower than 0").stdout == "X must be high than 0\n"
    run = obvert("eval", "requirements.csv", "-r", "constraints", *opposites)
    assert run.returncode == 1
    assert "extra 'eval'" in run.stderr
