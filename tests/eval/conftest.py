import csv
from itertools import product

import pytest

from obvert.eval import downloads


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Keeps saved runs and downloads out of the real cache."""
    monkeypatch.setattr(downloads.platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def reports():
    """Texts and labels in which half of the rows are the exact negation of another."""
    things = ["boiler", "printer", "pump", "heater", "router", "kettle", "fridge", "camera", "radio", "alarm"]
    rows = []
    for thing, state in product(things, ["working", "ready", "running"]):
        rows += [(f"The {thing} is {state}.", "fine"), (f"The {thing} is not {state}.", "broken")]
    return [text for text, _ in rows], [label for _, label in rows]


@pytest.fixture
def reports_file(tmp_path, reports):
    with (path := tmp_path / "reports.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *zip(*reports, strict=True)])
    return path
