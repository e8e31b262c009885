"""Calling the tools that npm installs."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from . import SITE


def call(program: str, *arguments: str | Path, text: str | None = None) -> str:
    """Run Node.js or one of its commands beside ``package.json``, and return what it prints."""
    if not (found := shutil.which(program)):
        raise FileNotFoundError(f"The site's build needs `{program}`; install Node.js 20 or later.")
    return subprocess.run(
        [found, *arguments],
        cwd=SITE,
        input=text,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


def install_packages() -> None:
    """Install the locked packages, which npm checks by digest, unless they are there already."""
    lock, installed = SITE / "package-lock.json", SITE / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        call("npm", "ci", "--no-audit", "--no-fund", "--loglevel=error")


def ask_script(name: str, question: Any) -> Any:
    """Give JSON to one of our scripts, and return the JSON that it prints."""
    return json.loads(call("node", SITE / "builder" / name, text=json.dumps(question)))
