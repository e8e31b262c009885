"""One look for every figure, in a light and a dark version."""

import functools
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar

import matplotlib
import matplotlib.figure
from cycler import cycler
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from .._support.validation import one_of
from .colours import BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY
from .colours import YELLOW as YELLOW

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_PAPER_AND_INK = {"light": ("#FFFFFF", "#1F2430"), "dark": ("#15181E", "#E6E8EC")}
_theme = ContextVar("theme", default="light")


def paper() -> str:
    """The background colour of the current theme."""
    return _PAPER_AND_INK[_theme.get()][0]


def ink() -> str:
    """The colour of text and lines in the current theme."""
    return _PAPER_AND_INK[_theme.get()][1]


@contextmanager
def use_theme(theme: str | None = None) -> Iterator[None]:
    """Draw in the ``"light"`` or ``"dark"`` style (by default the current one) within a block."""
    theme = theme or _theme.get()
    one_of(theme, _PAPER_AND_INK, "theme")
    token = _theme.set(theme)
    inked = ("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor")
    first = BLUE if theme == "light" else SKY
    settings: Any = {
        # An opaque background keeps a figure legible in either of JupyterLab's themes.
        **dict.fromkeys(("figure.facecolor", "axes.facecolor"), paper()),
        **dict.fromkeys(inked, ink()),
        **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color", "grid.color"), GREY),
        "axes.prop_cycle": cycler(color=[first, ORANGE, GREEN, RED, PINK, GREY]),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.titlesize": 10.5,
        "figure.titlesize": 11.5,
        "font.size": 10,
        "grid.alpha": 0.25,
        "legend.frameon": False,
        "lines.linewidth": 2,
        "image.cmap": "gray",
        "pdf.fonttype": 42,
        "svg.hashsalt": "hogcourse",
    }
    try:
        with matplotlib.rc_context(settings):
            yield
    finally:
        _theme.reset(token)


def styled(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a plotting function, so that it draws in the course's style."""

    @functools.wraps(function)
    def in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with use_theme():
            return function(*args, **kwargs)

    return in_style


class Figure(matplotlib.figure.Figure):
    """A figure that shows itself as a cell's last value, and that pyplot does not hold on to."""

    def __init__(self, width: float = 7.5, height: float = 3.2, **options: Any) -> None:
        super().__init__(figsize=(width, height), **{"layout": "constrained", **options})
        FigureCanvasAgg(self)
        self.theme = _theme.get()

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        """Save in the theme that the figure was made in; Matplotlib creates ticks only now."""
        with use_theme(self.theme):
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        buffer = io.BytesIO()
        self.savefig(
            buffer, format="png", dpi=144, bbox_inches="tight", pil_kwargs={"compress_level": 3}
        )
        return buffer.getvalue(), {"width": round(Image.open(buffer).width / 1.44)}
