"""The workings of the labelling explorer: the learner's boxes, and the detector made from them."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..._support.wording import counted
from ...datasets.labels.drawn import DrawnLabels
from ...datasets.labels.photos import LabelledPhoto
from ...detection.boxes import Detections
from ...detection.objects.assessment import Assessment, Mistake
from ...detection.objects.detector import Detector
from ...plots.colours import NAMED
from ...plots.detector_report import close_up
from ...plots.raster import at_most
from .gestures import EditBoxes
from .inputs import Control, Values, button, choice, slider, state, switch
from .marks import Boxes, Labels, Mark
from .parts import gallery
from .view import Picture, View

SEARCHED = 24
"""After training, this many of the unlabelled photos are searched for things worth a look."""

_NO_BOXES = np.empty((0, 4))


class Workbench:
    """One folder's labels, and the detector that was last trained on them."""

    def __init__(self, drawn: DrawnLabels) -> None:
        self.drawn = drawn
        self.detector: Detector | None = None
        self._found: dict[str, Detections] = {}
        self._searched: list[LabelledPhoto] = []
        self._listed: list[Mistake] = []
        self._status = ""
        self._shown = lru_cache(maxsize=4)(self._shrink)
        self._read_folder()

    def controls(self) -> dict[str, Control | Callable[[Values], Control]]:
        """The explorer's controls, which start on the first photo."""
        start = self._open(next(iter(self._photos), ""))
        return {
            "photo": self._menu,
            "next": button("Next photo", self._next),
            "train": button("Train", self._train, pause=0),
            "accept": button("Accept its boxes", self._accept),
            "threshold": slider("Threshold", -1, 1, 0, step=0.05),
            "is_empty": switch("Nothing to box", start["is_empty"]),
            "boxes": state(start["boxes"]),
            "tile": state(None),
        }

    def on_change(self, new: Values, old: Values) -> Values:
        """Open another photo, or save what has been done to this one."""
        if new["tile"] is not None:
            return self._open(self._listed[new["tile"]].photo.name)
        if new["photo"] != old["photo"]:
            return self._open(new["photo"])
        is_same = np.array_equal(new["boxes"], old["boxes"]) and new["is_empty"] == old["is_empty"]
        if is_same or not new["photo"]:
            return {}
        # A photo whose last box was deleted is unlabelled again, and must not pass for background.
        is_labelled = len(new["boxes"]) or new["is_empty"]
        self.drawn.save(new["photo"], new["boxes"] if is_labelled else None)
        self._counts = self.drawn.counts()
        return {"is_empty": new["is_empty"] and not len(new["boxes"])}

    def draw(self, photo: str, boxes: np.ndarray, threshold: float, **_: Any) -> View:
        """The photo with everybody's boxes, beside close-ups of the things worth a look."""
        title, verdict = self._review(threshold)
        words = [self._caption(one, threshold) for one in self._listed[:6]]
        tiles = mistake_gallery(title, self._listed, "orange", words, columns=2, choose="tile")
        tally = (
            f"You have drawn {counted(sum(self._counts.values()), 'box', 'boxes')}, and labelled "
            f"{len(self._counts)} of {counted(len(self._photos), 'photo')}."
        )
        try:
            pixels, size = self._shown(photo)
        except (ValueError, OSError) as error:  # The other photos must stay within reach.
            advice = f"Put photos in {self.drawn.folder}, and press Next photo."
            empty = Picture("No photo", np.full((3, 4), 0.5))
            return View([empty, tiles], f"{tally}\n{error if photo else advice}")
        marks = [*self._marks(photo, threshold), Boxes(boxes, "yellow")]
        gesture = EditBoxes("boxes", hint=f"Drag a box round every {self.drawn.name}")
        alt = f"{counted(len(boxes), 'box', 'boxes')} drawn"
        return View(
            [Picture(photo, pixels, marks, size=size, gesture=gesture, alt=alt), tiles],
            f"{tally}\n{self._status or verdict}",
        )

    def _train(self, _: Values) -> Iterator[Values]:
        labels = self.drawn.labels()
        try:
            self._status = f"Step 1 of 2: training on {labels!r}. This takes a few seconds."
            yield {}
            detector, found, searched = Detector.train(labels, hold_out=False), {}, []
            self._read_folder()
            unlabelled = [name for name in self._photos if name not in self._counts][:SEARCHED]
            for number, name in enumerate(unlabelled):
                self._status = f"Step 2 of 2: searching photo {number + 1} of {len(unlabelled)}."
                if number % 4 == 0:
                    yield {}
                try:
                    found[name] = detector.detect(self.drawn.picture(name), threshold=None)
                except (ValueError, OSError):
                    continue  # Opening this photo in the explorer names its fault.
                own = LabelledPhoto(name, self.drawn.folder / name, _NO_BOXES)
                searched.append(self.drawn.sample.get(name, own))
            self.detector, self._found, self._searched = detector, found, searched
        finally:
            self._status = ""
        yield {}

    def _review(self, threshold: float) -> tuple[str, str]:
        """List the things worth a look, and return a title for them and a verdict."""
        if not self.detector:
            return "Worth a look", "Box every object in a photo, and then press Train."
        known = [photo for photo in self._searched if photo.name in self.drawn.sample]
        if any(len(photo.boxes) for photo in known):
            marks = Assessment(known, [self._found[photo.name] for photo in known], threshold)
            mistakes = [*marks.misses, *marks.false_alarms]
            self._listed = sorted(mistakes, key=lambda one: -abs(one.score - threshold))
            key = "Its boxes are blue if right and red if false. Its misses are dashed."
            return "Its worst mistakes", f"{key}\n{marks}"
        doubts = [
            Mistake(photo, box, score)
            for photo in self._searched
            if photo.name not in self.drawn.sample
            for box, score in zip(*self._found[photo.name].above(threshold - 0.5), strict=True)
        ]
        self._listed = sorted(doubts, key=lambda one: abs(one.score - threshold))
        advice = "Click a close-up to label its photo." if doubts else "Add photos to try it on."
        return "It is least sure of these", f"The detector's boxes are blue. {advice}"

    def _caption(self, listed: Mistake, threshold: float) -> str:
        if listed.photo.name not in self.drawn.sample:
            return f"{listed.score:.2f}"
        return "missed" if listed.score < threshold else "false"

    def _marks(self, photo: str, threshold: float) -> list[Mark]:
        if not self.detector:
            # The first photo's answers show what the object looks like, and how it is boxed.
            first = next(iter(self.drawn.sample.values()), None)
            return (
                [Boxes(first.boxes, "pink", dashed=True)] if first and first.name == photo else []
            )
        boxes, scores = self._search(photo).above(threshold)
        marks: list[Mark] = [Boxes(boxes, "sky", labels=[f"{score:.1f}" for score in scores])]
        if photo in self.drawn.sample:
            marks_here = Assessment([self.drawn.sample[photo]], [self._search(photo)], threshold)
            marks.append(Boxes([one.box for one in marks_here.misses], "pink", dashed=True))
            marks.append(Boxes([one.box for one in marks_here.false_alarms], "red"))
        return marks

    def _search(self, photo: str) -> Detections:
        if not self.detector:
            raise ValueError("There is no detector yet; draw some boxes, and press Train.")
        if photo not in self._found:
            self._found[photo] = self.detector.detect(self.drawn.picture(photo), threshold=None)
        return self._found[photo]

    def _accept(self, values: Values) -> Values:
        """Add the detector's boxes to the learner's, but for those on an object that has one."""
        here = LabelledPhoto(values["photo"], b"", _NO_BOXES, ignored=values["boxes"])
        marks = Assessment([here], [self._search(here.name)], values["threshold"])
        return {"boxes": np.vstack([values["boxes"], *(one.box for one in marks.false_alarms)])}

    def _next(self, values: Values) -> Values:
        self._read_folder()
        order = [*self._photos, *self._photos[:1]] or [""]
        place = order.index(values["photo"]) + 1 if values["photo"] in self._photos else 0
        return {"photo": order[place]}

    def _open(self, photo: str) -> Values:
        try:
            self._shown(photo)
        except (ValueError, OSError):
            boxes = None
        else:
            boxes = self.drawn.boxes(photo)
        is_empty = boxes is not None and not len(boxes)
        boxes = _NO_BOXES if boxes is None else boxes
        return {"photo": photo, "boxes": boxes, "is_empty": is_empty, "tile": None}

    def _menu(self, _: Values) -> Control:
        names = {f"✓ {name}" if name in self._counts else name: name for name in self._photos}
        return choice("Photo", names or {"none yet": ""})

    def _read_folder(self) -> None:
        self._photos, self._counts = self.drawn.photos(), self.drawn.counts()

    def _shrink(self, photo: str) -> tuple[np.ndarray, tuple[int, int]]:
        """A photo at the screen's size, and its full width and height, in which boxes are kept."""
        pixels = self.drawn.picture(photo)
        return at_most(pixels, 800), (pixels.shape[1], pixels.shape[0])


def mistake_gallery(
    title: str,
    mistakes: Sequence[Mistake],
    colour: str,
    captions: Sequence[str] = (),
    columns: int = 3,
    choose: str | None = None,
) -> Picture:
    """Close-ups of the first six mistakes, each above its caption or else its score."""
    worst, rows = mistakes[:6], 6 // columns
    if not worst:
        size = 1.06 * columns, 1.3 * rows
        return Picture(
            title, None, [Labels(size[0] / 2, 0.5, ["Nothing to show"], "grey")], size=size
        )
    tiles = [_tile(mistake.photo, tuple(mistake.box), colour) for mistake in worst]
    scores = [f"{one.score:.2f}" if np.isfinite(one.score) else "no score" for one in worst]
    return gallery(title, tiles, captions or scores, columns=columns, rows=rows, choose=choose)


@lru_cache(maxsize=256)
def _tile(photo: LabelledPhoto, box: tuple[float, ...], colour: str) -> np.ndarray:
    return close_up(Mistake(photo, np.array(box), 0), NAMED[colour])
