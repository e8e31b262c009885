"""One progress bar for terminals and notebooks."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm


class _Bar(tqdm):
    def __bool__(self) -> bool:
        return True  # tqdm is false while its total is unknown, and pooch would then skip it


@contextmanager
def progress(description: str, total: int | None = None, unit: str = "step") -> Iterator[tqdm]:
    """Show what is running, once the block has taken a second. Call ``update()`` on the result.

    The bar keeps ticking through a long step, and leaves nothing behind when the block ends.
    """
    line = _NotebookLine() if _in_notebook() else None
    where: dict[str, Any] = {"file": line, "position": 0} if line else {"disable": None}
    bar = _Bar(
        desc=description,
        total=total,
        unit=unit,
        unit_scale=unit == "B",
        bar_format=None if total or unit == "B" else "{desc} [{elapsed}]",
        delay=1,
        leave=False,
        miniters=0,
        smoothing=0,
        **where,
    )
    finished = threading.Event()

    def tick() -> None:
        while not finished.wait(0.6):
            bar.update(0)

    clock = threading.Thread(target=tick, daemon=True)
    clock.start()
    try:
        yield bar
    finally:
        finished.set()
        clock.join()
        bar.close()
        if line:
            line.show({})


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _NotebookLine:
    """A line of output that is rewritten in place. A widget would break in a saved notebook."""

    encoding = "utf-8"
    _handle: Any = None

    def write(self, text: str) -> None:
        if text.strip():
            self.show({"text/plain": text.strip()})

    def show(self, output: dict[str, str]) -> None:
        from IPython.display import display

        if self._handle:
            self._handle.update(output, raw=True)
        elif output:
            self._handle = display(output, raw=True, display_id=True)
