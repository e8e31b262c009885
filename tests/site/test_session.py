"""How the browser's Python runs one cell. The same code runs here, under CPython."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from in_browser.session import answer, run_cell

HEAVY = "raise RuntimeError('this statement was not needed')"


def cells_of(*sources, answers=()):
    return [
        {"id": f"c{index}", "source": source, "is_answer": index in answers}
        for index, source in enumerate(sources)
    ]


def run(*sources, answers=()):
    return run_cell(cells_of(*sources, answers=answers))


@pytest.mark.parametrize(
    ("earlier", "last", "value"),
    [
        (["import absent, math", HEAVY], "math.floor(2.5)", "2"),
        (["a = 1", "b = a + 1", "a = absent"], "b", "2"),
        (["a = absent", "a = 3"], "a", "3"),
        (["a = [0]", "for i in range(3):\n    a[0] += i"], "a", "[3]"),
        (["a = []", "a.append(4)"], "a", "[4]"),
        (["a = 1", "a += 1"], "a", "2"),
        (["a = 1", "if False:\n    a = 2"], "a", "1"),
        (["angle = absent"], "def f(angle):\n    return angle\nf(5)", "5"),
        (["i = absent"], "[i for i in range(2)]", "[0, 1]"),
        (["i = 7", "b = [i for i in absent]"], "i", "7"),
        (["def f():\n    return later", "later = 6"], "f()", "6"),
        (["%timeit 1", "a = 1"], "a", "1"),
    ],
)
def test_only_what_a_cell_needs_is_run(earlier, last, value):
    assert run(*earlier, last)["text"] == value


NAMES = st.sampled_from("abc")
FORMS = ["{0} = {1} + 1", "{0} += {1}", "if {1} % 2:\n    {0} = 9", "{0}, {1} = {1}, 2 * {0}"]
FORMS += ["for _ in range(2):\n    {0} = {0} + {1}", "{0} = sum({1} for _ in range(3))"]


@given(st.lists(st.builds(str.format, st.sampled_from(FORMS), NAMES, NAMES), max_size=8), NAMES)
def test_the_result_is_that_of_running_everything(cells, name):
    cells, names = ["a = 1", "b = 2", "c = 3", *cells], {}
    exec("\n".join(cells), names)
    assert run(*cells, name)["text"] == repr(names[name])


def test_a_cell_sees_the_readers_earlier_answers_and_says_so():
    result = run("def double(x):\n    return 2 * x", "double(4)", answers=[0])
    assert (result["text"], result["uses_answers"]) == ("8", True)
    assert not run("def double(x): ...", "4", answers=[0])["uses_answers"]


def test_an_unfinished_answer_stops_only_the_cells_that_call_it():
    broken = "def double(x):\n    return 2 *"
    assert run(broken, "1 + 1", answers=[0])["text"] == "2"
    error = run(broken, "double(1)", answers=[0])["error"]
    assert "SyntaxError" in error
    assert "answer 1" in error


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("a = 1\nb = a / 0", ["line 2", "b = a / 0", "ZeroDivisionError"]),
        ("def f(:", ["SyntaxError", "line 1"]),
        ("raise SystemExit(3)", ["SystemExit"]),
        ("import absent_library", ["absent_library", "only NumPy"]),
    ],
)
def test_a_mistake_is_explained_in_the_readers_own_lines(source, words):
    error = run(source)["error"]
    assert all(word in error for word in words)
    assert "session.py" not in error


def test_only_the_start_of_a_flood_of_printing_is_kept():
    printed = run("print('not mine')\na = 1", "for i in range(50_000):\n    print(a)")["printed"]
    assert printed.startswith("1\n1\n")
    assert printed.endswith("and more.")
    assert len(printed) < 11_000


def test_an_explorer_is_kept_and_answers_its_messages():
    cells = cells_of("from hogcourse.explorers.lesson04 import explore_votes", "explore_votes()")
    assert json.loads(answer(json.dumps({"cells": cells}))[0])["is_explorer"]
    events = [{"type": "set", "name": "angle", "value": 30}]
    reply, _ = answer(json.dumps({"explorer": "c1", "message": {"events": events}}))
    assert "100% to bin 1" in json.loads(reply)["note"]
