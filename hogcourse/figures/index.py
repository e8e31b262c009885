"""The page that shows a folder of figures, with captions and alt text."""

from collections.abc import Mapping
from html import escape
from typing import Any

from ..plots.style import ink, paper

SIGNATURE = "hogcourse figures"
"""Marks an index page or a manifest as ours, and so as safe to replace."""


def index_page(figures: list[dict[str, Any]], missing: Mapping[str, str]) -> str:
    """Write the page for the manifest's `figures`, and say why any are `missing`."""
    notes = [f"<p><b>Not drawn: {name}.</b> {escape(why)}</p>" for name, why in missing.items()]
    body = "\n".join([*map(_entry, figures), *notes])
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="{SIGNATURE}">
<title>Histograms of Oriented Gradients: the figures</title>
<style>
body {{ max-width: 50rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif;
       color: {ink()}; background: {paper()}; }}
a {{ color: inherit; }}
figure {{ margin: 3.5rem 0; }}
img {{ display: block; max-width: 100%; max-height: 36rem; margin: 0 auto 1rem; }}
object {{ width: 100%; height: 28rem; }}
small {{ display: block; opacity: 0.75; }}
</style>
<h1>Histograms of Oriented Gradients: the figures</h1>
<p>Inputs, settings and versions are in <a href="manifest.json">manifest.json</a>.</p>
{body}
</html>
"""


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
