"""A cell's source, run as a notebook runs it."""

import ast
from typing import Any

Names = dict[str, Any]


def run_statements(source: str, names: Names) -> ast.expr | None:
    """Runs all but a closing expression, which it gives back.

    A failed import is raised last, so that `import pandas` costs only the cells that use pandas.
    """
    body = ast.parse(source).body
    closing = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    missing = None
    for statement in body:
        try:
            exec(compile(ast.Module([statement], []), "<cell>", "exec"), names)
        except ImportError as error:
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                raise
            missing = missing or error
    if missing:
        raise missing
    return closing.value if isinstance(closing, ast.Expr) else None


def value_of(expression: ast.expr, names: Names) -> object:
    return eval(compile(ast.Expression(expression), "<cell>", "eval"), names)


def inline_text(value: object) -> str:
    """A value as `{eval}` puts it in a sentence."""
    return value if type(value) is str else repr(value)
