"""The rules in the top conftest.py must be able to fail a run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest


def run_pytest(folder, *options):
    shutil.copy(Path(__file__).parents[1] / "conftest.py", folder)
    command = [sys.executable, "-m", "pytest", *options]
    environment = os.environ | {"PYTEST_ADDOPTS": ""}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_a_failure_after_a_time_out_still_fails_the_run(tmp_path):
    swallow_the_time_out = "import time\ntry: time.sleep(60)\nexcept KeyboardInterrupt: pass"
    cells = [nbformat.v4.new_code_cell(code) for code in (swallow_the_time_out, "1 / 0")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "slow.ipynb")
    result = run_pytest(tmp_path, "--nbval-lax", "--nbval-current-env", "--nbval-cell-timeout=2")
    assert result.returncode == 1
    assert "FAILED slow.ipynb::Cell 1" in result.stdout


@pytest.mark.slow
def test_no_skips_turns_a_skip_into_a_failure(tmp_path):
    (tmp_path / "test_x.py").write_text("import pytest\ndef test_x(): pytest.skip('no data')")
    assert run_pytest(tmp_path).returncode == 0
    assert run_pytest(tmp_path, "--no-skips").returncode == 1
