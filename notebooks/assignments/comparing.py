"""The tests' own tools. Run this cell; you need not read it."""

# Modules are imported inside the functions, so that your variables may have any names.
import typing as _typing

import numpy as np


def same_numbers(result: _typing.Any, expected: _typing.Any) -> bool:
    """Whether two arrays have the same shape and, apart from rounding, the same values."""
    try:
        return np.shape(result) == np.shape(expected) and np.allclose(result, expected, atol=1e-4)
    except (TypeError, ValueError):  # The result is not an array of numbers.
        return False


def agrees(function: _typing.Callable, name: str) -> bool:
    """Whether `function` gives the solution's result in each of the cases recorded as `name`.

    The cases are tried from the smallest to the largest, and the first that fails is printed.
    """
    from contextlib import redirect_stdout
    from copy import deepcopy
    from io import StringIO

    for arguments, expected in _recorded_cases(name):
        given, printed = deepcopy(arguments), StringIO()
        try:
            with redirect_stdout(printed):
                result = function(*given.values())
        except Exception:
            _show_case(function, arguments, printed.getvalue())
            raise
        changed = [key for key in arguments if not _is_unchanged(given[key], arguments[key])]
        if changed or not same_numbers(result, expected):
            _show_case(function, arguments, printed.getvalue())
            if changed:
                print(f"\nThe call changed `{changed[0]}`, which should stay as it was.")
            else:
                _show_difference(result, expected)
            return False
    return True


def _recorded_cases(name: str) -> list:
    import base64
    import json
    import zlib

    def revive(item: dict) -> _typing.Any:
        if "dtype" in item:
            return np.array(item["values"], item["dtype"]).reshape(item["shape"])
        return tuple(item["tuple"]) if "tuple" in item else item

    every_text = json.loads(zlib.decompress(base64.b64decode(_RECORDED)))
    return json.loads(every_text[name], object_hook=revive)


def _is_unchanged(after: _typing.Any, before: _typing.Any) -> bool:
    return not isinstance(before, np.ndarray) or np.array_equal(after, before)


def _show_case(function: _typing.Callable, arguments: dict, printed: str) -> None:
    call = f"{getattr(function, '__name__', 'function')}({', '.join(arguments)})"
    print(f"The smallest generated case that fails is {call}, with")
    for key, value in arguments.items():
        _show(f"{key} = ", value)
    if printed:
        print(f"\nYour code printed:\n{printed.rstrip()}")


def _show_difference(result: _typing.Any, expected: _typing.Any) -> None:
    print()
    _show("Expected: ", expected)
    _show("Returned: ", result)
    try:
        result, expected = np.asarray(result, float), np.asarray(expected, float)
    except (TypeError, ValueError):
        return
    if result.shape != expected.shape:
        print(f"\nThe shape is {result.shape}, and should be {expected.shape}.")
    elif result.ndim:
        place = np.argwhere(~np.isclose(result, expected, atol=1e-4))[0].tolist()
        ours, yours = expected[tuple(place)], result[tuple(place)]
        print(f"\nThe first difference is at {place}: {yours:.7g} should be {ours:.7g}.")


def _show(label: str, value: _typing.Any) -> None:
    """Print a value in full, with its later lines indented to match the first."""
    from pprint import pformat

    with np.printoptions(precision=6, suppress=True, threshold=10_000, linewidth=80):
        text = pformat(value, width=80, sort_dicts=False)
    print(label + text.replace("\n", "\n" + " " * len(label)))


# The generated inputs and the solutions' results, compressed. They hold no code.
_RECORDED = ""
