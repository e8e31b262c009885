"""An exercise, and how an answer to it is judged."""

import copy
import dis
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any, Literal

import numpy as np

from .comparison import brief, broke_down, describe, same

Answer = Callable[..., Any]
Case = tuple[Any, ...]

_DOING_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN_VALUE", "RETURN_CONST"}
_OVERFLOW = (
    "Your arithmetic overflowed: `uint8` holds only 0 to 255, so 200 + 200 is 144. "
    "Convert with `.astype(float)` or `.astype(int)` first."
)


@dataclass(frozen=True)
class Verdict:
    """What a check found, with the arguments of the case that it shows, if it shows one."""

    status: Literal["right", "wrong", "unanswered", "borrowed"]
    message: str
    example: str = ""
    case: Case = ()


UNANSWERED = Verdict("unanswered", "Replace the `...` with your code, and `return` the result.")
_NO_RETURN = Verdict(
    "unanswered", "Your function returns nothing. End it with `return`; printing is not enough."
)


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A function for the learner to write.

    Attributes
    ----------
    solution : callable
        Its name is the exercise's name, and its source is what the learner can unfold.
    cases : sequence of tuples of arguments
        The smallest first, because the first that fails is shown. Each prepared mistake should
        fail first on a case that can be worked on paper.
    mistakes : mapping of messages to callables
        Typical wrong answers. An answer that behaves like one gets its message, so the message
        must be true of any code that behaves so. A tuple of callables shares one message.
    hints : sequence of str
        From a nudge to nearly the answer. Text in backticks is shown as code.
    """

    solution: Answer
    cases: Sequence[Case]
    mistakes: Mapping[str, Answer | tuple[Answer, ...]]
    hints: Sequence[str]

    @property
    def name(self) -> str:
        """The name of the function to write."""
        return self.solution.__name__

    def wrong_answers(self) -> list[tuple[str, Answer]]:
        """Every prepared mistake, with its message."""
        return [
            (message, answer)
            for message, answers in self.mistakes.items()
            for answer in (answers if isinstance(answers, tuple) else (answers,))
        ]

    def judge(self, answer: Answer) -> Verdict:
        """Run an answer on every case, and say what is wrong with it. Never raises."""
        results, expected = run(answer, self.cases), run(self.solution, self.cases)
        if all(result is None or result is ... for result in results):
            return UNANSWERED if is_stub(answer) else _NO_RETURN
        passed = list(map(same, results, expected))
        if all(passed):
            return Verdict("right", f"All {len(results)} test cases agree.")
        first = passed.index(False)
        message = (
            self._recognise(results, expected)
            or self._recognise_behind_overflow(answer, results, expected)
            or describe(results[first], expected[first])
        )
        case = self.cases[first]
        rows = [*zip(inspect.signature(self.solution).parameters, case, strict=False)]
        rows += [("expected", expected[first]), ("yours", results[first])]
        return Verdict("wrong", message, _table(rows), case)

    def _recognise(self, results: list[Any], expected: list[Any]) -> str | None:
        """The message of the prepared mistake that best explains the results, if any does.

        Wrong code often has a second fault, such as an index out of range, that shows only in
        some cases. So a mistake need not explain them all: it must explain everything up to the
        case that is shown, and at least half of the wrong results that are not breakdowns.
        """
        wrong = [i for i, passed in enumerate(map(same, results, expected)) if not passed]
        telling = [i for i in wrong if not broke_down(results[i])]
        best, most = None, 0
        for message, mistake in self.wrong_answers():
            agrees = list(map(same, results, run(mistake, self.cases)))
            # Many faults raise the same error, so an error alone is weak evidence.
            needed = agrees if isinstance(results[wrong[0]], Exception) else agrees[: wrong[0] + 1]
            explained = sum(agrees[i] for i in telling)
            if all(needed) and 2 * explained >= len(telling) and sum(agrees) > most:
                best, most = message, sum(agrees)
        return best

    def _recognise_behind_overflow(
        self, answer: Answer, results: list[Any], expected: list[Any]
    ) -> str | None:
        """Try again with wide integers, since an overflow can hide any other mistake."""
        cases = [tuple(map(_widen, case)) for case in self.cases]
        wide = run(answer, cases)
        if all(map(same, wide, results)):
            return None
        if all(map(same, wide, expected)):
            return _OVERFLOW
        hidden = self._recognise(wide, expected)
        return hidden and f"{hidden} There is a second fault too. {_OVERFLOW}"


def run(answer: Answer, cases: Sequence[Case]) -> list[Any]:
    """What a function returns, or the error that it raises, for a copy of each case."""
    results = []
    for case in cases:
        try:
            with np.errstate(all="ignore"):
                results.append(answer(*copy.deepcopy(case)))
        except Exception as error:  # the learner's mistake must not stop "Run All"
            results.append(error)
    return results


def is_stub(function: Answer) -> bool:
    """Whether a function's body is still just ``...``."""
    return isinstance(function, FunctionType) and all(
        step.opname in _DOING_NOTHING and step.argval in (None, ..., 0)
        for step in dis.get_instructions(function)
    )


def _widen(value: Any) -> Any:
    return value.astype(int) if isinstance(value, np.ndarray) and value.dtype == np.uint8 else value


def _table(rows: list[tuple[str, Any]]) -> str:
    width = max(len(name) for name, _ in rows) + 2
    indent = "\n" + " " * width
    return "\n".join(
        f"{name}:".ljust(width) + indent.join(brief(value).splitlines()) for name, value in rows
    )
