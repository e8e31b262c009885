"""Answers written as learners write them, not taken from the checks' own lists."""

import math
from dataclasses import replace

import numpy as np
import pytest
from exercises.other_ways import OTHER_WAYS

from hogcourse.exercises import check
from hogcourse.exercises._engine.catalogue import lesson_keys, lesson_module
from hogcourse.exercises._engine.inputs import generated_cases

WITH_INPUTS = {
    f"{key}.{exercise.name}": exercise
    for key in lesson_keys()
    for exercise in lesson_module(key).EXERCISES
    if exercise.inputs
}


def judge(lesson, index, answer):
    return lesson_module(lesson).EXERCISES[index].judge(answer)


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_INPUTS)
def test_an_answer_written_another_way_passes_whatever_the_seed(name):
    exercise = WITH_INPUTS[name]
    unseen = [case for seed in (1, 2, 3) for case in generated_cases(exercise.inputs, seed)]
    verdict = replace(exercise, cases=[*exercise.cases, *unseen]).judge(OTHER_WAYS[name])
    assert verdict.status == "right", verdict


def test_only_stages_with_many_right_answers_go_without_generated_inputs():
    exercises = [each for key in lesson_keys() for each in lesson_module(key).EXERCISES]
    assert all(exercise.inputs or exercise.trial for exercise in exercises)


def test_equal_scores_may_come_in_either_order_but_not_twice():
    def by_looking_up(scores, limit):
        hard = sorted(scores[scores > -1], reverse=True)
        return [list(scores).index(score) for score in hard[:limit]]

    assert judge(15, 0, by_looking_up).status == "wrong"


@pytest.mark.parametrize(
    ("lesson", "index", "answer", "false_words"),
    [
        (3, 1, lambda gx, gy: np.array([gx, gy])[:, np.hypot(gx, gy).argmin()], "negative change"),
        (6, 0, lambda v, n: v.reshape(n, len(v) // n, n, -1).sum(axis=(1, 3)), "other two axes"),
        (6, 0, lambda v, n: v.reshape(n, len(v) // n, n, -1).sum(axis=(0, 2)), "other two axes"),
        (2, 1, lambda patch: 0, "matrix product"),
    ],
)
def test_a_mistake_is_not_named_for_agreeing_on_one_case(lesson, index, answer, false_words):
    verdict = judge(lesson, index, answer)
    assert verdict.status == "wrong" and false_words not in verdict.message


def test_a_different_right_answer_passes():
    def with_a_loop(magnitude, angle, bins):
        histogram = [0] * bins
        for m, a in zip(magnitude.flat, angle.flat, strict=True):
            histogram[math.floor(a * bins / 180)] += m
        return histogram

    assert judge(4, 0, with_a_loop).status == "right"
    assert judge(7, 0, lambda c, n: np.histogram(c, n, (0, 256))[0] / c.size).status == "right"


@pytest.mark.parametrize(
    ("lesson", "index", "answer", "words"),
    [
        (0, 0, lambda image: image[::-1], "upside down"),
        (
            1,
            1,
            lambda g: (g[::2, ::2] + g[1::2, ::2] + g[::2, 1::2] + g[1::2, 1::2]) / 4,
            "overflow",
        ),
        (2, 0, lambda g: np.pad(g[2:] - g[:-2], [(1, 1), (0, 0)]), "wrapped"),
        (3, 0, lambda gx, gy: np.rad2deg(np.arctan2(gx, gy)) % 180, "swapped"),
        (3, 0, lambda gx, gy: np.arctan2(gy, gx), "radians"),
        (3, 0, lambda gx, gy: np.zeros(3), "shape (3,)"),
        (3, 0, lambda gx, gy: gx.angle, "AttributeError"),
        (3, 0, lambda gx, gy: "45", "differ"),
        (3, 1, lambda gx, gy: gx[0], "2 values"),
    ],
)
def test_a_wrong_answer_is_explained(lesson, index, answer, words):
    verdict = judge(lesson, index, answer)
    assert verdict.status == "wrong"
    assert words in verdict.message


def test_an_answer_that_changes_its_input_does_not_spoil_the_next_try():
    def in_place(image):
        image[:] = 0
        return image

    assert judge(0, 0, in_place).status == "wrong"
    assert "[[1, 2, 3]," in judge(0, 0, np.flipud).example


def test_an_error_message_stays_text_and_a_renamed_function_is_explained():
    def mirror(image):
        raise ValueError("<img src=x>")

    assert "<img" not in check(0, mirror).data
    with pytest.raises(ValueError, match="'mirror', 'count_cells'"):
        check(0, np.flipud)


def votes(choose_bin, *, add=True):
    def hard_votes(magnitude, angle, bins):
        histogram = np.zeros(bins)
        for m, a in zip(magnitude.flat, angle.flat, strict=True):
            i = int(choose_bin(a, 180 / bins))
            histogram[i] = histogram[i] * add + m
        return histogram

    return hard_votes


def soft_unit(v):
    return v / np.sqrt(v @ v + 1e-5)


def unit(v):
    return v / np.linalg.norm(v)


@pytest.mark.parametrize(
    ("lesson", "index", "answer", "words"),
    [
        (4, 0, votes(lambda a, width: a // width, add=False), "`=` replaces it"),
        (4, 0, votes(lambda a, width: a // 20), "always 20° wide"),
        (4, 0, votes(lambda a, width: round(a / width)), "Round down"),
        (4, 0, votes(lambda a, width: round(a / 20)), "Round down"),
        (4, 0, votes(lambda a, width: a // int(width)), "22.5°"),
        (1, 0, lambda im: (im[..., 0] + im[..., 1] + im[..., 2]) / 3, "plain average"),
        (1, 0, lambda im: (im[..., 0] + im[..., 1] + im[..., 2]) / 3, "overflowed"),
        (5, 0, unit, "plain L2"),
        (5, 0, lambda v: unit(v).clip(max=0.2), "second time"),
        (5, 0, lambda v: unit(unit(v).clip(max=0.2)), "0 / 0"),
        (7, 0, lambda c, n: np.bincount(c.ravel() * n // 64 // 4, minlength=n) / c.size, "overf"),
        (5, 0, lambda v: soft_unit(soft_unit(v).clip(max=0.2)), "ε is too large"),
        (3, 1, lambda gx, gy: [gx[0], gy[0]], "value 1 of the 2"),
        (3, 1, lambda gx, gy: np.array([gx[1], gy[0]]), "value 2 of the 2"),
        (4, 1, lambda angle, bins: [0.0] * (bins + 1), "shape (10,)"),
        (6, 0, lambda values, cell: values[::cell, ::cell], "at `[0, 0]`: you have 0 for 10"),
        (1, 0, lambda im: im @ [0.299, 0.587, 0.114] / 255, "255 times too small"),
        (1, 0, lambda im: (im @ [0.299, 0.587, 0.114]) // 1, "fractions"),
        (3, 0, lambda gx, gy: math.atan2(gy, gx), "Use NumPy for arrays"),
        (3, 1, lambda gx, gy: gx ^ 2, "`**`"),
        (4, 0, lambda m, a, bins: np.zeros(bins)[a[0, 0] // 20], "must be an `int`"),
        (5, 0, lambda v: min(unit(v), 0.2), "`np.minimum`"),
        (7, 0, lambda c, n: np.bincount(c // 64), "`.ravel()`"),
    ],
)
def test_a_mistake_is_named_even_beside_a_second_fault(lesson, index, answer, words):
    verdict = judge(lesson, index, answer)
    assert words in verdict.message
    assert sum(np.size(argument) for argument in verdict.case) <= 17


def test_a_missing_return_is_told_from_an_empty_answer():
    def empty(image):
        """Nothing is written yet."""

    assert "Replace the `...`" in judge(0, 0, empty).message
    assert "returns nothing" in judge(0, 0, lambda image: print(image[:, ::-1])).message


def test_the_failing_case_is_laid_out_for_paper():
    assert judge(0, 0, np.flipud).example.splitlines() == [
        "image:    [[1, 2, 3],",
        "           [4, 5, 6]]",
        "expected: [[3, 2, 1],",
        "           [6, 5, 4]]",
        "yours:    [[4, 5, 6],",
        "           [1, 2, 3]]",
    ]


@pytest.mark.parametrize(
    "result", [object(), "text", [[1], [2, 3]], {"a": 1}, 1j, np.array(["a"]), (None,), iter([])]
)
@pytest.mark.slow
def test_no_result_is_too_strange_to_judge(result):
    for key in lesson_keys():
        for exercise in lesson_module(key).EXERCISES:
            assert exercise.judge(lambda *arguments: result).status == "wrong"
