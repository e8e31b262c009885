"""What runs inside a lesson's kernel while the site is built.

It notices when the lesson opens a data set that has no licence. From then on it blanks every
raster in every figure, unless the cell's author has cleared the cell. So a photo can get out
only through a wrong tag, and never through a forgotten one.
"""

import base64
import io
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
from IPython import get_ipython
from IPython.display import display
from matplotlib.collections import PolyQuadMesh, QuadMesh
from matplotlib.figure import Figure
from matplotlib.image import AxesImage, BboxImage, FigureImage
from PIL import Image

from hogcourse._support.storage import data_folder
from hogcourse.datasets.catalogue import DATASETS
from hogcourse.explorers import Explorer

from .outputs import EXPLORER, FIGURE, PRACTICE_FACES, unlicensed

_RASTERS = (AxesImage, BboxImage, FigureImage, QuadMesh, PolyQuadMesh)
_GREY = (226, 228, 233)
_DPI = 144


class Watch:
    """Follows the files that a lesson opens, and turns its figures into screened pictures."""

    def __init__(self) -> None:
        self.opened: set[str] = set()
        self.cleared = False
        names = {*DATASETS, *(path.name for path in data_folder().glob("*/"))}
        self._sets = {
            f"{folder}{os.sep}": name
            for name in names
            for folder in (data_folder() / name, (data_folder() / name).resolve())
        }
        sys.addaudithook(self._notice)
        formatter = get_ipython().display_formatter.ipython_display_formatter
        formatter.for_type(Figure, lambda figure: self._publish(FIGURE, figure, describe(figure)))
        formatter.for_type(Explorer, self._publish_explorer)

    def report(self) -> None:
        """Tell the builder which data sets have been opened so far."""
        display({"application/json": {"opened": sorted(self.opened)}}, raw=True)

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        # A listing counts too, because the cache or another process may supply the pixels.
        if event not in ("open", "os.listdir", "os.scandir"):
            return
        if not isinstance(arguments[0], str | bytes | os.PathLike):
            return
        path = Path(os.fsdecode(arguments[0])).absolute()
        if path.name == f"{PRACTICE_FACES}.npy":
            self.opened.add(PRACTICE_FACES)
        for folder, name in self._sets.items():
            if name not in self.opened and f"{path}{os.sep}".startswith(folder) and path.exists():
                self.opened.add(name)

    def _publish_explorer(self, explorer: Explorer) -> None:
        alt = f"{explorer.title}. {explorer.view.alt}"
        self._publish(EXPLORER, explorer.still(), alt, note=explorer.view.note)

    def _publish(self, kind: str, figure: Figure, alt: str, **more: str) -> None:
        guarded = [] if self.cleared else unlicensed(self.opened)
        withheld = guarded if guarded and blank_rasters(figure) else []
        drawn, packed = io.BytesIO(), io.BytesIO()
        quick = {"compress_level": 0}
        figure.savefig(drawn, format="png", dpi=_DPI, bbox_inches="tight", pil_kwargs=quick)
        picture = Image.open(drawn).convert("RGB")
        picture.save(packed, "webp", quality=88, method=2)
        width, height = (round(side * 100 / _DPI) for side in picture.size)
        content = {"webp": base64.b64encode(packed.getvalue()).decode(), "withheld": withheld}
        display({kind: content | {"alt": alt, "width": width, "height": height, **more}}, raw=True)


def blank_rasters(figure: Figure) -> bool:
    """Turn each raster but the colour bars into a grey panel, and say whether there was any."""
    rasters = [
        artist
        for artist in figure.findobj(lambda artist: isinstance(artist, _RASTERS))
        if not hasattr(artist.axes, "_colorbar")
    ]
    for raster in rasters:
        if type(raster) is AxesImage:
            raster.set(extent=raster.get_extent(), data=np.array([[_GREY]], np.uint8), alpha=1)
        else:
            raster.set_visible(False)
    return bool(rasters)


def describe(figure: Figure) -> str:
    """A figure in words: its titles, what its axes measure, its legends and its bars' names."""
    sentences = [figure.get_suptitle()]
    for axes in figure.axes:
        titles = [axes.get_title(place) for place in ("left", "center", "right")]
        parts = []
        if axes.axison and not hasattr(axes, "_colorbar"):
            x, y = axes.get_xlabel(), axes.get_ylabel()
            parts.append(f"{y} against {x}" if x and y else x or y)
            ticks = [tick.get_text() for tick in axes.get_yticklabels() + axes.get_xticklabels()]
            names = [tick for tick in ticks if tick[:1].isalpha()]
            if legend := axes.get_legend():
                names += [text.get_text() for text in legend.get_texts()]
            parts.append(f"for {', '.join(dict.fromkeys(names))}" if names else "")
        sentences.append(": ".join(filter(None, [*titles, ", ".join(filter(None, parts))])))
    words = [" ".join(text.replace(r"\$", "$").split()).rstrip(".") for text in sentences]
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in dict.fromkeys(words) if text)
