"""Finding the earlier statements that a cell depends on.

A browser cannot run a whole lesson, because most of them plot, or read a data set. It runs only
the statements that lead to the names which one cell uses.
"""

import ast
import copy
import symtable
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_MUTATING_METHODS = {"add", "append", "extend", "fill", "fit", "insert", "sort", "update"}
_BLOCKS = ast.For | ast.While | ast.If | ast.With | ast.Try | ast.Match


@dataclass(frozen=True)
class Statement:
    """A top-level statement, with the global names that it reads, replaces and may alter."""

    node: ast.stmt
    filename: str
    reads: set[str]
    replaces: set[str]
    alters: set[str]


def statements_of(source: str, filename: str) -> list[Statement]:
    """Parse a cell. An import of several names counts as one statement for each."""
    return [_describe(node, filename) for node in _split_imports(ast.parse(source, filename).body)]


def needed_by(cell: Sequence[Statement], earlier: Sequence[Statement]) -> list[Statement]:
    """Those of the `earlier` statements that must run before `cell`, in their order."""
    wanted: set[str] = set()
    for statement in reversed(cell):
        wanted = wanted - statement.replaces | statement.reads
    # A function may use a name that is defined below it. Such a name is still missing after one
    # pass, so the next pass looks for it from the end.
    while True:
        chosen, missing = [], set(wanted)
        for statement in reversed(earlier):
            if missing & (statement.replaces | statement.alters):
                chosen.append(statement)
                missing = missing - statement.replaces | statement.reads
        if missing <= wanted:
            return chosen[::-1]
        wanted |= missing


def _split_imports(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                single = copy.copy(node)
                single.names = [alias]
                yield single
        else:
            yield node


def _describe(node: ast.stmt, filename: str) -> Statement:
    table = symtable.symtable(ast.unparse(node), filename, "exec")
    assigned = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    reads, altered = _global_reads(table), set()
    for part in _outside_functions(node):
        if isinstance(part, ast.comprehension):
            reads, assigned = reads - _names(part.target), assigned - _names(part.target)
        elif isinstance(part, ast.For):
            reads -= _names(part.target)
        elif isinstance(part, ast.AugAssign):
            altered |= _root(part.target)
        elif isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            altered |= _root(part)
        elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            called = part.value.func
            if isinstance(called, ast.Attribute) and called.attr in _MUTATING_METHODS:
                altered |= _root(called)
    if isinstance(node, _BLOCKS):  # its assignments may never be reached
        return Statement(node, filename, reads, set(), assigned | altered)
    return Statement(node, filename, reads | altered, assigned, altered)


def _global_reads(table: symtable.SymbolTable) -> set[str]:
    names = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return names.union(*map(_global_reads, table.get_children()))


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def _names(target: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(target) if isinstance(part, ast.Name)}


def _root(node: ast.AST) -> set[str]:
    """The name that ``table[0].weights`` starts with, if it starts with one."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
