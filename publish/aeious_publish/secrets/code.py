"""Python as a reader gets it: no comments or docstrings, and only the modules that pages use."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import resolve_name

from aeious_publish.errors import PublishError

_OWN_MODULE = re.compile(r"\bcalculators(?:\.\w+)+")


class _Unsaid(ast.NodeTransformer):
    """Takes out every string that stands alone, whether docstring or comment."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return ast.Pass() if isinstance(node.value, ast.Constant) else node


def bare(statements: Iterable[ast.stmt]) -> str:
    kept = (_Unsaid().visit(statement) for statement in statements)
    return "\n".join(ast.unparse(one) for one in kept if not isinstance(one, ast.Pass))


def bare_module(path: str, source: bytes) -> bytes:
    try:
        return bare(ast.parse(source, path).body).encode()
    except SyntaxError as error:
        raise PublishError(f"{path}, line {error.lineno}: {error.msg}") from None


def modules_named_in(text: str) -> set[str]:
    """The edition's own modules that a calculator's spec, or a string in some code, names."""
    return set(_OWN_MODULE.findall(text))


def modules_imported_by(code: str | bytes, package: str = "") -> Iterator[str]:
    """Some may be no modules, since `from a import b` does not say what b is."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from modules_named_in(node.value)


def files_needed(modules: Iterable[str], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """These modules' files, their packages' and those of all that they import, made bare."""
    needed: dict[str, bytes] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if "." in module:
            waiting.append(module.rpartition(".")[0])
        stem = module.replace(".", "/")
        for path in {f"{stem}.py", f"{stem}/__init__.py"} & files.keys() - needed.keys():
            needed[path] = bare_module(path, files[path])
            package = path.rpartition("/")[0].replace("/", ".")
            waiting += modules_imported_by(needed[path], package)
    return needed
