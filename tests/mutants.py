"""Wrong answers in bulk: a solution with one small change at a time."""

import ast
import copy

_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.MatMult: [ast.Mult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_CONFUSED = [
    {"max", "min", "mean", "median", "sum"},
    {"maximum", "minimum", "add"},
    {"argmax", "argmin"},
    {"argsort", "sort"},
    {"all", "any"},
    {"std", "var"},
    {"floor", "ceil", "round", "trunc"},
    {"degrees", "radians"},
    {"zeros", "ones"},
    {"zeros_like", "ones_like"},
    {"int", "float"},
    {"array", "asarray"},
    {"gx", "gy"},
    {"x", "y"},
    {"x0", "x1", "y0", "y1"},
    {"a", "b"},
    {"row", "column"},
    {"rows", "columns"},
    {"height", "width"},
    {"top", "left"},
    {"train", "test"},
    {"validation", "test"},
]
# A student may write a value from a visible test where an argument belongs.
_FIXED = {
    **{"bins": [2, 3, 4, 6], "size": [2, 3], "floor": [10], "rings": [1, 3], "k": [1, 3]},
    **{"seed": [0], "repeats": [20], "stride": [1, 2], "step": [2], "softness": [0.25]},
    **{"needed": [0.5], "levels": [3], "objects": [3, 7]},
    **{"cell": [2], "block": [2], "side": [2], "count": [2], "limit": [0.3], "threshold": [0]},
}


def mutants(source):
    """The texts that differ from `source` in one expression or statement."""
    tree = ast.parse(source)
    found = set()
    for node in list(_code_in(tree)):
        for other in [*_changes(node), *_casts(node)]:
            # deepcopy takes whatever its memo holds for an object as that object's copy.
            changed = copy.deepcopy(tree, {id(node): other})
            found.add(ast.unparse(ast.fix_missing_locations(changed)))
    return sorted(found - {ast.unparse(tree)})


def _code_in(node):
    """Every node but the annotations and `zip`'s `strict`, which change no result."""
    if _is_strict(node):
        return
    yield node
    annotations = [getattr(node, "annotation", None), getattr(node, "returns", None)]
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _code_in(child)


def _is_strict(node):
    return isinstance(node, ast.keyword) and node.arg == "strict"


def _changes(node):
    match node:
        case ast.BinOp(left, op, right):
            return [left, right, *(ast.BinOp(left, other, right) for other in _instead_of(op))]
        case ast.BoolOp(op, values):
            fewer = [[each for each in values if each is not value] for value in values]
            others = [ast.BoolOp(other, values) for other in _instead_of(op)]
            return others + [ast.BoolOp(op, rest) for rest in fewer]
        case ast.AugAssign(target, op, value):
            others = [ast.AugAssign(target, other, value) for other in _instead_of(op)]
            return [ast.Assign([target], value), *others]
        case ast.Compare(left, [op], rights):
            return [ast.Compare(left, [other], rights) for other in _instead_of(op)]
        case ast.Constant(bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(float(value)) if 0 < value < 1e-3:  # an ε, or its square
            return [ast.Constant(other) for other in (0, value**0.5, value**2)]
        case ast.Constant(float(value)) if 0 < value < 1:
            return [ast.Constant(round(value * factor, 6)) for factor in (0, 0.9, 1.1, 10)]
        case ast.Constant(int(value) | float(value)):
            return [ast.Constant(value + 1), ast.Constant(value - 1)]
        case ast.UnaryOp(_, inner) | ast.Subscript(inner, _, ast.Load()):
            return [inner]
        case ast.Call(function, arguments, named):
            return _changed_calls(function, arguments, named)
        case ast.Attribute(owner, name):
            return [ast.Attribute(owner, other) for other in _confused_with(name)]
        case ast.Name(name, ast.Load()):
            return [*map(ast.Name, _confused_with(name)), *map(ast.Constant, _FIXED.get(name, []))]
    return []


def _changed_calls(function, arguments, named):
    """The call forgotten, without its keywords, or with its two arguments swapped."""
    changed = [first for first in arguments[:1] if not isinstance(first, ast.Starred)]
    if isinstance(function, ast.Attribute) and ast.unparse(function.value) != "np":
        changed.append(function.value)
    if not all(map(_is_strict, named)):
        changed.append(ast.Call(function, arguments, []))
    name = ast.unparse(function).removeprefix("np.")
    is_symmetric = name in {"min", "max", "minimum", "maximum", "hypot"}
    if len(arguments) == 2 and not is_symmetric:
        changed.append(ast.Call(function, arguments[::-1], named))
    return changed


def _casts(node):
    """A function that drops the fractions or the signs of what goes in, or rounds its result."""
    match node:
        case ast.FunctionDef():
            lines = [line for argument in node.args.args for line in _spoilers_of(argument)]
            return [_starting_with(line, node) for line in lines]
        case ast.Return(ast.Tuple(values)):
            return [
                ast.Return(ast.Tuple([*values[:place], _rounded(value), *values[place + 1 :]]))
                for place, value in enumerate(values)
            ]
        case ast.Return(value) if value is not None:
            return [ast.Return(_rounded(value))]
    return []


def _spoilers_of(argument):
    name = argument.arg
    kind = ast.unparse(argument.annotation) if argument.annotation else "np.ndarray"
    if kind == "np.ndarray":
        return [f"{name} = {name}.astype(int)", f"{name} = abs({name})"]
    if kind == "float":
        return [f"{name} = int({name})", f"{name} = abs({name})"]
    return []


def _starting_with(line, function):
    changed = copy.copy(function)
    changed.body = [*ast.parse(line).body, *function.body]
    return changed


def _rounded(value):
    return ast.parse(f"np.round({ast.unparse(value)})", mode="eval").body


def _instead_of(operator):
    return [kind() for kind in _OPERATORS.get(type(operator), [])]


def _confused_with(name):
    return [other for group in _CONFUSED if name in group for other in group - {name}]
