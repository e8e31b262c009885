"""The page that shows a folder of figures, with captions and alt text."""

from collections.abc import Mapping
from html import escape
from typing import Any

from .._support.report import Report, paragraph

SIGNATURE = "hogcourse figures"
"""Marks an index page or a manifest as ours, and so as safe to replace."""

_STYLE = """<style>
.hog-report figure { margin: 3.5em 0; font-size: 1em }
.hog-report img, object { max-height: 36em; margin: 0 auto 1em }
object { width: 100%; height: 28em }
small { display: block; opacity: 0.75 }
</style>"""


def index_page(figures: list[dict[str, Any]], missing: Mapping[str, str]) -> str:
    """Write the page for the manifest's `figures`, and say why any are `missing`."""
    opening = (
        f'<p data-generator="{SIGNATURE}">Inputs, settings and versions are in '
        '<a href="manifest.json">manifest.json</a>.</p>'
    )
    notes = [paragraph(f"Not drawn: {name}. {why}") for name, why in missing.items()]
    parts = [_STYLE, opening, *map(_entry, figures), *notes]
    return Report("Histograms of Oriented Gradients: the figures", parts).page()


def _entry(figure: dict[str, Any]) -> str:
    alt, files = escape(figure["alt"]), [escape(name) for name in figure["files"]]
    pictures = [
        f'<object data="{name}" aria-label="{alt}">{alt}</object>'
        if name.endswith(".pdf")
        else f'<img src="{name}" alt="{alt}">'
        for name in files
    ]
    picture = figure["inputs"].get("photo") or figure["inputs"].get("scene")
    source = f"Drawn from {picture['name']}. " if isinstance(picture, dict) else ""
    links = " · ".join(f'<a href="{name}">{name}</a>' for name in files)
    return (
        f"<figure>{''.join(pictures)}<figcaption><b>Figure {figure['number']}.</b> "
        f"{escape(figure['caption'])}<small>Alt text: {alt}</small>"
        f"<small>{escape(source + figure['inputs'].get('credit', ''))}</small>"
        f"<small>{links}</small></figcaption></figure>"
    )
