"""Several machines: the cluster flips, and this process judges duplicates in order, so the rows are one machine's."""

import logging
import os
import pickle
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import tee
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from obvert.engine.augmenter import Augmenter, Opposites, open_reverser
from obvert.engine.results import Result
from obvert.errors import DataError, ObvertError, needs_extra
from obvert.formats.batches import batched, unzipped
from obvert.formats.rows import Copy, RowMaker
from obvert.integrations import warn_of_conflicts

with needs_extra("ray", "Working on a cluster"):
    import pyarrow as pa
    import ray
    import ray.cloudpickle
    import ray.data

if TYPE_CHECKING:
    from obvert.engine.augmenter import Rules
    from obvert.engine.reverser import Reverser

_TASK_ROWS = 1024
_TASKS_PER_CPU = 16  # in each round; this process holds one round's rows at a time
_BLOCK_ROWS = 32_768


@contextmanager
def cluster(address: str = "auto") -> Iterator[None]:
    """Connects for the length of the block, unless Ray is connected already. "local" starts a private cluster."""
    with ExitStack() as stack:
        if not ray.is_initialized():
            log = logging.getLogger("ray.data")
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.ERROR)
            settings: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
            try:
                if address == "local":
                    _start_private(settings)
                else:
                    ray.init(address, **settings)
            except (ConnectionError, ValueError, RuntimeError, ImportError) as error:
                raise ObvertError(f"Can't use the Ray cluster at '{address}': {_last_line(error)}") from error
            stack.callback(ray.shutdown)
        yield


def _start_private(settings: dict[str, Any]) -> None:
    """A cluster that listens on loopback and contacts nobody.

    Even with the dashboard and usage reporting off, Ray starts a server whose one job is to ask the clouds' metadata
    services where it runs. No setting leaves that server out.
    """
    with (
        patch.dict(os.environ, RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        patch("ray._private.node.Node.start_api_server", lambda node, **_: setattr(node, "_webui_url", "")),
    ):
        ray.init("local", include_dashboard=False, **settings)


@contextmanager
def joblib_backend(address: str = "auto") -> Iterator[None]:
    """Sends each `joblib.Parallel` in the block to the cluster."""
    import joblib
    from ray.util.joblib.ray_backend import RayBackend

    backend = RayBackend()
    backend.supports_return_generator = True  # its pool calls back as each job ends, which is all that this takes
    with cluster(address), _plain_errors(), joblib.parallel_config(backend, n_jobs=-1):
        yield


def flip_rows(reverser: "Reverser", rows: Iterable[tuple[str, Any]], *, keeping: bool = False) -> Iterator[Result]:
    """`Reverser.flip_rows` on Ray Data."""
    shipped = ray.put(ray.cloudpickle.dumps(reverser))  # a parser of the caller's may be a notebook's class
    tasks = (pa.table({"rows": [pickle.dumps(task)]}) for task in batched(rows, _TASK_ROWS))
    for blocks in batched(tasks, _TASKS_PER_CPU * max(1, int(ray.cluster_resources().get("CPU", 1)))):
        with _plain_errors():
            flipped = _in_order(ray.data.from_arrow(blocks)).map_batches(
                _flip_task, batch_size=None, batch_format="pyarrow", fn_args=(shipped, keeping)
            )
            for batch in flipped.iter_batches(batch_size=None, batch_format="pyarrow"):
                for results in batch["results"].to_pylist():
                    yield from pickle.loads(results)


_unpickled = lru_cache(maxsize=2)(pickle.loads)


def _flip_task(batch: pa.Table, shipped: Any, keeping: bool) -> pa.Table:
    reverser = _unpickled(ray.get(shipped))
    tasks = map(pickle.loads, batch["rows"].to_pylist())
    return pa.table({"results": [pickle.dumps(list(reverser.flip_rows(task, keeping=keeping))) for task in tasks]})


def augment_dataset(
    dataset: "ray.data.Dataset", rules: "Rules" = "negation", opposites: Opposites = (), *, text: str = "text",
    label: str = "label", copy: Copy = (), new_only: bool = False, keeping: bool = True, parser: Any = "embedded",
    seed: int = 0,
) -> "ray.data.Dataset":  # fmt: skip
    """A materialised dataset: the rows, then the new ones."""
    from obvert.formats.parquet import as_table, marked, widened

    reverser = open_reverser(rules, opposites, parser, seed)
    dataset = _in_order(dataset).materialize()
    if not dataset.count():
        raise DataError("The dataset has no rows.")

    def tables() -> Iterable[pa.Table]:
        return dataset.iter_batches(batch_size=_BLOCK_ROWS, batch_format="pyarrow")

    given = pa.unify_schemas([table.schema.remove_metadata() for table in tables()], promote_options="permissive")
    maker = RowMaker(given.names, text, label, copy, "The dataset")
    schema = widened(given, maker.added)

    def cells(places: Iterable[int]) -> Iterator[dict[int, Any]]:
        for table in tables():
            columns = {at: table[given.names[at]].to_pylist() for at in places}
            yield from (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))

    def examples(rows: Iterable[dict[int, Any]]) -> tuple[Iterator[Any], Iterator[Any]]:
        return unzipped((row[maker.text_at], row[maker.label_at]) for row in rows)

    augmenter = Augmenter(reverser, *examples(cells([maker.text_at, maker.label_at])), keeping=keeping)
    blocks: list[Any] = []
    first = 1
    for table in () if new_only else tables():
        blocks.append(ray.put(marked(table.select(given.names), first, schema)))
        first += len(table)
    sources, ahead = tee(cells([maker.text_at, maker.label_at, *maker.copied]))
    flipped = enumerate(zip(augmenter.flip(*examples(ahead), flip_rows), sources, strict=True))
    rows = (maker.make(new, source) for index, (result, source) in flipped for new in augmenter.judge(index, result))
    blocks += (ray.put(as_table(group, schema)) for group in batched(rows, _BLOCK_ROWS))
    warn_of_conflicts(augmenter.summary)
    return _in_order(ray.data.from_arrow_refs(blocks or [ray.put(schema.empty_table())]))


def _in_order(dataset: "ray.data.Dataset") -> Any:
    dataset = ray.data.Dataset.copy(dataset)
    dataset.context.execution_options.preserve_order = True
    dataset.context.enable_progress_bars = False
    return dataset


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except ray.exceptions.RayError as error:
        raise ObvertError(f"The work failed on the Ray cluster: {_last_line(error)}") from error


def _last_line(error: Exception) -> str:
    return (str(getattr(error, "cause", None) or error).strip().splitlines() or [type(error).__name__])[-1]
