"""Quiz questions."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """A question with one right answer.

    Attributes
    ----------
    text : str
    options : dict
        Each answer, in the order shown, with the explanation that unfolds beneath it.
    right : int
        The position of the right answer, from 0.
    """

    text: str
    options: dict[str, str]
    right: int
