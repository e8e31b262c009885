"""An explorer: a description that can show itself, live or as a still."""

from typing import TYPE_CHECKING

from .description import Description

if TYPE_CHECKING:
    from ...plots.style import Figure


class Explorer(Description):
    """Controls, and a function from their values to a view. It shows itself in a notebook.

    Parameters
    ----------
    title : str
    draw : callable
        Takes the values by name (buttons have none) and returns a :class:`View`. If it raises
        ``ValueError``, the learner sees the message.
    controls : mapping of names to controls
        In place of a control, a function can make one from the values of those before it.
    picture : a sample's name or a picture, optional
        If given, the learner can choose, upload, sketch or film, and `draw` gets ``picture``.
    prepare : callable, optional
        Slow work on each new RGB picture; `draw` gets its result as ``picture``.
    longest_side : int or None
        Larger pictures are shrunk to this before `prepare`. ``None`` keeps every pixel.
    frame_size : (width, height)
        The size of the camera's and the sketch pad's pictures.
    on_change : callable, optional
        Called with the new and the old values after each change, and for a drag at its end.
        It may save them, and may return further values to change.
    credit : str
        Where the data comes from, if there is no `picture`.

    Attributes
    ----------
    values : dict
    source : str or None
        The name of the chosen picture.
    """

    def still(self) -> "Figure":
        """What is on show now, as an ordinary figure."""
        from .still import draw_still

        return draw_still(self.view, self.title, self.credit)

    def _ipython_display_(self) -> None:
        from .notebook import display_explorer

        display_explorer(self, self.still())
