"""Expressions as text: the names of holes, and conditions."""

from __future__ import annotations

import ast

from sphinx_error_catalog.scan.reading.hunches import spelling

ELLIPSIS = "…"
_LONGEST_HOLE = 100
_CUT_HOLE = 40
# "x < 0" and "x >= 0" are no opposites: both are false of NaN.
_PAIRS = [(ast.Is, ast.IsNot), (ast.In, ast.NotIn), (ast.Eq, ast.NotEq)]
_OPPOSITES: dict[type, type] = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}


def phrase(node: ast.expr) -> str:
    """The expression on one line, spelled the same however the source is formatted."""
    if isinstance(node, ast.Name | ast.Attribute) and (name := spelling(node))[0] != ".":
        return name
    try:
        return ast.unparse(node)
    except (RecursionError, ValueError):
        return ELLIPSIS


def hole_name(node: ast.expr) -> str:
    text = phrase(node)
    if len(text) <= _LONGEST_HOLE and "{" not in text and "}" not in text:
        return text
    # A hole ends at the first brace, for those who read messages without their patterns.
    return text[:_CUT_HOLE].partition("{")[0].partition("}")[0] + ELLIPSIS


def negation(test: ast.expr) -> ast.expr:
    """The test turned round, as a person would write it."""
    match test:
        case ast.UnaryOp(op=ast.Not()):
            return test.operand
        case ast.Compare(ops=[op]) if type(op) in _OPPOSITES:
            return ast.Compare(test.left, [_OPPOSITES[type(op)]()], test.comparators)
    return ast.UnaryOp(ast.Not(), test)
