"""The stages of a project: exercises that build on one another, and that can be borrowed."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from ..._support.validation import one_of
from .catalogue import lesson_keys, lesson_module
from .comparison import describe_error
from .exercise import UNANSWERED, Answer, Exercise, Verdict, is_stub, run
from .inputs import Case, Draw


class NotYetError(Exception):
    """Raised by a trial, with what the learner should look at."""


class BelowTheBarError(NotYetError):
    """Raised by a trial of a stage that works, and is not good enough yet."""


@dataclass(frozen=True, kw_only=True)
class Stage(Exercise):
    """One function of a project.

    Attributes
    ----------
    trial : callable, optional
        For what no list of cases can judge, such as a task with many right answers. It puts the
        learner's function to work, and either returns praise or raises :class:`NotYetError`.
    """

    cases: Sequence[Case] = ()
    inputs: Callable[[Draw], Case] | None = None
    mistakes: Mapping[str, Answer | tuple[Answer, ...]] = field(default_factory=dict)
    trial: Callable[[Answer], str] | None = None

    def judge(self, answer: Answer) -> Verdict:
        """Judge this stage; if it fails because of an earlier one, say that instead."""
        if is_stub(answer):
            return UNANSWERED
        verdict = self._judge_alone(answer)
        if verdict.status != "wrong":
            return verdict
        helpers = self._helpers(answer)
        for stage, helper in helpers:
            if helper is None or stage.judge(helper).status != "right":
                advice = f"This stage calls `{stage.name}`, which does not pass yet. "
                advice += "Finish or borrow that one first."
                return Verdict("wrong", advice, can_run=verdict.can_run)
        if verdict.can_run or not helpers:
            return verdict
        return self._judge_with_our_helpers(answer, [stage for stage, _ in helpers]) or verdict

    def _judge_alone(self, answer: Answer) -> Verdict:
        tried = _try(self.trial, answer) if self.trial else None
        if tried and (tried.status == "wrong" or not self.all_cases):
            return tried
        verdict = super().judge(answer)
        if verdict.status != "right":
            return verdict
        for result, accepted in zip(run(answer, self.all_cases), self._accepted, strict=True):
            if advice := _wrong_type(result, accepted[0]):
                return Verdict("wrong", f"The values are right, but {advice}")
        return replace(tried or verdict, can_run=True)

    def _judge_with_our_helpers(self, answer: Answer, stages: list["Stage"]) -> Verdict | None:
        """The verdict if the fault lies in earlier stages, although they pass their own checks."""
        verdict = self._judge_alone(_calling_ours(answer, stages))
        if verdict.status != "right":
            return None
        if not self.trial:  # a difference in an IoU's last digit may tip a case with a tie
            return verdict
        suspects = [s for s in stages if self._judge_alone(_calling_ours(answer, [s])).can_run]
        names = " and ".join(f"`{stage.name}`" for stage in suspects or stages)
        advice = "Does your version round its results, or change the arrays that it is given?"
        return Verdict("wrong", f"This stage passes with our {names}, but not with yours. {advice}")

    def _helpers(self, answer: Answer) -> list[tuple["Stage", Answer | None]]:
        """The earlier stages that an answer calls, each with the learner's function, if any."""
        if not isinstance(answer, FunctionType):
            return []
        stages = sys.modules[self.solution.__module__].EXERCISES
        earlier = stages[: [stage.name for stage in stages].index(self.name)]
        called = [stage for stage in earlier if stage.name in _names(answer.__code__)]
        helpers = [(stage, answer.__globals__.get(stage.name)) for stage in called]
        return [(stage, helper) for stage, helper in helpers if helper is not stage.solution]

    def first_fault(self, answer: Answer | None) -> str:
        """The name of the earliest stage that stops this one from working."""
        for stage, helper in self._helpers(answer) if answer else []:
            if helper is None or not stage.judge(helper).can_run:
                return stage.first_fault(helper)
        return self.name


def borrow(function: Answer) -> Answer:
    """Write ``@borrow`` above a stage to use our version of it. It still calls your stages."""
    stage = _stages().get(function.__name__)
    if stage is None:
        return function  # its check will say that the name is not a stage's
    solution = stage.solution
    lent = FunctionType(solution.__code__, function.__globals__, argdefs=solution.__defaults__)
    lent.__dict__["is_borrowed"] = True
    return lent


def reserve_stages(project: str, names: dict[str, Any]) -> None:
    """Give each stage's name an empty function, so that a misspelt ``def`` stops nothing."""
    for stage in lesson_module(project).EXERCISES:

        def missing() -> None: ...

        missing.__name__, missing.__dict__["is_missing"] = stage.name, True
        names.setdefault(stage.name, missing)


def yours_or_ours(*functions: Answer) -> Any:
    """Your functions if they work, and until then ours, so that a project always runs.

    A stage that only falls short of its project's bar counts as working.
    """
    known = _stages()
    for function in functions:
        one_of(function.__name__, known, "Your function's name")
    stages = [known[function.__name__] for function in functions]
    for stage, function in zip(stages, functions, strict=True):
        if not stage.judge(function).can_run:
            fault = stage.first_fault(function)
            print(f"This is our code at work, because your {fault} does not pass yet.")
            functions = tuple(stage.solution for stage in stages)
            break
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
            return Verdict("right", trial(answer), can_run=True)
    except NotYetError as advice:
        return Verdict("wrong", str(advice), can_run=isinstance(advice, BelowTheBarError))
    except Exception as error:  # the learner's mistake must not stop "Run All"
        return Verdict("wrong", describe_error(error))


def _wrong_type(result: Any, wanted: Any) -> str:
    """Why right values would still trip up a later stage, or nothing if they would not."""
    if isinstance(wanted, tuple):
        return next(filter(None, map(_wrong_type, result, wanted)), "")
    if not isinstance(wanted, np.ndarray):
        return ""
    if not isinstance(result, np.ndarray):
        return "later stages need them in a NumPy array. Wrap the result in `np.array`."
    types = {"i": ("int", "iu"), "b": ("bool", "b"), "f": ("float", "f")}
    name, kinds = types.get(wanted.dtype.kind, ("", ""))
    if name and result.dtype.kind not in kinds:
        return f"later stages need `dtype={name}`, whatever the input."
    return ""


def _stages() -> dict[str, Stage]:
    projects = [key for key in lesson_keys() if str(key).startswith("project")]
    return {stage.name: stage for key in projects for stage in lesson_module(key).EXERCISES}


def _calling_ours(answer: Any, stages: list[Stage]) -> Answer:
    """A copy of a learner's function that calls our versions of these stages."""
    names = answer.__globals__ | {stage.name: stage.solution for stage in stages}
    return FunctionType(answer.__code__, names, None, answer.__defaults__, answer.__closure__)


def _names(code: CodeType) -> set[str]:
    """The global names in some code, with those in its comprehensions and inner functions."""
    inner = [_names(part) for part in code.co_consts if isinstance(part, CodeType)]
    return set(code.co_names).union(*inner)
