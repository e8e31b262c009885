"""A report as one HTML file that needs nothing else: no script, no link, no other file.

Each function here takes plain text and escapes it, so a file called ``<b>.jpg`` stays a name.
"""

import base64
import hashlib
import io
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image

from .storage import atomic_path, user_path

_STYLE = """
.hog-report { font: 16px/1.5 system-ui, sans-serif; max-width: 64em; margin: auto; padding: 1em }
.hog-report p, .hog-report li, .hog-report figcaption { overflow-wrap: anywhere }
.hog-report .wide { overflow-x: auto }
.hog-report table { border-collapse: collapse; font-variant-numeric: tabular-nums }
.hog-report th, .hog-report td { border: 1px solid #8885; padding: .2em .6em; text-align: right }
.hog-report th:first-child { text-align: left }
.hog-report .gallery { display: flex; flex-wrap: wrap; gap: 1em }
.hog-report figure { margin: 0; max-width: 100%; font-size: .85em; white-space: pre-line }
.hog-report img { display: block; max-width: 100%; height: auto }
"""


@dataclass(frozen=True, repr=False)
class Report:
    """A title, and parts made by the functions of this module. A notebook shows it in place."""

    title: str
    parts: Sequence[str]

    def _repr_html_(self) -> str:
        body = "\n".join([_tag("h1", self.title), *self.parts])
        # The two classes keep JupyterLab from reading a name between dollar signs as a formula.
        classes = "hog-report tex2jax_ignore mathjax_ignore"
        return f'<style>{_STYLE}</style>\n<div class="{classes}">\n{body}\n</div>'

    def __repr__(self) -> str:
        return f"Report({self.title!r})"

    def page(self) -> str:
        """The whole HTML file."""
        return (
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            '<meta name="color-scheme" content="light dark">\n'
            f"{_tag('title', self.title)}\n{self._repr_html_()}\n</html>\n"
        )

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the page, and return where it went.

        An earlier report is replaced, unless it has been edited. Any other file is left alone,
        and the page gets the next free name: ``model-2.html``, ``model-3.html`` and so on.
        """
        page = self.page().encode()
        first = target = user_path(path)
        first.parent.mkdir(parents=True, exist_ok=True)
        for number in count(2):
            with suppress(FileExistsError):
                with atomic_path(target, overwrite=_is_our_report(target)) as temporary:
                    temporary.write_bytes(page + _seal(page))
                break
            target = first.with_stem(f"{first.stem}-{number}")
        return target


def report_path(model: str | os.PathLike[str]) -> Path:
    """Where a model's report belongs.

    Examples
    --------
    >>> report_path("birds.npz").name, report_path("birds.v2").name
    ('birds.html', 'birds.v2.html')
    """
    return Path(f"{os.fspath(model).removesuffix('.npz')}.html")


def heading(text: str) -> str:
    """The title of a section."""
    return _tag("h2", text)


def paragraph(text: str) -> str:
    """A paragraph.

    Examples
    --------
    >>> paragraph("cats < dogs")
    '<p>cats &lt; dogs</p>'
    """
    return _tag("p", text)


def bullets(items: Iterable[str]) -> str:
    """A list."""
    return f"<ul>{''.join(_tag('li', item) for item in items)}</ul>"


def table(
    head: Sequence[object], rows: Sequence[Sequence[object]], shades: np.ndarray | None = None
) -> str:
    """A table, in which the first entry of each row names that row.

    Parameters
    ----------
    head : sequence
    rows : sequence of sequences
    shades : (rows, columns − 1) ndarray, optional
        How strongly to colour each of the other entries, from 0 to 1.
    """
    lines = ["".join(_tag("th", name) for name in head)]
    for row, (name, *entries) in enumerate(rows):
        line = _tag("th", name)
        for column, entry in enumerate(entries):
            shade = 0 if shades is None else shades[row, column]
            style = f' style="background: rgb(0 114 178 / {0.6 * shade:.2f})"' if shade else ""
            line += _tag("td", entry, style)
        lines.append(line)
    return f'<div class="wide"><table><tr>{"</tr><tr>".join(lines)}</tr></table></div>'


def thumbnail(image: np.ndarray, caption: str, side: int = 160) -> str:
    """An RGB picture, resized so that its longer side has `side` pixels, above its caption."""
    height, width = image.shape[:2]
    scale = side / max(height, width)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    method = Image.Resampling.NEAREST if scale > 2 else Image.Resampling.BICUBIC
    jpeg = io.BytesIO()
    Image.fromarray(image).resize(size, method).save(jpeg, "JPEG", quality=80)
    source = f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
    return (
        f'<figure style="width: {side}px"><img src="{source}" alt="{_text(caption)}">'
        f"{_tag('figcaption', caption)}</figure>"
    )


def gallery(thumbnails: Iterable[str]) -> str:
    """Several results of :func:`thumbnail`, side by side."""
    return f'<div class="gallery">{"".join(thumbnails)}</div>'


def _tag(name: str, content: object, attributes: str = "") -> str:
    return f"<{name}{attributes}>{_text(content)}</{name}>"


def _text(content: object) -> str:
    # A file's name may hold bytes that are not valid in any encoding.
    return escape(str(content).encode(errors="replace").decode())


def _seal(page: bytes) -> bytes:
    """A last line by which we know our own page, and that nobody has changed it."""
    return f"<!-- hogcourse report {hashlib.sha256(page).hexdigest()} -->\n".encode()


def _is_our_report(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return False
    contents, length = path.read_bytes(), len(_seal(b""))
    return contents[-length:] == _seal(contents[:-length])
