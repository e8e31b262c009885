"""No small change to a solution is called right, and no diagnosis of one is a coincidence."""

import ast
import inspect
import re
from pathlib import Path

import pytest
import skimage.transform
from mutants import mutants

from hogcourse.exercises._engine.catalogue import lesson_keys, lesson_module
from hogcourse.exercises._engine.comparison import broke_down, same
from hogcourse.exercises._engine.exercise import run
from hogcourse.exercises._engine.inputs import generated_cases

EXERCISES = {
    f"{key}.{exercise.name}": exercise
    for key in lesson_keys()
    for exercise in lesson_module(key).EXERCISES
}


def excuses():
    """Each pair of an exercise and a piece of a changed line that the list excuses."""
    lines = (
        Path(__file__).with_name("harmless_mutants.txt").read_text(encoding="utf-8").splitlines()
    )
    rows = [line.split(": ", 1) for line in lines if line and not line.startswith("#")]
    return [(name, piece) for name, pieces in rows for piece in pieces.split(" ; ")]


def changed_solutions(exercise):
    """Each mutant's changed line, and the mutant as a function."""
    source = inspect.getsource(exercise.solution)
    original = ast.unparse(ast.parse(source)).splitlines()
    for mutant in mutants(source):
        lines = mutant.splitlines()
        changed = next(line for line, was in zip(lines, original, strict=False) if line != was)
        names = exercise.solution.__globals__ | {"turn": counting_turns(), "__package__": None}
        exec(re.sub(r"\bwhile ", "while turn() and ", mutant), names)
        yield changed.strip(), names[exercise.name]


def counting_turns():
    """A changed loop may never end, so it gets a limit far above what a whole check needs."""
    turns = iter(range(1, 2000))
    return lambda: next(turns)


@pytest.fixture(autouse=True)
def no_giant_pictures(monkeypatch):
    """A changed pyramid may grow where it should shrink, until the memory is full."""
    rescale = skimage.transform.rescale

    def modestly(picture, scale):
        if not 0.1 < scale <= 2:
            raise MemoryError
        return rescale(picture, scale)

    monkeypatch.setattr(skimage.transform, "rescale", modestly)


def assert_the_diagnosis_holds_on_unseen_inputs(exercise, answer, message):
    mistakes = [mistake for words, mistake in exercise.wrong_answers() if words == message]
    if not mistakes:
        return
    unseen = generated_cases(exercise.inputs, seed=1)[::3]
    cases = [case for case in unseen if not exercise._untied(case)]
    results = run(answer, cases)
    assert any(
        all(broke_down(a) or same(a, b) for a, b in zip(results, run(mistake, cases), strict=True))
        for mistake in mistakes
    ), message


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", EXERCISES)
def test_every_mutant_is_rejected_or_listed_as_harmless(name):
    exercise, unexcused = EXERCISES[name], []
    pieces = {piece for owner, piece in excuses() if owner == name}
    unused = set(pieces)
    for line, answer in changed_solutions(exercise):
        matching = {piece for piece in pieces if piece in line}
        if matching and not matching & unused:
            continue  # either verdict would do, and a detector takes a while to judge
        verdict = exercise.judge(answer)
        if verdict.status == "right":
            unused -= matching
            if not matching:
                unexcused.append(line)
        assert_the_diagnosis_holds_on_unseen_inputs(exercise, answer, verdict.message)
    assert unexcused == []
    assert unused == set(), "These excuse no mutant that passes."


def test_the_list_names_only_real_exercises():
    assert {name for name, _ in excuses()} <= set(EXERCISES)
