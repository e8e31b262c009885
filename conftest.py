"""Rules for every test, docstring example and lesson."""

import os
import shutil
import tempfile
from importlib.util import find_spec

import pytest
from hypothesis import settings

os.environ["HOGCOURSE_OFFLINE"] = "1"

# These modules extend nbgrader, so their examples cannot be collected without it.
collect_ignore = [] if find_spec("nbgrader") else ["hogcourse/classroom"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure(config):
    # A new cache, unless one is named: results stored by older code must not pass a test.
    if "HOGCOURSE_CACHE" not in os.environ:
        cache = os.environ["HOGCOURSE_CACHE"] = tempfile.mkdtemp(prefix="hogcourse-tests-")
        config.add_cleanup(lambda: shutil.rmtree(cache, ignore_errors=True))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    report = yield
    if hasattr(report, "wasxfail"):
        # We expect no failures, but after one time-out nbval marks every later cell as one.
        report.longrepr = report.longrepr or report.wasxfail
        report.outcome = "failed"
        del report.wasxfail
    return _forbid_skip(report, item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _forbid_skip((yield), collector.config)


def _forbid_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr[-1]}"
    return report
