"""A pytest plugin that has nbval run every notebook twice in one kernel, as Run All twice does.

The second run finds the kernel started and the cache filled, so it costs little.
"""

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        report.result += [
            IPyNbCell.from_parent(
                collector,
                name=f"{first.name} again",
                cell_num=first.cell_num,
                cell=first.cell,
                options=first.options,
            )
            for first in report.result
        ]
    return report
