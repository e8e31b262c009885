"""The frame that every explorer shares: controls above, pictures below, and a sentence."""

import html
import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from PIL import Image

from ..images import ImageSource
from ..plots.panels import Panels, show_pictures
from ..plots.raster import as_rgb
from ..plots.style import Figure
from .chooser import PictureChooser

_STYLE = Path(__file__).with_name("explorer.css").read_text(encoding="utf-8")


@dataclass(frozen=True)
class View:
    """What an explorer shows for one position of its controls."""

    panels: Panels
    note: str = ""
    """Plain text, of up to three lines."""


class Explorer(widgets.VBox):
    """Call `draw` whenever a control moves, and swap the new pictures into place.

    Parameters
    ----------
    title : str
    draw : callable
        Takes the controls' values by name and returns a :class:`View`, always with the same
        number of panels. If it raises ``ValueError``, the learner sees the message.
    controls : mapping of names to widgets
    picture : a sample's name or a picture, optional
        If given, there is a picture chooser, and `draw` also gets ``picture``.
    prepare : callable, optional
        Slow work on the chosen picture, done once; `draw` gets its result as ``picture``.
    columns : int, optional
        Panels in a row; by default, all.
    lead : bool
        Show the first of three panels large, with the other two beside it.
    credit : str
        Where the data comes from, if there is no chooser.
    """

    def __init__(
        self,
        title: str,
        draw: Callable[..., View],
        controls: Mapping[str, widgets.Widget],
        *,
        picture: ImageSource | None = None,
        prepare: Callable[[np.ndarray], Any] = np.asarray,
        columns: int | None = None,
        lead: bool = False,
        credit: str = "",
    ) -> None:
        super().__init__()
        self.title, self.controls = title, dict(controls)
        self.chooser = None if picture is None else PictureChooser(picture)
        self._draw, self._prepare = draw, prepare
        self._prepared: tuple[str, Any] | None = None
        self._credit, self._note = widgets.HTML(_div("hog-credit", credit)), widgets.HTML()
        self.view, self.problem = self._compute(), ""
        self._columns = columns or len(self.view.panels)
        self._lay_out(lead)
        self._show()
        for control in self.controls.values():
            control.observe(self._refresh, "value")
        if self.chooser:
            self.chooser.menu.observe(self._refresh, "value")
            self.chooser.observe(lambda change: self._explain(change["new"]), "problem")

    def move(self, **values: Any) -> "Explorer":
        """Set controls by name, as dragging them would."""
        for name, value in values.items():
            self.controls[name].value = value
        return self

    def still(self) -> Figure:
        """What is on show now, as an ordinary figure."""
        return show_pictures(self.view.panels, self._columns, self.title)

    def _ipython_display_(self) -> None:
        # The still is an output of its own, which the live widget's style hides. As one of the
        # widget's formats it would lose to "model not found" once the kernel has gone.
        text = f"Run this cell in JupyterLab to use the controls.\n{self.view.note}"
        display(self._repr_mimebundle_() | {"text/plain": text}, raw=True)
        display(self.still())

    def _lay_out(self, lead: bool) -> None:
        self._captions = [widgets.HTML() for _ in self.view.panels]
        self._images = [widgets.Image(format="jpeg") for _ in self.view.panels]
        # The first pictures fix the frames' shape, so that later ones cannot move the page.
        aspect = max(0.75, min(p.shape[1] / p.shape[0] for p in self.view.panels.values()))
        shape = f"aspect-{round(aspect * 100)}"
        style = f"<style>{_STYLE} .{shape} img {{ aspect-ratio: {aspect:.2f}; }}</style>"
        self._panels = widgets.GridBox(
            [widgets.VBox(pair) for pair in zip(self._captions, self._images, strict=True)],
            layout={"grid_template_columns": f"repeat({self._columns}, minmax(0, 1fr))"},
        )
        if lead:  # as wide as two small panels and a caption are tall
            self._panels.layout.grid_template_columns = "minmax(0, 2.21fr) minmax(0, 1fr)"
            self._panels.add_class("hog-lead")
        controls = [*([self.chooser] if self.chooser else []), *self.controls.values()]
        self.children = [
            widgets.HTML(style + _div("hog-title", self.title)),
            widgets.GridBox(controls).add_class("hog-controls"),
            self._panels.add_class("hog-panels").add_class(shape),
            self._note,
            self._credit,
        ]
        self.add_class("hog-explorer")

    def _compute(self) -> View:
        values = {name: control.value for name, control in self.controls.items()}
        if self.chooser:
            if self._prepared is None or self._prepared[0] != self.chooser.menu.value:
                self._prepared = self.chooser.menu.value, self._prepare(self.chooser.picture)
                self._credit.value = _div("hog-credit", self.chooser.credit)
            values["picture"] = self._prepared[1]
        return self._draw(**values)

    def _refresh(self, _change: Any) -> None:
        try:
            self.view = self._compute()
        except ValueError as error:
            self._panels.add_class("hog-stale")
            self._explain(str(error))
        else:
            self._show()

    def _show(self) -> None:
        panels = self.view.panels.items()
        for caption, image, (title, pixels) in zip(
            self._captions, self._images, panels, strict=True
        ):
            caption.value = _div("hog-caption", title)
            image.value = _jpeg(pixels)
        self._panels.remove_class("hog-stale")
        self._explain("")

    def _explain(self, problem: str) -> None:
        self.problem = problem
        kind = "hog-note hog-problem" if problem else "hog-note"
        self._note.value = _div(kind, problem or self.view.note)


def _div(kind: str, text: str) -> str:
    return f'<div class="{kind}">{html.escape(text)}</div>'


def _jpeg(pixels: np.ndarray) -> bytes:
    """Encode ten times faster than PNG; full colour resolution keeps thin lines clean."""
    buffer = io.BytesIO()
    picture = pixels if pixels.dtype == np.uint8 else as_rgb(pixels)
    Image.fromarray(picture).save(buffer, "jpeg", quality=90, subsampling=0)
    return buffer.getvalue()
