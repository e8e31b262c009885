"""Wrong answers in bulk: a solution with one small change at a time."""

import ast
import copy

_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
}
_CONFUSED = [
    {"max", "min", "mean", "median", "sum"},
    {"maximum", "minimum", "add"},
    {"argmax", "argmin"},
    {"std", "var"},
    {"array", "asarray"},
    {"gx", "gy"},
    {"x", "y"},
    {"a", "b"},
    {"rows", "columns"},
    {"height", "width"},
    {"top", "left"},
    {"train", "test"},
]
# A student may write a value from a visible test where an argument belongs.
_FIXED = {
    **{"bins": [2, 3, 4, 6], "size": [2, 3], "floor": [10], "rings": [1, 3], "k": [1, 3]},
    **{"seed": [0], "repeats": [20], "stride": [1, 2], "step": [2], "softness": [0.25]},
    **{"needed": [0.5], "levels": [3], "objects": [3, 7]},
}


def mutants(source):
    """The texts that differ from `source` in one expression."""
    tree, found = ast.parse(source), set()
    for node in list(ast.walk(tree)):
        for other in _changes(node):
            # deepcopy takes whatever its memo holds for an object as that object's copy.
            found.add(ast.unparse(copy.deepcopy(tree, {id(node): other})))
    return sorted(found)


def _changes(node):
    match node:
        case ast.BinOp(left, op, right):
            others = [ast.BinOp(left, kind(), right) for kind in _OPERATORS.get(type(op), [])]
            return [left, right, *others]
        case ast.Compare(left, [op], rights):
            return [ast.Compare(left, [kind()], rights) for kind in _OPERATORS.get(type(op), [])]
        case ast.Constant(int(value) | float(value)):
            return [ast.Constant(value + 1), ast.Constant(value - 1)]
        case ast.UnaryOp(_, inner) | ast.Subscript(inner, _, ast.Load()):
            return [inner]
        case ast.Call(function, arguments, named):
            return [*arguments[:1], *([ast.Call(function, arguments, [])] if named else [])]
        case ast.Attribute(owner, name):
            return [ast.Attribute(owner, other) for other in _confused_with(name)]
        case ast.Name(name, ast.Load()):
            return [*map(ast.Name, _confused_with(name)), *map(ast.Constant, _FIXED.get(name, []))]
    return []


def _confused_with(name):
    return [other for group in _CONFUSED if name in group for other in group - {name}]
