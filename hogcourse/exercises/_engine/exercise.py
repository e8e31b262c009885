"""An exercise, and how an answer to it is judged."""

import copy
import dis
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from types import FunctionType
from typing import Any, Literal

import numpy as np

from .comparison import brief, broke_down, describe, same
from .inputs import Case, Draw, generated_cases

Answer = Callable[..., Any]

_DOING_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN_VALUE", "RETURN_CONST"}
_OVERFLOW = (
    "Your function treats `uint8` differently from wider integers. Has a number overflowed and "
    "wrapped round? In `uint8`, 200 + 200 is 144 and 10 − 20 is 246, so convert with `.astype`."
)


@dataclass(frozen=True)
class Verdict:
    """What a check found, with the arguments of the case that it shows, if it shows one.

    A stage that works, and only falls short of its project's bar, is wrong but `can_run`.
    """

    status: Literal["right", "wrong", "unanswered", "borrowed"]
    message: str
    example: str = ""
    case: Case = ()
    can_run: bool = False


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
    inputs : callable
        Draws one further case from anywhere in the task's stated domain.
    tied : str
        The argument, if any, in which two equal values may be ranked either way round.
    mistakes : mapping of messages to callables
        Typical wrong answers. An answer that behaves like one gets its message, so the message
        must be true of any code that behaves so. A tuple of callables shares one message.
    hints : sequence of str
        From a nudge to nearly the answer. Text in backticks is shown as code.
    """

    solution: Answer
    cases: Sequence[Case]
    inputs: Callable[[Draw], Case] | None
    tied: str = ""
    mistakes: Mapping[str, Answer | tuple[Answer, ...]]
    hints: Sequence[str]

    @property
    def name(self) -> str:
        """The name of the function to write."""
        return self.solution.__name__

    @cached_property
    def all_cases(self) -> list[Case]:
        """The chosen cases, and then the generated ones."""
        return [*self.cases, *(generated_cases(self.inputs) if self.inputs else [])]

    def wrong_answers(self) -> list[tuple[str, Answer]]:
        """Every prepared mistake, with its message."""
        return [
            (message, answer)
            for message, answers in self.mistakes.items()
            for answer in (answers if isinstance(answers, tuple) else (answers,))
        ]

    def mistakes_within(self, larger: Answer) -> dict[str, tuple[Answer, ...]]:
        """The same mistakes, made inside a `larger` function that takes the mistake first."""
        found: dict[str, tuple[Answer, ...]] = {}
        for message, mistake in self.wrong_answers():
            found[message] = (*found.get(message, ()), partial(larger, mistake))
        return found

    def judge(self, answer: Answer) -> Verdict:
        """Run an answer on every case, and say what is wrong with it. Never raises."""
        results = run(answer, self.all_cases)
        if all(result is None or result is ... for result in results):
            return UNANSWERED if is_stub(answer) else _NO_RETURN
        wrong = self._failures(results)
        if not wrong:
            return Verdict("right", f"All {len(results)} test cases agree.")
        first = wrong[0]
        case, expected = self.all_cases[first], self._accepted[first][0]
        message = (
            self._recognise(results, wrong)
            or self._recognise_behind_overflow(answer, results, first)
            or describe(results[first], expected)
        )
        rows = [*zip(self._parameters, case, strict=False)]
        rows += [("expected", expected), ("yours", results[first])]
        return Verdict("wrong", message, _table(rows), case)

    @property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @cached_property
    def _accepted(self) -> list[list[Any]]:
        """For each case, the solution's result, and then those that a tie makes right as well."""
        return [run(self.solution, [case, *self._untied(case)]) for case in self.all_cases]

    def _untied(self, case: Case) -> list[Case]:
        """The case once for each tied value, with that value raised by a hair."""
        if not self.tied:
            return []
        place, cases = self._parameters.index(self.tied), []
        for index, value in np.ndenumerate(case[place]):
            if np.count_nonzero(case[place] == value) > 1:
                cases.append(copy.deepcopy(case))
                cases[-1][place][index] += 1e-9
        return cases

    def _failures(self, results: list[Any]) -> list[int]:
        """The numbers of the cases that have a wrong result."""
        return [
            number
            for number, result in enumerate(results)
            if not any(same(result, right) for right in self._accepted[number])
        ]

    def _recognise(self, results: list[Any], wrong: list[int]) -> str | None:
        """The message of the first prepared mistake that gives these same results, if any does.

        Wrong code often has a second fault, such as an index out of range, so a case on which it
        breaks down is excused, and so is one with a tie. But the mistake must explain the case
        that is shown, and at least half of the wrong results.
        """
        # Many faults raise the same error, so an error is evidence only if everything else agrees.
        is_strict = broke_down(results[wrong[0]])
        for message, mistake in self.wrong_answers():
            if not same(results[wrong[0]], run(mistake, [self.all_cases[wrong[0]]])[0]):
                continue
            agrees = list(map(same, results, run(mistake, self.all_cases)))
            is_excused = [
                len(accepted) > 1 or (broke_down(result) and not is_strict)
                for result, accepted in zip(results, self._accepted, strict=True)
            ]
            explained = sum(agrees[number] for number in wrong)
            if np.logical_or(agrees, is_excused).all() and 2 * explained >= len(wrong):
                return message
        return None

    def _recognise_behind_overflow(
        self, answer: Answer, results: list[Any], shown: int
    ) -> str | None:
        """Try again with wide integers, since an overflow can hide any other mistake."""
        cases = [tuple(map(_widen, case)) for case in self.all_cases]
        if same(run(answer, [cases[shown]])[0], results[shown]):
            return None
        wide = run(answer, cases)
        wrong = self._failures(wide)
        if shown not in wrong:
            return _OVERFLOW
        hidden = self._recognise(wide, wrong)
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
