"""Markdown and code as HTML."""

import html
import re
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from . import SITE


def code(source: str, language: str = "python", _attributes: str = "") -> Markup:
    """A coloured block of code. Python wraps on a narrow screen, and anything else scrolls."""
    lexer = get_lexer_by_name(language or "text")
    coloured = highlight(source, lexer, HtmlFormatter(nowrap=True)).rstrip("\n")
    if language != "python":
        return Markup(f'<pre class="code" tabindex="0"><code>{coloured}</code></pre>')
    lines = "".join(map(_wrapping_line, coloured.splitlines(keepends=True)))
    return Markup(f'<pre class="code"><code>{lines}</code></pre>')


def _wrapping_line(line: str) -> str:
    """Note a line's indentation, so that the style sheet can continue it further to the right."""
    text = re.sub(r"<[^>]+>", "", line)
    indent = len(text) - len(text.lstrip(" "))
    style = f' style="--indent:{indent}"' if indent else ""
    return f'<span class="line"{style}>{line}</span>'


def _tex(formula: str, options: dict[str, Any]) -> str:
    """Mark a formula, for ``finishing.py`` to find."""
    return f'<span data-tex="{"block" if options["display_mode"] else "inline"}">' + (
        f"{html.escape(formula)}</span>"
    )


_parser = MarkdownIt("commonmark", {"highlight": code}).enable(["table", "strikethrough"])
_parser.use(dollarmath_plugin, renderer=_tex, double_inline=True, allow_labels=False)


def markdown(text: str) -> Markup:
    """Markdown as a notebook reads it: with tables, HTML and formulas between dollar signs."""
    return Markup(_parser.render(text))


def slug(heading: str) -> str:
    """A heading's anchor, as GitHub makes it.

    Examples
    --------
    >>> slug("Is 94.6% real?")
    'is-946-real'
    """
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


templates = Environment(
    loader=FileSystemLoader(SITE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= {"code": code, "markdown": markdown}
