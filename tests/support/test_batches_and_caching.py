import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps
from pathlib import Path

import joblib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import hogcourse
from hogcourse import HOGExtractor, HOGSettings, hog, make_classifier
from hogcourse._support import caching
from hogcourse._support.batches import map_batches
from hogcourse._support.caching import cached
from hogcourse._support.fingerprints import UnknownCodeError, fingerprint
from hogcourse.datasets.practice_flowers import practice_flowers
from hogcourse.plots.raster import colourise


@pytest.fixture
def results(tmp_path, monkeypatch):
    monkeypatch.setenv("HOGCOURSE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "results"


@pytest.fixture
def counted(results):
    calls = []

    @cached
    def read(path, times=1):
        calls.append(path)
        return path.read_text() * times

    return read, calls


@settings(max_examples=25)
@given(st.lists(st.integers(), max_size=60), st.integers(1, 9), st.integers(1, 3))
def test_batches_keep_every_result_in_order(items, size, workers):
    with joblib.parallel_config(n_jobs=workers):
        assert list(map_batches(str, items, batch_size=size)) == list(map(str, items))


def test_batches_do_not_run_far_ahead_of_the_reader():
    done = []
    with joblib.parallel_config(n_jobs=2):
        stream = map_batches(done.append, range(10_000), batch_size=2)
        next(stream)
        assert len(done) == 128
        stream.close()


def test_batches_use_as_many_workers_as_asked():
    with joblib.parallel_config(n_jobs=1):
        assert set(map_batches(lambda _: threading.get_ident(), range(40))) == {
            threading.get_ident()
        }
    three = threading.Barrier(3, timeout=30)
    with joblib.parallel_config(n_jobs=3):
        assert sorted(map_batches(lambda _: three.wait(), range(3))) == [0, 1, 2]


def test_an_error_in_a_batch_arrives_as_itself():
    with joblib.parallel_config(n_jobs=2), pytest.raises(ValueError, match="'x'"):
        list(map_batches(int, ["1", "2", "x", "4"]))


@pytest.mark.slow
def test_batches_run_on_a_dask_cluster():
    distributed = pytest.importorskip("dask.distributed", reason="needs the dask extra")
    flowers = practice_flowers(4)
    pictures, labels = flowers.take(np.arange(8))
    model = make_classifier("fisher").set_params(features__words=4)
    expected = model.fit(pictures, labels).predict_proba(pictures)
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        assert os.getpid() not in set(map_batches(lambda _: os.getpid(), range(40)))
        found = model.fit(pictures, labels).predict_proba(pictures)
    np.testing.assert_allclose(found, expected, atol=0.01)


def test_cache_follows_contents_and_settings_not_names_or_dates(counted, tmp_path):
    read, calls = counted
    first, second = tmp_path / "first", tmp_path / "second"
    first.write_text("a")
    second.write_text("a")
    assert [read(first), read(second), read(path=first, times=1)] == ["a"] * 3
    assert len(calls) == 1
    assert read(first, 2) == "aa"
    before = first.stat()
    first.write_text("b")
    os.utime(first, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert read(first) == "b"


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_entry_is_computed_again(counted, results, tmp_path, kept):
    read, calls = counted
    (tmp_path / "file").write_text("abc" * 99)
    read(tmp_path / "file")
    (entry,) = results.iterdir()
    entry.write_bytes(entry.read_bytes()[: int(kept * entry.stat().st_size)])
    assert read(tmp_path / "file") == read(tmp_path / "file") == "abc" * 99
    assert len(calls) == 2


def test_an_interrupted_write_leaves_nothing(results):
    class Interrupting:
        def __reduce__(self):
            raise KeyboardInterrupt

    @cached
    def half():
        return [np.zeros(1000), Interrupting()]

    with pytest.raises(KeyboardInterrupt):
        half()
    assert list(results.iterdir()) == []


def test_two_writers_at_once_leave_one_whole_entry(results):
    both = threading.Barrier(2, timeout=30)

    @cached
    def slow():
        both.wait()
        return np.arange(500_000)

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda _: slow(), range(2)))
    assert all(np.array_equal(answer, np.arange(500_000)) for answer in [*answers, slow()])
    assert len(list(results.iterdir())) == 1


def test_a_cache_that_cannot_be_written_costs_only_time(counted, results, tmp_path):
    results.parent.write_text("a file, where the folder should be")
    assert counted[0](results.parent).startswith("a file")


def test_fingerprints_tell_near_misses_apart():
    fitted = HOGExtractor()
    fitted.learnt_ = np.ones(2)
    values = [1, 1.0, True, "1", None, [1], [[1]], {"a": 1}, {"b": 1}, {1}, {2}]
    values += [HOGSettings(), HOGSettings(bins=8), np.sqrt, np.square, partial(np.sum, axis=0)]
    values += [np.zeros(4), np.zeros((2, 2)), np.zeros(4, int), np.eye(2000), np.eye(2000, k=1)]
    values += [HOGExtractor(), HOGExtractor(cell_size=8), fitted, make_classifier("article")]
    values += [make_classifier("article").set_params(features__colour__bins=8)]
    assert len({fingerprint(value) for value in values}) == len(values)


def test_zeros_inside_a_stored_table_are_noticed(results):
    @cached
    def table():
        return np.ones(100_000)

    table()
    (entry,) = results.iterdir()
    with entry.open("r+b") as file:
        file.seek(400_000)
        file.write(bytes(8192))
    assert table().all()


def mine(rows):
    return rows * FACTOR


class Mine(FunctionTransformer):
    pass


FACTOR = 1


@pytest.mark.parametrize(
    "code",
    [
        mine,
        lambda rows: rows,
        wraps(hog)(lambda rows: rows),
        partial(mine),
        np.vectorize(mine),
        Mine(),
        colourise,  # ours, but outside the key, so an edit would go unnoticed
        Mine().transform,
        {"deep": [make_pipeline(FunctionTransformer(mine))]},
    ],
)
def test_the_users_own_code_has_no_fingerprint(code):
    with pytest.raises(UnknownCodeError):
        fingerprint(code)


def test_a_call_with_the_users_own_code_is_always_computed(results, monkeypatch):
    @cached
    def apply(model):
        return model.transform(np.ones((1, 1)))

    assert apply(FunctionTransformer(mine)) == 1
    monkeypatch.setitem(globals(), "FACTOR", 3)
    assert apply(FunctionTransformer(mine)) == 3
    assert not results.exists()


def test_a_full_cache_drops_what_has_gone_unused_for_longest(results, monkeypatch):
    monkeypatch.setattr(caching, "MAX_BYTES", 25_000)
    calls = []

    @cached
    def table(name):
        calls.append(name)
        return np.zeros(1000)

    for name in "abcadacb":
        table(name)
        for entry in results.iterdir():  # a second passes
            os.utime(entry, (0, entry.stat().st_mtime - 1))
    assert calls == list("abcdb")
    assert sum(entry.stat().st_size for entry in results.iterdir()) <= 25_000


@pytest.mark.slow
def test_the_key_follows_the_code_that_computes_and_no_other(tmp_path, results):
    package = tmp_path / "hogcourse"
    shutil.copytree(Path(hogcourse.__file__).parent / "_support", package / "_support")
    (package / "__init__.py").touch()
    (package / "outer.py").write_text(
        "from ._support.caching import cached\nfrom .inner import step\n"
        "@cached\ndef work(): return step()"
    )
    script, answers = "import hogcourse.outer as o; print(o.work())", []
    for run, value in enumerate((1, 1, 2)):
        for name in ("exercises/lesson01", "explorers/_engine/view", "plots/style", "cli/lab"):
            (package / name).parent.mkdir(parents=True, exist_ok=True)
            (package / f"{name}.py").write_text(f"HINT = 'word {run}'")
        (package / "inner.py").write_text(f"def step(): return {value}")
        answers.append(subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path))
    assert list(map(int, answers)) == [1, 1, 2]
    assert len(list(results.iterdir())) == 2
