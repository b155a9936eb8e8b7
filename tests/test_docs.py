"""Runs the examples of each docs page in order, in a folder that holds a copy of examples/."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- (?P<note>[^\n]*) -->\n)?```(?P<kind>\w*)\n(?P<body>.*?)^```", re.MULTILINE | re.DOTALL)


def run_console(body):
    """Lines after a `$ ` command must appear in its output, whatever the spacing."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for step in re.split(r"^\$ ", body.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, *expected = step.splitlines()
        run = subprocess.run(command, shell=True, capture_output=True, text=True, env=environment)
        output = " ".join((run.stdout + run.stderr).split())
        assert run.returncode == 0 or "error" in step.lower(), f"{command}\n{output}"
        for line in expected:
            assert " ".join(line.split()) in output, f"{command}\n{run.stdout}{run.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch, cli, home):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", home)
    namespace = {"__name__": "docs"}
    for block in BLOCK.finditer(page.read_text("utf-8")):
        note, kind, body = block["note"] or "", block["kind"], block["body"]
        file = Path(note.removeprefix("file: ") if note.startswith("file: ") else "example.rules")
        if note.startswith("file: ") or kind == "rules":
            file.write_text(body, "utf-8")
        if note == "not run":
            continue
        if kind == "rules":
            result = cli("check", file)
            assert result.exit_code == 0, result.output
        elif kind == "python":
            exec(compile(body, str(page), "exec"), namespace)
        elif kind == "console":
            run_console(body)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?m)^    .*", "", BLOCK.sub("", page.read_text("utf-8")))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
