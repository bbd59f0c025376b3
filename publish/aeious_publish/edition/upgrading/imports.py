"""Mends an author's imports of names that have moved to another of our modules."""

import ast
import re
from importlib import import_module
from itertools import accumulate

from markdown_it import MarkdownIt

_OURS = ("aeious", "aeious_widgets")
_GAMES = ("aeious_widgets.aeious", "aeious_widgets.altreal")
_RENAMED = {("aeious_widgets.differences", "differences"): "edition_differences"}
_MAGIC = re.compile(r"(?m)^([ \t]*)[%!].*")


def mend_code(code: str) -> tuple[str, list[str]]:
    """The mended code, and each thing in it that could not be mended."""
    try:
        tree = _parse(code)
    except SyntaxError as error:
        return code, [f"line {error.lineno} is not Python"] if "aeious" in code else []
    source, faults = code.encode(), []  # the parser counts columns in bytes
    starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]
    found = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    for node in sorted(found, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        if isinstance(node, ast.Import):
            gone = (one.name for one in node.names if _is_ours(one.name) and not _has(one.name))
            faults += [f"{module} is gone" for module in gone]
            continue
        if node.level or not node.module or not _is_ours(node.module):
            continue
        homes: dict[str, list[ast.alias]] = {}
        for alias in node.names:
            if not (home := _home(node.module, alias)):
                faults.append(f"{node.module}.{alias.name} is gone")
            module, name = home or (node.module, alias)
            homes.setdefault(module, []).append(name)
        if list(homes) != [node.module]:
            assert node.end_lineno
            assert node.end_col_offset
            line = starts[node.lineno - 1]
            start, end = line + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
            ending = "\r\n" if "\r\n" in code else "\n"
            lead = source[line:start].decode()
            between = "; " if lead.strip() else ending + lead
            mended = _reworded(node, source[start:end].decode(), homes, between)
            source = source[:start] + mended.encode() + source[end:]
    return source.decode(), faults[::-1]


def mend_markdown(text: str) -> tuple[str, list[str]]:
    """The same for a MyST notebook's code cells. Code that is only shown stays as typed."""
    lines, faults = re.split(r"(?<=\n)", text), list[str]()
    for token in reversed(MarkdownIt().parse(text)):
        if token.info.startswith("{code-cell}") and token.map:
            first, last = token.map[0] + 1, token.map[1] - 1
            options = re.match(r"(?s)---\s.*?\n---\s*?\n|(:[^\n]*\n)*", "".join(lines[first:last]))
            first += options[0].count("\n") if options else 0
            code, found = mend_code("".join(lines[first:last]))
            lines[first:last], faults = [code], found + faults
    return "".join(lines), faults


def _parse(code: str) -> ast.Module:
    try:
        return ast.parse(code)
    except SyntaxError:  # IPython's own lines give way, and every other line keeps its place
        return ast.parse(_MAGIC.sub(r"\1pass", code))


def _reworded(
    node: ast.ImportFrom, typed: str, homes: dict[str, list[ast.alias]], between: str
) -> str:
    if node.module and list(homes.values()) == [node.names]:  # its layout and comments can stay
        return typed.replace(node.module, next(iter(homes)), 1)
    statements = (ast.ImportFrom(module, names, 0) for module, names in homes.items())
    return between.join(map(ast.unparse, statements))


def _home(module: str, alias: ast.alias) -> tuple[str, ast.alias] | None:
    """Where the name is now: in its place, in a package above that, or in one game's widgets."""
    package = module.rpartition(".")[0]
    if package in _GAMES and _exports(package, alias):  # a game's own modules may move again
        return package, alias
    if _has(module) if alias.name == "*" else _has(module, alias.name):
        return module, alias
    if name := _RENAMED.get((module, alias.name)):
        alias = ast.alias(name, alias.asname or alias.name)
    parts = module.split(".")
    above = [".".join(parts[:length]) for length in range(len(parts) - 1, 0, -1)]
    games = [game for game in _GAMES if game.startswith(f"{parts[0]}.") and _exports(game, alias)]
    homes = [one for one in above if _exports(one, alias)] or (games if len(games) == 1 else [])
    return (homes[0], alias) if homes else None


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in _OURS


def _exports(package: str, alias: ast.alias) -> bool:
    return _has(package) and alias.name in getattr(import_module(package), "__all__", ())


def _has(module: str, name: str = "") -> bool:
    try:
        found = import_module(module)
    except ModuleNotFoundError:
        return False
    return not name or hasattr(found, name) or _has(f"{module}.{name}")
