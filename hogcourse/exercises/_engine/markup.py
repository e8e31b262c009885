"""Small pieces of HTML, and the objects through which a notebook shows them."""

import html
import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Html:
    """HTML for a notebook to show. A check also gives its `status`."""

    data: str
    status: str = ""

    def _repr_html_(self) -> str:
        return self.data

    def __repr__(self) -> str:
        """The words that are not folded away, for a terminal."""
        unfolded = self.data.split("<details")[0]
        return html.unescape(re.sub(r"<[^>]+>", "", unfolded.replace("<pre", "\n<pre")))


@dataclass(frozen=True)
class Markdown:
    """Markdown for a notebook to show."""

    data: str

    def _repr_markdown_(self) -> str:
        return self.data

    def __repr__(self) -> str:
        return self.data


def text(words: str) -> str:
    """Escape `words`, and show what stands in backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(words))


def code(source: str) -> str:
    """A block of code or of numbers."""
    style = "margin:6px 0;padding:8px;white-space:pre-wrap;background-color:rgba(128,128,128,0.12)"
    return f"<pre style='{style}'>{html.escape(source)}</pre>"


def card(content: str, colour: str) -> str:
    """A box with a coloured edge, readable in light and dark themes."""
    style = f"margin:4px 0;padding:6px 10px;border-left:4px solid {colour}"
    return f"<div style='{style};background-color:rgba(128,128,128,0.08)'>{content}</div>"


def fold(summary: str, content: str) -> str:
    """Content that shows only after a click on its summary."""
    handle = f"<summary style='cursor:pointer'>{summary}</summary>"
    return f"<details style='margin:3px 0 3px 10px'>{handle}{content}</details>"
