"""Answers written as learners write them, not taken from the checks' own lists."""

import math

import numpy as np
import pytest

from hogcourse.exercises import check
from hogcourse.exercises.catalogue import lesson_module


def judge(lesson, index, answer):
    return lesson_module(lesson).EXERCISES[index].judge(answer)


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
