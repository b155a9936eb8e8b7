"""On a real cluster of this machine's own, which listens on loopback and reports nothing."""

import json
import os
import signal

import joblib
import pytest
import ray

import obvert
from obvert.engine.parsers import open_parser
from obvert.integrations import ray as on_ray
from tests.formats.support import HEADER, OPPOSITE, delimited, saved

ON_OFF = [("on", "off")]
ROWS = [
    [number, f"Pump {number % 40} is {'not ' * (number % 3 == 0)}running.", "on" if number % 3 else "off"]
    for number in range(60)
]


@pytest.fixture(scope="module", autouse=True)
def cluster(home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", home)
        patch.setattr(on_ray, "_TASK_ROWS", 10)  # so that these few rows make many tasks, in several rounds
        patch.setattr(on_ray, "_TASKS_PER_CPU", 2)
        with on_ray.cluster("local"):
            yield


@pytest.fixture
def data(tmp_path):
    return saved(tmp_path / "in.csv", delimited([HEADER, *ROWS]))


def test_the_cluster_keeps_to_this_machine():
    @ray.remote
    def reports_usage():
        from ray._common.usage.usage_lib import usage_stats_enabled

        return usage_stats_enabled()

    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    assert ray.get(reports_usage.remote()) is False
    assert "dashboard" not in ray._private.worker._global_node.all_processes  # it would ask for cloud metadata


def test_the_command_gives_the_same_bytes_and_summary(cli, data):
    here, there = cli("augment", data, *OPPOSITE), cli("augment", data, *OPPOSITE, "--ray", "auto")
    assert there.stdout == here.stdout
    assert there.stderr.endswith(here.stderr)
    assert "already in the data" in here.stderr


def test_a_ray_dataset_gives_the_same_rows():
    given = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    rows = on_ray.augment_dataset(ray.data.from_items(given, override_num_blocks=7), "negation", ON_OFF).take_all()
    expected = obvert.augment([row[1] for row in ROWS], [row[2] for row in ROWS], "negation", ON_OFF)
    assert rows[:60] == [row | {"obvert_source": row["id"] + 1, "obvert_rule": ""} for row in given]
    assert [tuple(row.values()) for row in rows[60:]] == [
        (None, row.text, row.label, row.source + 1, row.rule) for row in expected
    ]


def test_a_killed_worker_loses_nothing(tmp_path):
    class DiesOnce:
        def parse(self, texts):
            if not (tmp_path / "died").exists():
                (tmp_path / "died").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return open_parser().parse(texts)

    rows = [(text, label) for _, text, label in ROWS]
    results = list(on_ray.flip_rows(obvert.load(parser=DiesOnce(), opposites=ON_OFF), rows))
    assert (tmp_path / "died").exists()
    assert results == list(obvert.load(opposites=ON_OFF).flip_rows(rows))


def test_a_killed_joblib_worker_is_one_sentence():
    with pytest.raises(obvert.ObvertError, match="failed on the Ray cluster"), on_ray.joblib_backend():
        jobs = (joblib.delayed(signal.raise_signal)(signal.SIGKILL) for _ in range(2))
        list(joblib.Parallel(return_as="generator_unordered")(jobs))


def test_eval_gives_the_same_scores(cli, data):
    arguments = ("eval", data, "-r", "negation", *OPPOSITE, "--repeats", "1", "--folds", "3", "--epochs", "3")
    here, there = (cli(*arguments, "--no-resume", "--json", *where) for where in (["--jobs", "1"], ["--ray", "auto"]))
    assert json.loads(there.stdout)["results"] == json.loads(here.stdout)["results"]
