"""Which of a page's cells and expressions a reader's browser may run.

A removed cell is withheld. So is each later step that could give another result without it, since
a result that stays as it was built is right, and one worked out from half of the page is not.
"""

import ast
import builtins
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from symtable import SymbolTable, symtable
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from aeious.settings.ruleset import GAMES
from aeious_publish.secrets.code import bare

_PUBLIC_PACKAGE = re.compile(r"(aeious|aeious_widgets|ipywidgets)(\.|$)")
_THE_RULES = re.compile(rf"\w+ = (edition_rules\(\)|rules)(\.({'|'.join(GAMES)}))?")


@dataclass(frozen=True)
class _Statement:
    node: ast.stmt
    reads: frozenset[str]
    binds: frozenset[str]

    @classmethod
    def of(cls, node: ast.stmt) -> "_Statement":
        reads, binds = set(), set()
        tables: list[SymbolTable] = [top := symtable(ast.unparse(node), "<cell>", "exec")]
        for table in tables:
            tables += table.get_children()
            for name in table.get_symbols():
                if table is top or name.is_global():
                    if name.is_referenced() or isinstance(node, ast.AugAssign):
                        reads.add(name.get_name())
                    if name.is_assigned() or name.is_imported():
                        binds.add(name.get_name())
        return cls(node, frozenset(reads), frozenset(binds))

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_boilerplate(self) -> bool:
        """Whether it only imports our packages or fetches the rules, which gives nothing away."""
        if isinstance(self.node, ast.ImportFrom):
            return bool(_PUBLIC_PACKAGE.match(self.node.module or ""))
        if isinstance(self.node, ast.Import):
            return all(_PUBLIC_PACKAGE.match(alias.name) for alias in self.node.names)
        return bool(_THE_RULES.fullmatch(ast.unparse(self.node)))

    @property
    def only_names_something(self) -> bool:
        if isinstance(self.node, ast.FunctionDef):
            return not self.node.decorator_list
        if isinstance(self.node, ast.Import | ast.ImportFrom):
            # A plain `import a` may be there for what it does.
            return isinstance(self.node, ast.ImportFrom) or bool(self.node.names[0].asname)
        is_assignment = isinstance(self.node, ast.Assign | ast.AnnAssign)
        return self.is_boilerplate or (is_assignment and bool(self.binds) and not self.reads)


@dataclass
class _Names:
    """What is known of a page's names, after the statements so far."""

    made_from: dict[str, frozenset[str]] = field(default_factory=dict)
    unchanging: set[str] = field(default_factory=lambda: {*vars(builtins), "display"})
    withheld: dict[str, int] = field(default_factory=dict)
    """Each name that the browser would have wrong, and the removed step that is the cause."""

    def behind(self, names: Iterable[str]) -> set[str]:
        """These names, and all that they may call or share a list with."""
        found = list(names)
        for name in found:
            found += self.made_from.get(name, frozenset()).difference(found)
        return set(found)

    def cause(self, statements: Iterable[_Statement]) -> int | None:
        withheld = dict(self.withheld)
        for statement in statements:
            if needed := self.behind(statement.reads) & withheld.keys():
                return min(withheld[name] for name in needed)
            for name in _surely_bound(statement):
                withheld.pop(name, None)
        return None

    def run(self, statement: _Statement) -> None:
        for name in _surely_bound(statement):
            self.withheld.pop(name, None)
        is_function = isinstance(statement.node, ast.FunctionDef)  # it may set a global
        sources = statement.reads | statement.binds if is_function else statement.reads
        self.made_from |= dict.fromkeys(statement.binds, sources)
        self.unchanging -= statement.binds
        for holder in _holders(statement.node) - self.unchanging:
            self.made_from[holder] = self.made_from.get(holder, frozenset()) | statement.reads
        is_constant = isinstance(getattr(statement.node, "value", None), ast.Constant)
        if statement.is_boilerplate or (is_constant and not statement.reads):
            self.unchanging |= _surely_bound(statement)

    def withhold(self, statement: _Statement, cause: int) -> None:
        touched = statement.binds | (self.behind(statement.reads) - self.unchanging)
        self.withheld |= dict.fromkeys(touched, cause)


def _holders(node: ast.stmt) -> set[str]:
    """The `a` of `a.append(b)` or `a[0] = b`, which from then on may hold b."""
    call = node.value if isinstance(node, ast.Expr) else None
    places = [call.func] if isinstance(call, ast.Call) else getattr(node, "targets", [])
    parts = (
        part for place in places if not isinstance(place, ast.Name) for part in ast.walk(place)
    )
    return {part.id for part in parts if isinstance(part, ast.Name)}


def _surely_bound(statement: _Statement) -> frozenset[str]:
    if isinstance(statement.node, ast.FunctionDef):
        return frozenset([statement.node.name])
    is_plain = statement.is_import or isinstance(statement.node, ast.Assign)
    return statement.binds if is_plain else frozenset()


def public_steps(
    steps: Sequence[Mapping[str, str]], removed: Collection[int]
) -> list[dict[str, Any]]:
    """A step for each. One that is withheld has "needs": the place of the removed step."""
    names = _Names()
    kept: list[tuple[list[_Statement], int | None]] = []
    for place, step in enumerate(steps):
        statements, is_python = _statements(step.get("code") or step.get("eval", "").strip())
        cause = place if place in removed or not is_python else names.cause(statements)
        public = []
        for statement in statements:
            if cause is None or (statement.is_boilerplate and names.cause([statement]) is None):
                names.run(statement)
                public.append(statement)
            else:
                names.withhold(statement, cause)
        kept.append((public, cause))
    read = {name for public, _ in kept for statement in public for name in statement.reads}
    return [
        _step(step, [one for one in public if _is_needed(one, read)], cause)
        for step, (public, cause) in zip(steps, kept, strict=True)
    ]


def _is_needed(statement: _Statement, read: set[str]) -> bool:
    is_unread = bool(statement.binds) and not statement.binds & read
    return not (is_unread and statement.only_names_something)


def _statements(source: str) -> tuple[list[_Statement], bool]:
    """Also whether it is plain Python. If not, its magics are read as IPython would run them."""
    for is_python in (True, False):
        try:
            code = source if is_python else TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
            return [*map(_Statement.of, _imports_apart(ast.parse(code).body))], is_python
        except SyntaxError:
            continue
    return [], False


def _imports_apart(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.ImportFrom):
            yield from (ast.ImportFrom(node.module, [one], node.level) for one in node.names)
        else:
            yield node


def _step(step: Mapping[str, str], public: list[_Statement], cause: int | None) -> dict[str, Any]:
    nodes = [statement.node for statement in public]
    if cause is not None:
        return {"code": bare(nodes), "needs": cause}
    if "eval" in step:
        return {"eval": "\n".join(map(ast.unparse, nodes))}
    if _shows_its_last_line(step["code"]):
        return {"code": f"{bare(nodes[:-1])}\n{ast.unparse(nodes[-1])}".strip()}
    return {"code": f"{bare(nodes)}\npass".strip()}  # so that no expression is last, and shown


def _shows_its_last_line(code: str) -> bool:
    last = next(reversed(ast.parse(code).body), None)
    if not isinstance(last, ast.Expr):
        return False
    line = code.encode().splitlines()[(last.end_lineno or 1) - 1]
    return not line[last.end_col_offset :].lstrip().startswith(b";")
