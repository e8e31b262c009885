"""An exercise, and how an answer to it is judged."""

import copy
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

Answer = Callable[..., Any]


@dataclass(frozen=True)
class Verdict:
    """What a check found."""

    status: Literal["right", "wrong", "unanswered"]
    message: str
    example: str = ""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A function for the learner to write.

    Attributes
    ----------
    solution : callable
        Its name is the exercise's name, and its source is what the learner can unfold.
    cases : sequence of tuples of arguments
        The smallest first, because the first that fails is shown.
    mistakes : mapping of messages to callables
        Typical wrong answers. An answer that behaves like one gets its message.
    hints : sequence of str
        From a nudge to nearly the answer. Text in backticks is shown as code.
    """

    solution: Answer
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Answer]
    hints: Sequence[str]

    def judge(self, answer: Answer) -> Verdict:
        """Run an answer on every case, and say what is wrong with it. Never raises."""
        results, expected = self._run(answer), self._run(self.solution)
        if all(result is None or result is ... for result in results):
            return Verdict(
                "unanswered", "Replace the `...` with your code, and `return` the result."
            )
        failed = [
            i for i, pair in enumerate(zip(results, expected, strict=True)) if not _same(*pair)
        ]
        if not failed:
            return Verdict("right", f"All {len(results)} test cases agree.")
        result, wanted = results[failed[0]], expected[failed[0]]
        arguments = ", ".join(map(_brief, self.cases[failed[0]]))
        example = (
            f"{self.solution.__name__}({arguments})\n"
            f"expected: {_brief(wanted)}\nyours:    {_brief(result)}"
        )
        for message, mistake in self.mistakes.items():
            if all(map(_same, results, self._run(mistake))):
                return Verdict("wrong", message, example)
        return Verdict("wrong", _describe(result, wanted), example)

    def _run(self, answer: Answer) -> list[Any]:
        results = []
        for case in self.cases:
            try:
                with np.errstate(all="ignore"):
                    results.append(answer(*copy.deepcopy(case)))
            except Exception as error:  # the learner's mistake must not stop "Run All"
                results.append(error)
        return results


def _same(result: Any, wanted: Any) -> bool:
    """Compare numbers with a tolerance, and treat lists, tuples and arrays alike."""
    if isinstance(result, Exception) or isinstance(wanted, Exception):
        return type(result) is type(wanted)
    if isinstance(wanted, str | set | dict | None):
        return type(result) is type(wanted) and result == wanted
    try:
        if isinstance(wanted, tuple | list):
            return len(result) == len(wanted) and all(map(_same, result, wanted))
        return np.shape(result) == np.shape(wanted) and bool(
            np.allclose(result, wanted, rtol=1e-4, atol=1e-6, equal_nan=True)
        )
    except (TypeError, ValueError):
        return False


def _describe(result: Any, wanted: Any) -> str:
    """Say what can be said about a mistake that we did not foresee."""
    if isinstance(result, Exception):
        line = traceback.extract_tb(result.__traceback__)[1:2]
        where = f" at `{line[0].line}`" if line and line[0].line else ""
        return f"Your function raised {type(result).__name__}{where}: {result}"
    if result is None:
        return "Your function returned nothing for this case. Does every path reach a `return`?"
    if isinstance(wanted, tuple) and not (isinstance(result, tuple) and len(result) == len(wanted)):
        return f"Return {len(wanted)} values, with commas between them."
    if isinstance(result, np.ndarray) and isinstance(wanted, np.ndarray | float | int):
        if result.shape != np.shape(wanted):
            return f"Your result has shape {result.shape}; it should be {np.shape(wanted)}."
        if result.dtype.kind == "f" and not np.isfinite(result).all():
            return "Your result holds NaN or infinity. Is something divided by zero?"
    return "The values differ. Work this case through on paper, and compare."


def _brief(value: Any) -> str:
    with np.printoptions(precision=3, suppress=True, threshold=64, edgeitems=2, legacy="1.25"):
        return " ".join(repr(value).split())
