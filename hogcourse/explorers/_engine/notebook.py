"""The host in a notebook: an anywidget that passes messages on, and a still that outlasts it."""

import base64
import html
import io
import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display
from PIL import Image
from threadpoolctl import ThreadpoolController

from ...plots.style import Figure
from .description import Description
from .protocol import respond

STATIC = Path(__file__).with_name("static")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";$', re.MULTILINE)

# Without its kernel a widget shows only an error. This hides that output, above the still.
_HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(+ * .hog-still):not(:has(.hog-explorer)) { display: none }"
)

# Jupyter's socket holds back less than a full packet until the browser acknowledges the message
# before it, which can take 40 ms (Nagle's algorithm). So short replies are padded with spaces.
_SMALLEST_REPLY = 70_000
_LIBRARIES = ThreadpoolController()


@cache
def _script() -> str:
    """The front end's modules as one, because anywidget takes a single file."""
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        text = (STATIC / name).read_text(encoding="utf-8")
        for needed in _IMPORT.findall(text):
            add(needed)
        joined.setdefault(name, _IMPORT.sub("", text))

    add("notebook.js")
    return "".join(joined.values())


class ExplorerWidget(anywidget.AnyWidget):
    """The live explorer. Pictures travel as messages, so none is saved with the widget's state."""

    _esm = _script()
    _css = (STATIC / "explorer.css").read_text(encoding="utf-8")
    still = traitlets.Unicode(help="The class of the still that this widget hides.").tag(sync=True)

    def __init__(self, explorer: Description) -> None:
        super().__init__()
        self.explorer, self.still = explorer, f"hog-still-{self.model_id}"
        self.on_msg(self._answer)

    def _answer(self, _widget: Any, content: dict[str, Any], buffers: list[memoryview]) -> None:
        # After a matrix product, idle threads would spin on the cores that the browser needs.
        with _LIBRARIES.limit(limits=1, user_api="blas"):
            reply, pixels = respond(self.explorer, content["request"], buffers)
        # As text, the reply is spared Jupyter's slow walk through every number in it.
        text = json.dumps(reply).ljust(_SMALLEST_REPLY - sum(map(len, pixels)))
        self.send({"id": content["id"], "reply": text}, pixels)


def display_explorer(explorer: Description, still: Figure) -> None:
    """Show the live explorer, and after it a still for when there is no kernel.

    The still is an output of its own. As one of the widget's formats, it would never be chosen.
    """
    widget, alt = ExplorerWidget(explorer), f"{explorer.title}. {explorer.view.alt}"
    formats, _ = widget._repr_mimebundle_() or ({}, {})
    display(formats | {"text/plain": "Run this cell to use the controls."}, raw=True)
    png, size = still._repr_png_()
    jpeg = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("RGB").save(jpeg, "jpeg", quality=88, subsampling=0)
    page = (
        f'<div class="hog-still {widget.still}"><style>{_HIDE_DEAD_WIDGET}</style>'
        f'<img alt="{html.escape(alt)}" width="{size["width"]}" '
        f'src="data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"></div>'
    )
    display(
        {"text/html": page, "image/png": base64.b64encode(png).decode(), "text/plain": alt},
        metadata={
            "image/png": size | {"alt": alt},
            "hogcourse": {"explorer": explorer.title, "alt": alt},
        },
        raw=True,
    )
