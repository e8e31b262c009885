"""HOG inversion, and what lesson 18 says about its explorer."""

import numpy as np
import pytest
from explorer_tools import work_every_control
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from hogcourse.descriptors.inversion import CELL, SIDE, SPAN, correlation, invert, ridge_weights
from hogcourse.explorers.lesson18 import explore_inversion


@given(st.integers(0, 99), st.floats(0.01, 100))
def test_ridge_equals_scikit_learns(seed, penalty):
    inputs, outputs = np.random.default_rng(seed).normal(size=(2, 12, 5))
    expected = Ridge(penalty, fit_intercept=False).fit(inputs, outputs).coef_.T
    assert_allclose(ridge_weights(inputs, outputs, penalty), expected, atol=1e-9)


def test_weights_that_copy_each_cell_give_the_cells_back():
    cells = np.random.default_rng(0).random((5, 7, 1))
    copying = np.kron(np.eye(SPAN**2).reshape(-1, SPAN, SPAN), np.ones((CELL, CELL)))
    expected = np.kron(cells[..., 0], np.ones((CELL, CELL)))
    assert_allclose(invert(cells, copying.reshape(-1, SIDE**2)), expected, atol=1e-6)


@pytest.mark.slow
def test_the_explorer_bears_the_lesson_out():
    def guess(**values):
        return explore_inversion().move(**values).view.panels[2].pixels

    photo, usual = explore_inversion().view.panels[0].pixels, guess()
    assert correlation(guess(light=2), usual) > 0.99
    assert correlation(guess(bins=6), usual) > correlation(guess(cell_size=12), usual) + 0.1
    assert correlation(guess(bins=6), photo) > correlation(usual, photo) - 0.05 > 0.5
    assert abs(correlation(guess(signed=False), photo)) < 0.15
    work_every_control(explore_inversion())
