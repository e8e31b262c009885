"""One function over many items: in parallel, in order, with progress and in bounded memory."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import joblib
from threadpoolctl import ThreadpoolController

from .progress import progress

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_THREADS = 8
"""Each worker holds a decoded picture, so by default memory must not grow with the cores."""


def map_batches(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    description: str = "Working",
    *,
    batch_size: int = 8,
    unit: str = "picture",
) -> Iterator[Result]:
    """Yield ``function(item)`` for each of the `items`, in their order.

    The work runs in threads, unless a ``joblib.parallel_config`` block names another backend
    (such as a Dask cluster) or another ``n_jobs``. Only a few batches per worker are computed
    ahead of the caller. Work that lasts over a second shows a progress bar.

    Parameters
    ----------
    function : callable
    items : sequence
    description, unit : str
        What the progress bar says.
    batch_size : int
        The most items in one task. Use 1 if a single item takes long, or its result is large.

    Examples
    --------
    >>> list(map_batches(len, ["a", "bb", "ccc"]))
    [1, 2, 3]
    """
    chosen = joblib.parallel.get_active_backend()[1]
    workers = joblib.effective_n_jobs(chosen or min(joblib.cpu_count(), MAX_THREADS))
    size = max(1, min(batch_size, len(items) // workers))
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    if len(batches) < 2:
        with progress(description):
            alone = _run(function, items)
        yield from alone
        return
    # joblib never waits for a slow reader, so it is given the batches a few at a time.
    wave = 32 * workers
    parallel = joblib.Parallel(workers, prefer="threads", return_as="generator", batch_size=1)
    libraries = ThreadpoolController()
    with progress(description, len(items), unit) as bar, parallel:
        for start in range(0, len(batches), wave):
            tasks = [joblib.delayed(_run)(function, b) for b in batches[start : start + wave]]
            finished: list[Result] = []
            # The workers already fill the cores; more threads inside each would only queue.
            with libraries.limit(limits=1, user_api="blas"):
                for results in parallel(tasks):
                    finished += results
                    bar.update(len(results))
            yield from finished


def _run(function: Callable[[Any], Result], batch: Sequence[Any]) -> list[Result]:
    return [function(item) for item in batch]
