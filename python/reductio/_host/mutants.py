"""The code that `reduce` rests on, and the small slips that `--mutate` makes in it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from .instrument import OwnFile, is_docstring, noted_statements

OPPOSITES = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.Add, ast.Sub),
    (ast.And, ast.Or),
]
SWAPS: dict[type, type] = dict(OPPOSITES) | {other: one for one, other in OPPOSITES}
LONGEST_QUOTE = 70


def definitions(file: OwnFile) -> Iterator[tuple[str, ast.stmt]]:
    """Functions, methods and constants, each under the name that leads to it. Python itself calls the special methods."""
    for statement in file.tree.body:
        if isinstance(statement, ast.FunctionDef):
            yield statement.name, statement
        elif isinstance(statement, ast.ClassDef):
            for method in statement.body:
                if isinstance(method, ast.FunctionDef):
                    yield statement.name if method.name.startswith("__") else f".{method.name}", method
        elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
            stored = (it for it in ast.walk(statement) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store))
            yield from ((name.id, statement) for name in stored)


def code_of_reduce(files: list[OwnFile]) -> dict[ast.stmt, OwnFile]:
    """`reduce` and the definitions that it mentions, directly or not. They are matched by name alone."""
    known = [(name, statement, file) for file in files for name, statement in definitions(file)]
    found: dict[ast.stmt, OwnFile] = {}
    mentions = [("reduce", files[0])]
    for mention, home in mentions:
        matches = [it for it in known if it[0] == mention and it[2] is home]
        if mention.startswith(".") or not matches:
            matches += [it for it in known if it[0] in (mention, mention.lstrip(".")) and it[2] is not home]
        for _, statement, file in matches:
            if statement not in found:
                found[statement] = file
                mentions += [(node.id, file) for node in ast.walk(statement) if isinstance(node, ast.Name)]
                mentions += [(f".{node.attr}", file) for node in ast.walk(statement) if isinstance(node, ast.Attribute)]
    return found


def lines(files: list[OwnFile]) -> list[dict[str, Any]]:
    """The statements of that code, with the numbers by which replies say that they ran. Refusals build nothing."""
    return [
        {"id": file.place(it), "file": file.path, "line": it.lineno, "text": quote(it)}
        for definition, file in code_of_reduce(files).items()
        for it in noted_statements(definition)
        if not isinstance(it, ast.Raise) and quote(it) not in ("return", "return None")
    ]


def mutants(files: list[OwnFile]) -> list[dict[str, Any]]:
    nodes = {node for definition in code_of_reduce(files) for node in ast.walk(definition)}
    return [
        {"id": [file.number, number], "file": file.path, "line": node.lineno, "text": described(node, slip, context)}
        for file in files
        for number, (node, slip, context) in enumerate(slips(file.tree))
        if node in nodes
    ]


def make_slip(tree: ast.Module, number: int) -> ast.Module:
    node, slip, _ = list(slips(tree))[number]
    return Replacing(node, ast.copy_location(slip, node)).visit(tree)  # type: ignore[no-any-return]


class Replacing(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> Any:
        return self.new if node is self.old else self.generic_visit(node)


def slips(context: ast.AST) -> Iterator[tuple[Any, ast.AST, ast.AST]]:
    """Each node with something wrong to stand in its place, and the node around it."""
    for node in ast.iter_child_nodes(context):
        # Messages and checks build nothing.
        if not isinstance(node, (ast.Raise, ast.Assert)) and not is_docstring(node):
            yield from ((node, slip, context) for slip in wrong_forms(node))
            yield from slips(node)


def wrong_forms(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (ast.Constant(value) for value in (node.value + 1, node.value - 1) if value >= 0)
    elif isinstance(node, ast.Compare):
        for at, comparison in enumerate(node.ops):
            swapped = deepcopy(node)
            swapped.ops[at] = SWAPS[type(comparison)]()
            yield swapped
    elif isinstance(node, (ast.BinOp, ast.BoolOp)) and type(node.op) in SWAPS:
        changed = deepcopy(node)
        changed.op = SWAPS[type(node.op)]()
        yield changed
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, (ast.Expr, ast.AugAssign, ast.Continue, ast.Break, ast.Delete)):
        yield ast.Pass()
    elif isinstance(node, ast.If) and not node.orelse and isinstance(node.body[-1], ast.Return):
        yield ast.Pass()
    elif isinstance(node, ast.Assign) and not isinstance(node.targets[0], (ast.Name, ast.Tuple)):
        yield ast.Pass()


def described(node: ast.AST, slip: ast.AST, context: ast.AST) -> str:
    if isinstance(slip, ast.Pass):
        return f"without `{quote(node)}`"
    is_bare = isinstance(node, ast.Constant) and isinstance(context, (ast.expr, ast.stmt))
    return f"`{quote(slip)}` for `{quote(node)}`" + (f" in `{quote(context)}`" if is_bare else "")


def quote(node: ast.AST) -> str:
    text = ast.unparse(node).splitlines()[0]
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."
