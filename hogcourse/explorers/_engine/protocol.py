"""The messages between the front end and an explorer. Both hosts pass them on unread.

A request is ``{"events": [...], "have": [...]}``: what the learner did since the last reply, and
the keys of the pixels that the browser still holds. The reply describes the whole explorer.
Pixels travel beside the messages, in binary buffers. A camera frame that is shown unchanged does
not travel back: the reply's "echoes" name the buffer of the request that holds it.
"""

import zlib
from collections.abc import Sequence
from dataclasses import fields
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ...plots.colours import NAMED
from ...plots.raster import as_bytes
from .description import Description
from .inputs import Control
from .marks import Mark, Raster
from .sources import library
from .view import Axis, Chart, Panel

Message = dict[str, Any]

_PLACES = ("x", "y", "box", "boxes", "tails", "vectors")
_arriving: WeakKeyDictionary[Description, bytearray] = WeakKeyDictionary()


def respond(
    explorer: Description, request: Message, buffers: Sequence[Any] = ()
) -> tuple[Message, list[bytes]]:
    """Apply a request's events in order, draw once, and return the reply with its buffers.

    This never raises, because the front end waits for each reply before it asks again.
    """
    refusal, echoes = "", dict[str, int]()
    for event in request.get("events", ()):
        try:
            _apply(explorer, event, buffers, echoes)
        except (Exception, KeyboardInterrupt) as error:
            refusal = _sentence(error)
    pixels: dict[str, np.ndarray] = {}
    try:
        view, problem = explorer.view, explorer.problem
        shown = {
            "panels": [_panel(explorer, index, pixels) for index in range(len(view.panels))],
            "note": view.note,
        }
    except (Exception, KeyboardInterrupt) as error:
        shown, problem = {}, _sentence(error)
    fresh = [key for key in pixels if key not in [*request.get("have", ()), *echoes]]
    playing = explorer.playing and explorer.playing[0]
    reply = {
        **shown,
        "title": explorer.title,
        "credit": explorer.credit,
        "problem": problem,
        "refusal": refusal,
        "controls": [
            _control(name, control, explorer.values.get(name))
            for name, control in explorer.controls.items()
            if control.kind != "state"
        ],
        "playing": playing and {"name": playing, "pause": explorer.controls[playing].pause},
        "source": explorer.source,
        "sources": library.names() if explorer.source else [],
        "frameSize": explorer.frame_size,
        "colours": NAMED,
        "keys": fresh,
        "echoes": echoes,
    }
    return reply, [pixels[key].tobytes() for key in fresh]


def _apply(
    explorer: Description, event: Message, buffers: Sequence[Any], echoes: dict[str, int]
) -> None:
    match event:
        case {"type": "set", "name": name, "value": value}:
            options = list(explorer.controls[name].options.values())
            explorer.move(**{name: options[value] if options else value})
        case {"type": "typed", "name": name, "text": text}:
            explorer.move(**{name: explorer.controls[name].read(text)})
        case {"type": "press", "name": name}:
            explorer.start(name)
        case {"type": "advance"}:
            explorer.advance()
        case {"type": "point", "panel": panel, "phase": phase, "x": x, "y": y}:
            explorer.point(panel, phase, x, y, event.get("unit"))
        case {"type": "key", "panel": panel, "key": key}:
            explorer.key(panel, key, event.get("shift", False))
        case {"type": "source", "name": name} if name in library.names():
            explorer.choose(name)
        case {"type": "frame" | "pixels", "name": name, "width": width, "buffer": index}:
            rgba = np.frombuffer(buffers[index], np.uint8).reshape(-1, width, 4)
            # Channel by channel is several times faster than copying a slice of three.
            image = np.stack([rgba[..., channel] for channel in range(3)], axis=2)
            if event["type"] == "frame":
                echoes[_key(image)] = index
                explorer.show_frame(image, name)
            else:
                explorer.choose(library.add(image, name, shrunk=event.get("shrunk", False)))
        case {"type": "file", "name": name, "offset": offset, "last": last, "buffer": index}:
            # A file comes in parts, because Jupyter drops a message of over 10 MB.
            _arriving.setdefault(explorer, bytearray())[offset:] = buffers[index]
            if last:
                explorer.choose(library.add(_arriving.pop(explorer), name))
        case _:
            raise ValueError(f"The explorer cannot act on {event}. Run its cell again.")


def _sentence(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "The kernel was interrupted. Move a control to try again."
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"


def _control(name: str, control: Control, value: Any) -> Message:
    if control.options:
        value = list(control.options.values()).index(value)
    elif control.kind != "button":
        value = float(value)
    limits = {"low": float(control.low), "high": float(control.high), "step": float(control.step)}
    described = {"name": name, "kind": control.kind, "label": control.label, "value": value}
    return described | limits | {"options": list(map(str, control.options))}


def _panel(explorer: Description, index: int, pixels: dict[str, np.ndarray]) -> Message:
    panel: Panel = explorer.view.panels[index]
    described = {
        "title": panel.title,
        "alt": panel.alt,
        "extent": _numbers(panel.extent),
        "aspect": float(panel.aspect),
        "marks": [_mark(mark, pixels) for mark in panel.layers],
    }
    if isinstance(panel, Chart):
        described["axes"] = {"x": _axis(panel.x), "y": _axis(panel.y), "equal": panel.equal}
    if gesture := panel.gesture:
        handles = gesture.handles(explorer.hand(index), explorer.values)
        described["gesture"] = {
            **{name: getattr(gesture, name) for name in ("hint", "hover", "keys", "cursor")},
            "handles": [_mark(mark, pixels) for mark in handles],
        }
    return described


def _axis(axis: Axis) -> Message:
    ticks, names = axis.marked()
    return {"label": axis.label, "log": axis.log, "ticks": ticks, "names": names}


def _mark(mark: Mark, pixels: dict[str, np.ndarray]) -> Message:
    described: Message = {"kind": type(mark).__name__}
    for name, value in ((field.name, getattr(mark, field.name)) for field in fields(mark)):
        if name in _PLACES and value is not None:
            described[name] = _numbers(value)
        elif name in ("texts", "labels"):
            described[name] = list(map(str, value))
        elif name != "pixels":
            described[name] = np.asarray(value).tolist()
    if isinstance(mark, Raster):
        content, (height, width) = as_bytes(mark.pixels), mark.pixels.shape[:2]
        pixels[key := _key(content)] = content
        described |= {"key": key, "columns": width, "rows": height, "smooth": mark.is_smooth}
    return described


def _key(pixels: np.ndarray) -> str:
    """A name that equal pictures share."""
    return f"{pixels.shape}:{zlib.crc32(np.ascontiguousarray(pixels).data):x}"


def _numbers(values: Any) -> list[float | None]:
    """A flat list in which ``None`` stands for NaN and infinity, which JSON lacks."""
    flat = np.asarray(values, dtype=float).ravel()
    listed = flat.tolist()
    for index in np.flatnonzero(~np.isfinite(flat)):
        listed[index] = None
    return listed
