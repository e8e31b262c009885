"""The steps of ``build.py``. They run on the machine that builds the site."""

from pathlib import Path

SITE = Path(__file__).parents[1]
ROOT = SITE.parents[1]
