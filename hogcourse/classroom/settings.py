"""Where the course departs from nbgrader's defaults, and why."""

import logging
import os
import re
import sysconfig
import warnings

from nbgrader.converters import Autograde
from nbgrader.preprocessors import DeduplicateIds
from traitlets.config import Config

from .collecting import OuterZipExtractor, PlatformCollector
from .feedback import FeedbackPage, GetMarks, KeepTestsHidden
from .grades import SpreadsheetExport
from .mending import MendCells

# nbgrader gives these warnings for every sound submission, and they would bury the real ones.
_ROUTINE = re.compile(
    r"Directory not found\. Creating|Clearing existing files|Attribute 'checksum' for cell"
    r"|Invalid submission notebook name 'extra/"
)


def configure(c: Config) -> None:
    """Apply the course's settings to the `c` of an ``nbgrader_config.py``."""
    # nbgrader runs `alembic` by name, which fails unless the environment has been activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    c.ZipCollectApp.extractor_plugin = OuterZipExtractor
    c.ZipCollectApp.collector_plugin = PlatformCollector
    # Collecting again loses nothing, so there is no reason to refuse it.
    c.ZipCollectApp.force = True
    c.Autograde.sanitize_preprocessors = [
        MendCells if step is DeduplicateIds else step
        for step in Autograde.sanitize_preprocessors.default()
    ]
    # nbgrader fails a test that prints a warning, as NumPy does for some correct answers.
    c.IgnorePattern.enabled = True
    c.IgnorePattern.pattern = "(?s)."
    # On a busy machine, the default of 4 seconds for a cell's output fails sound notebooks.
    c.Execute.iopub_timeout = 20
    c.GenerateFeedback.preprocessors = [GetMarks, KeepTestsHidden]
    c.GenerateFeedback.exporter_class = FeedbackPage
    c.ExportApp.plugin_class = SpreadsheetExport
    # SQLAlchemy says this as nbgrader builds each submission's records, which are then saved.
    warnings.filterwarnings("ignore", r"Object of type <Submitted\w+> not in session")
    for app in ("ZipCollectApp", "AutogradeApp"):
        logging.getLogger(app).addFilter(lambda record: not _ROUTINE.match(record.getMessage()))
