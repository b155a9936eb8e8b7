"""Runs a command, and measures it. Linux and macOS only."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple


class Finished(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str
    errors: str


def run_measured(command: list[str], given: str = "") -> Finished:
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        stdin.write(given.encode())
        stdin.seek(0)
        began = time.perf_counter()
        process = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        stdout.seek(0)
        stderr.seek(0)
        output, errors = stdout.read().decode(), stderr.read().decode()
    if process.returncode:
        raise SystemExit(f"This failed: {' '.join(command)}\n{errors}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Finished(seconds, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6, output, errors)
