"""A support vector machine (Cortes and Vapnik, 1995), for two classes labelled −1 and 1."""

import numpy as np


def linear_kernel(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The dot product of each row of `a` with each row of `b`."""
    return a @ b.T


def rbf_kernel(a: np.ndarray, b: np.ndarray, gamma: float) -> np.ndarray:
    """How alike each row of `a` is to each row of `b`: 1 if they are equal, 0 if far apart."""
    squared_distances = np.sum((a[:, None] - b) ** 2, axis=2)
    return np.exp(-gamma * squared_distances)


def fit_svm(likeness: np.ndarray, signs: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """Find how much say each training point gets, from 0 to `C`.

    A new point's score is ``kernel(new, training) @ votes + offset``. This solves the SVM's dual
    problem by an interior-point method, which takes the same few steps however the points lie.

    Parameters
    ----------
    likeness : (points, points) ndarray
        A kernel, applied to every pair of training points.
    signs : (points,) ndarray of −1 and 1
    C : float

    Returns
    -------
    votes : (points,) ndarray
        Each point's say times its sign. It is 0 except for the support vectors.
    offset : float

    Examples
    --------
    >>> points = np.array([[0.0], [2.0], [5.0]])
    >>> votes, offset = fit_svm(linear_kernel(points, points), np.array([-1, 1, 1]), C=10)
    >>> votes.round(3), round(offset, 3)
    (array([-0.5,  0.5,  0. ]), -1.0)
    """
    count = len(signs)
    agreement = likeness * signs * signs[:, None]
    say, offset = np.full(count, C / 2), 0.0
    pushes = np.ones((2, count))  # how hard the limits 0 and C push each say away from them
    inwards = np.array([[1], [-1]])
    for _ in range(60):
        room = np.array([say, C - say])
        barrier = 0.1 * np.mean(room * pushes)  # it weakens at every step
        if barrier < 1e-12 * C:
            break
        # This is one step of Newton's method, which also makes the votes add up to 0.
        curvature = agreement + np.diag(np.sum(pushes / room, axis=0))
        downhill = 1 - agreement @ say - offset * signs + np.sum(inwards * barrier / room, axis=0)
        system = np.block([[curvature, signs[:, None]], [signs, 0]])
        step = np.linalg.solve(system, np.append(downhill, -signs @ say))
        room_step = inwards * step[:-1]
        push_step = (barrier - pushes * room_step) / room - pushes
        # The step stops short of any limit.
        length = 0.99 / max(1, np.max(-room_step / room), np.max(-push_step / pushes))
        say, offset = say + length * step[:-1], offset + length * step[-1]
        pushes += length * push_step
    return np.where(say > pushes[0], say * signs, 0), float(offset)
