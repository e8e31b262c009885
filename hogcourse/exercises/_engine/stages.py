"""The stages of a project: exercises that build on one another, and that can be borrowed."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from .catalogue import lesson_keys, lesson_module
from .comparison import describe_error
from .exercise import UNANSWERED, Answer, Case, Exercise, Verdict, is_stub, run


class NotYetError(Exception):
    """Raised by a trial, with what the learner should look at."""


@dataclass(frozen=True, kw_only=True)
class Stage(Exercise):
    """One function of a project.

    Attributes
    ----------
    trial : callable, optional
        Takes the place of `cases` where there is more than one right answer. It puts the
        learner's function to work, and either returns praise or raises :class:`NotYetError`.
    """

    cases: Sequence[Case] = ()
    mistakes: Mapping[str, Answer | tuple[Answer, ...]] = field(default_factory=dict)
    trial: Callable[[Answer], str] | None = None

    def judge(self, answer: Answer) -> Verdict:
        """Judge this stage; if it fails because of an earlier one, say that instead."""
        if is_stub(answer):
            return UNANSWERED
        verdict = _try(self.trial, answer) if self.trial else super().judge(answer)
        if verdict.status == "wrong":
            for stage, helper in self.helpers(answer):
                if stage.judge(helper).status != "right":
                    advice = f"This stage calls `{stage.name}`, which does not pass yet. "
                    return Verdict("wrong", advice + "Finish or borrow that one first.")
        if verdict.status == "right":
            for result, wanted in zip(
                run(answer, self.cases), run(self.solution, self.cases), strict=True
            ):
                if advice := _wrong_type(result, wanted):
                    return Verdict("wrong", f"The values are right, but {advice}")
        return verdict

    def helpers(self, answer: Answer) -> list[tuple["Stage", Answer]]:
        """The earlier stages that an answer calls, each with the learner's function for it."""
        if not isinstance(answer, FunctionType):
            return []
        stages = sys.modules[self.solution.__module__].EXERCISES
        called = _names(answer.__code__) & answer.__globals__.keys()
        earlier = stages[: [stage.name for stage in stages].index(self.name)]
        return [(each, answer.__globals__[each.name]) for each in earlier if each.name in called]

    def unwritten(self, answer: Answer) -> list[str]:
        """The names of this stage, and of all that it rests on, that are still empty."""
        if is_stub(answer):
            return [self.name]
        return [name for stage, helper in self.helpers(answer) for name in stage.unwritten(helper)]


def borrow(function: Answer) -> Answer:
    """Write ``@borrow`` above a stage to use our version of it. It still calls your stages."""
    solution = _stage(function).solution
    lent = FunctionType(solution.__code__, function.__globals__, argdefs=solution.__defaults__)
    lent.__dict__["is_borrowed"] = True
    return lent


def yours_or_ours(*functions: Answer) -> Any:
    """Your functions if they are written, and until then ours, so that a project always runs."""
    missing = [name for function in functions for name in _stage(function).unwritten(function)]
    if missing:
        print(f"This is our code at work, because your {missing[0]} is not written yet.")
        functions = tuple(_stage(function).solution for function in functions)
    return functions if len(functions) > 1 else functions[0]


def waiting(description: str) -> AbstractContextManager[Any]:
    """Show a clock while the code in a ``with`` block runs."""
    from ..._support.progress import progress

    return progress(description)


def require(condition: Any, advice: str) -> None:
    """End a trial with `advice`, unless the `condition` holds."""
    if not condition:
        raise NotYetError(advice)


def _try(trial: Callable[[Answer], str], answer: Answer) -> Verdict:
    try:
        with np.errstate(all="ignore"):
            return Verdict("right", trial(answer))
    except NotYetError as advice:
        return Verdict("wrong", str(advice))
    except Exception as error:  # the learner's mistake must not stop "Run All"
        return Verdict("wrong", describe_error(error))


def _wrong_type(result: Any, wanted: Any) -> str:
    """Why right values would still trip up a later stage, or nothing if they would not."""
    if not isinstance(wanted, np.ndarray):
        return ""
    if not isinstance(result, np.ndarray):
        return "later stages need them in a NumPy array. Wrap the result in `np.array`."
    name, kinds = {"i": ("int", "iu"), "b": ("bool", "b")}.get(wanted.dtype.kind, ("", ""))
    if name and result.dtype.kind not in kinds:
        return f"later stages need `dtype={name}`, even if the array is empty."
    return ""


def _stage(function: Answer) -> Stage:
    for key in lesson_keys():
        for stage in lesson_module(key).EXERCISES if str(key).startswith("project") else []:
            if stage.name == function.__name__:
                return stage
    raise ValueError(f"No project has a stage named {function.__name__!r}; keep its own name.")


def _names(code: CodeType) -> set[str]:
    """The global names in some code, with those in its comprehensions and inner functions."""
    inner = [_names(part) for part in code.co_consts if isinstance(part, CodeType)]
    return set(code.co_names).union(*inner)
