"""The API reference, read from the source, so that a default is shown as it is written."""

import re
import textwrap
from typing import Any

import griffe

import hogcourse

from . import ROOT
from .public import public_paths

PACKAGES = ["reference", "descriptors", "classification", "detection", "datasets", "plots"]
INTERNAL = (
    "These pages list only what the lessons and the manual use. Those names keep working from "
    "one release to the next. Everything else in the package is internal, and may change."
)


def reference_pages() -> dict[str, str]:
    """Markdown for the main names and for each subpackage, by the page's title."""
    package: Any = griffe.load(
        "hogcourse", search_paths=[ROOT], docstring_parser="numpy", allow_inspection=False
    )
    public = public_paths(package)
    pages = {"hogcourse": [_prose(package), INTERNAL]}
    for name in sorted(hogcourse.__all__, key=str.lower):
        pages["hogcourse"] += _entry(package[name].final_target, 2, public)
    for name in PACKAGES:
        parts = pages[f"hogcourse.{name}"] = [_prose(package[name]), INTERNAL]
        for _, module in sorted(package[name].modules.items()):
            parts += _entry(module, 2, public)
    return {title: "\n\n".join([f"# {title}", *parts]) for title, parts in pages.items()}


def _entry(thing: Any, level: int, public: set[str]) -> list[str]:
    """A module, class or function, followed by its public members; or nothing if it is internal."""
    members = [
        line
        for name, member in thing.members.items()
        if not (name.startswith("_") or member.is_alias or member.is_attribute)
        for line in _entry(member, level + 1, public)
    ]
    if not (members or thing.path in public):
        return []
    if thing.is_module:
        lead = f"[The source of `{thing.path}`](../{thing.filepath.relative_to(ROOT).as_posix()})"
    else:
        lead = f"```python\n{_signature(thing)}\n```"
    return [f"{'#' * level} `{thing.name}`", lead, _prose(thing), *members]


def _signature(thing: Any) -> str:
    words: list[str] = []
    stars = {"variadic positional": "*", "variadic keyword": "**"}
    for parameter in thing.parameters:
        kind = parameter.kind.value
        if kind == "keyword-only" and not any(word.startswith("*") for word in words):
            words.append("*")
        if kind in stars:
            words.append(stars[kind] + parameter.name)
        elif parameter.name not in ("self", "cls"):
            default = "" if parameter.default is None else f"={parameter.default}"
            words.append(parameter.name + default)
    return textwrap.fill(f"{thing.name}({', '.join(words)})", 88, subsequent_indent="    ")


def _prose(thing: Any) -> str:
    """A NumPy-style docstring as Markdown."""
    parts = []
    for section in thing.docstring.parse("numpy", warnings=False) if thing.docstring else []:
        if section.kind.value == "text":
            parts.append(section.value)
        elif section.kind.value == "examples":
            parts += [
                f"```pycon\n{text}\n```" if kind.value == "examples" else text
                for kind, text in section.value
            ]
        elif section.kind.value == "admonition":
            parts += [f"**{section.title}**", section.value.description]
        else:
            parts += [f"**{section.kind.value.capitalize()}**", *map(_item, section.value)]
    return re.sub(r":\w+:`(?:~[\w.]*\.)?", "`", "\n\n".join(parts))


def _item(item: Any) -> str:
    name = f"`{item.name}` " if getattr(item, "name", "") else ""
    kind = f"*{str(item.annotation).replace('*', '∗')}*" if item.annotation else ""
    return f"- {name}{kind}  \n{textwrap.indent(item.description, '  ')}"
