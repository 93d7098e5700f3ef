"""Cheap guesses from the look of an expression, which spare most of a file any further work."""

from __future__ import annotations

import ast
from collections.abc import Container

from sphinx_error_catalog.scan.words import is_prose, names_failure, names_message

_DEPTH = 6
_SAMPLE = 8


def spelling(node: ast.expr) -> str:
    """A chain of names as it is written. What is no name is left empty: ``.strip``."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id if isinstance(node, ast.Name) else "", *reversed(parts)])


def last_name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def may_be_text(node: ast.expr, texts: Container[str], *, prose: bool = False) -> bool:
    """Whether the value may be, or hold, a text that the source spells out.

    *texts* are the local names that may. With *prose*, a string of one word does not count.
    """
    pending = [(node, 0)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, ast.Constant):
            if isinstance(node.value, str) and (not prose or is_prose(node.value)):
                return True
        elif isinstance(node, ast.JoinedStr):
            return True
        elif name := last_name(node):
            if name in texts or names_message(name) or (name.isupper() and len(name) > 2):
                return True
        elif depth < _DEPTH:
            pending += [(part, depth + 1) for part in _parts(node)]
    return False


def _parts(node: ast.expr) -> list[ast.expr]:
    """The parts of an expression from which its value may take a text."""
    if isinstance(node, ast.Call):
        callee = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        return callee + [arg for arg in arguments(node) if not _is_one_word(arg)]
    if isinstance(node, ast.BinOp):
        return [node.left, node.right] if isinstance(node.op, ast.Add | ast.Mod | ast.Mult) else []
    if isinstance(node, ast.Subscript | ast.Starred):
        return [node.value]
    if isinstance(node, ast.Tuple | ast.List):
        return node.elts[:_SAMPLE]
    if isinstance(node, ast.BoolOp | ast.Dict):
        return node.values[:_SAMPLE]
    return [node.body, node.orelse] if isinstance(node, ast.IfExp) else []


def _is_one_word(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and not is_prose(str(node.value))


def arguments(call: ast.Call) -> list[ast.expr]:
    return call.args + [keyword.value for keyword in call.keywords] if call.keywords else call.args


def may_report(call: ast.Call, texts: Container[str]) -> bool:
    """Whether the call may be an error: it is given words, or is named for failure."""
    if isinstance(call.func, ast.Attribute) and isinstance(call.func.value, ast.Constant):
        return False
    return names_failure(last_name(call.func)) or any(
        may_be_text(arg, texts, prose=True) for arg in arguments(call)
    )


def may_be_error(node: ast.expr, texts: Container[str]) -> bool:
    """Whether the value may be a message or an exception."""
    callee = node.func if isinstance(node, ast.Call) else node
    return names_failure(last_name(callee)) or may_be_text(node, texts, prose=True)
