import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from site_driver import read_pages

# Running every lesson takes minutes, so these stand for the rest: there is one for each data set.
# The others still get their pages, with live explorers and exercises, but without outputs.
RUN = ["00", "04", "project_1", "11_", "13", "16", "17"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site, built by its documented command, unless HOGCOURSE_SITE names a built one."""
    if "HOGCOURSE_SITE" in os.environ:
        return Path(os.environ["HOGCOURSE_SITE"]).resolve()
    pytest.importorskip("griffe", reason="needs the site extra")
    if not shutil.which("npm"):
        pytest.skip("needs Node.js")
    folder = tmp_path_factory.mktemp("site")
    build = Path(__file__).parents[2] / "docs/site/build.py"
    options = ["--work", folder / "work", *(f"--only={start}" for start in RUN)]
    subprocess.run([sys.executable, build, folder / "out", *options], check=True)
    return folder / "out"


@pytest.fixture(scope="session")
def pages(site):
    return read_pages(site)
