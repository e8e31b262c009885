"""Comparing a learner's result with the wanted one, and putting the difference into words."""

import traceback
from typing import Any

import numpy as np

# Words from the errors that beginners meet most, and what to do about each.
_REMEDIES = {
    "truth value of an array": "`if`, `min` and `max` work on one number at a time. For whole "
    "arrays there are `np.where`, `np.minimum`, `np.maximum` and `np.array_equal`.",
    "are valid indices": "An index must be an `int`, and `//` leaves a float a float.",
    "must be of integer": "An array of indices must hold ints: use `.astype(int)`.",
    "cannot be interpreted as an integer": "`/` always gives a float. For a size, use `//`.",
    "converted to Python scalars": "`math` and `int` take one number. Use NumPy for arrays.",
    "only integer scalar arrays": "A list cannot be indexed with an array. Use `np.array` first.",
    "bitwise_xor": "A power is written `**` in Python, not `^`.",
    "too deep for desired array": "Flatten the array first, with `.ravel()`.",
    "is not defined": "Check its spelling, and that you have made or imported it.",
}


def same(result: Any, wanted: Any) -> bool:
    """Compare numbers with a tolerance, and treat lists, tuples and arrays alike."""
    if isinstance(result, Exception) or isinstance(wanted, Exception):
        return type(result) is type(wanted)
    if isinstance(wanted, str):
        return isinstance(result, str) and result == wanted
    if isinstance(wanted, set | dict | None):
        return type(result) is type(wanted) and result == wanted
    try:
        if isinstance(wanted, tuple | list) or np.asarray(wanted).dtype.kind == "U":
            return len(result) == len(wanted) and all(map(same, result, wanted))
        return np.shape(result) == np.shape(wanted) and bool(_close(result, wanted).all())
    except (TypeError, ValueError):
        return False


def broke_down(result: Any) -> bool:
    """Whether a result is an error, or holds NaN or infinity."""
    numbers = _as_numbers(result)
    return isinstance(result, Exception) or (numbers is not None and not np.isfinite(numbers).all())


def describe(result: Any, wanted: Any) -> str:
    """Say what can be said about a mistake that we did not foresee."""
    if isinstance(result, Exception):
        return describe_error(result)
    if result is None:
        return "Your function returned nothing for this case. Does every path reach a `return`?"
    if isinstance(wanted, tuple):
        is_sequence = isinstance(result, tuple | list) or np.ndim(result) > 0
        if not is_sequence or len(result) != len(wanted):
            return f"Return {len(wanted)} values, with commas between them."
        place = list(map(same, result, wanted)).index(False)
        detail = _difference(result[place], wanted[place])
        return f"Look at value {place + 1} of the {len(wanted)} that you return. {detail}"
    return _difference(result, wanted)


def describe_error(error: Exception) -> str:
    """Name an error, the learner's last line on the way to it, and a remedy if we know one."""
    steps = traceback.walk_tb(error.__traceback__)
    theirs = [step for step in steps if not step[0].f_globals.get("__package__")]
    frames = traceback.StackSummary.extract(iter(theirs[-1:]))
    where = f" at `{frames[0].line}`" if frames and frames[0].line else ""
    remedies = [remedy for words, remedy in _REMEDIES.items() if words in str(error)]
    report = f"Your function raised {type(error).__name__}{where}: {error}".rstrip(" .:")
    return ". ".join([report, *remedies]).rstrip(".") + "."


def brief(value: Any) -> str:
    """A value as short text, with each row of a small table on a line of its own."""
    if callable(value):
        return getattr(value, "__name__", "a function")
    if isinstance(value, float):
        return repr(float(f"{value:.6g}"))
    if isinstance(value, tuple | list):
        parts = [brief(part) for part in value[:12]]
        if len(value) > 12:
            parts.append("...")
        text = (",\n " if any("\n" in part for part in parts) else ", ").join(parts)
        return f"({text})" if isinstance(value, tuple) else f"[{text}]"
    numbers = _as_numbers(value)
    is_faint = numbers is not None and 0 < np.abs(numbers).max(initial=0) < 0.01
    with np.printoptions(3, threshold=80, edgeitems=2, suppress=not is_faint, legacy="1.25"):
        if not isinstance(value, np.ndarray):
            return repr(value)
        text = np.array2string(value, separator=", ").replace("\n\n", "\n")
    if "..." in text or value.size == 0:
        text += f"  (shape {value.shape})"
    return f"{text}  (uint8)" if value.dtype == np.uint8 else text


def _difference(result: Any, wanted: Any) -> str:
    yours, ours = _as_numbers(result), _as_numbers(wanted)
    if yours is None or ours is None:
        return "The results differ. Work this case through on paper, and compare."
    if yours.shape != ours.shape:
        expected = f"have shape {ours.shape}" if ours.ndim else "be a single number"
        found = f"has shape {yours.shape}" if yours.ndim else "is a single number"
        return f"Your result {found}; it should {expected}."
    if broke_down(yours):
        return "Your result holds NaN or infinity. Is something divided by zero?"
    if pattern := _pattern(yours, ours):
        return pattern
    where = ""
    if ours.size > 1:
        index = tuple(np.argwhere(~_close(yours, ours))[0].tolist())
        where = f", first at `{list(index)}`: you have {yours[index]:.6g} for {ours[index]:.6g}"
    return f"The values differ{where}. Work this case through on paper, and compare."


def _pattern(yours: np.ndarray, ours: np.ndarray) -> str | None:
    """Recognise several values that are all wrong in the same simple way."""
    if len(np.unique(ours[ours != 0])) < 2 or broke_down(ours):
        return None
    if _close(yours, np.trunc(ours)).all():
        return "The fractions have been lost. Look for `//`, `int`, or an array of ints."
    factor = np.sum(yours * ours) / np.sum(ours**2)
    if factor > 0 and _close(yours / factor, ours).all():
        size = "large" if factor > 1 else "small"
        return f"Every value is {max(factor, 1 / factor):.4g} times too {size}."
    return None


def _close(result: Any, wanted: Any) -> np.ndarray:
    # Loose enough for `float32`. A wrong ε is caught by faint inputs, on which it matters.
    return np.isclose(result, wanted, rtol=1e-4, atol=5e-6, equal_nan=True)


def _as_numbers(value: Any) -> np.ndarray | None:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):  # such as a list of rows of different lengths
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None
