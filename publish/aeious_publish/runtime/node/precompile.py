"""Runs in Pyodide at build time: compiles every module that a calculator imports, in packs."""

# Whatever this imports goes into the first pack, so it does without pathlib.
# ruff: noqa: PTH123
import ast
import builtins
import dataclasses
import marshal
import re
import sys
import zipimport
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from aeious_publish.runtime.node.compiling import (
    SOURCES,
    STANDARD_LIBRARY,
    bytecode,
    kept_bytecode,
    level_of,
)
from aeious_publish.runtime.node.packing import packs, reached_from

PACKS = "/packs"
OURS = ("aeious", "aeious_widgets", "calculators")
# Python imports these from the zip itself, before aeious_precompiled can serve the rest.
FIRST = ("encodings", "types", "sitecustomize", "aeious_precompiled")
NO_SOURCE_TO_CHECK = (1).to_bytes(4, "little") + bytes(8)
WIDGET_INDEX = "ipywidgets/widgets/__init__.py"
LAZY_INDEX = """
def __getattr__(name):
    if name not in HOMES:
        raise AttributeError(f"module 'ipywidgets' has no attribute {name!r}")
    module = __import__(f"{__name__}.{HOMES[name]}", fromlist=[name])
    return module if name == HOMES[name] else getattr(module, name)
"""


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def module_being_imported() -> str:
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return str(frame.f_globals.get("__name__"))


def home_of(module: ModuleType, member: str) -> str:
    """Where a name comes from, since a package may import it only at its first use."""
    found = getattr(module, member, None)
    return found.__name__ if isinstance(found, ModuleType) else getattr(found, "__module__", "")


class Record:
    """What each module does as it is imported, from now on."""

    def __init__(self) -> None:
        self.imports: dict[str, set[str]] = defaultdict(set)
        self.methods: dict[str, dict[str, bytes]] = defaultdict(dict)
        """Those that its dataclasses wrote, compiled, by source."""
        self._import_plainly = builtins.__import__
        vars(builtins)["__import__"] = self._import
        vars(dataclasses)["exec"] = self._write_methods

    def _import(self, name: str, *arguments: Any, **options: Any) -> object:
        module = self._import_plainly(name, *arguments, **options)
        members = arguments[2] if len(arguments) > 2 else None
        homes = [home_of(module, member) for member in members or ()]
        self.imports[module_being_imported()].update([module.__name__, *homes] if homes else [name])
        return module

    def _write_methods(self, source: str, *scopes: dict[str, object]) -> None:
        code = kept_bytecode(source, "<string>", 0)
        self.methods[module_being_imported()][source] = code
        exec(marshal.loads(code), *scopes)


def names_in_functions(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from (*inner.co_names, *names_in_functions(inner))


def ways_in(name: str, code: bytes) -> Iterator[list[str]]:
    """The modules that a page may come to need together, by way of this one of ours."""
    module, package = sys.modules[name], name.split(".")[0]
    if package == "calculators" or hasattr(module, "__all__"):
        yield [name]
    if package == "aeious_widgets":
        for public in getattr(module, "__all__", ()):
            yield [name, home_of(module, public)]
    for used in names_in_functions(marshal.loads(code)):
        if used.split(".")[0] in OURS and "." in used:  # only an import has a dot in its name
            yield [name, used]


def compiled_patterns() -> dict[tuple[str | bytes, int], bytes]:
    """For each regular expression used so far, what `re` hands to its engine."""

    def program(pattern: object, flags: int, code: list[int], *groups: object) -> bytes:
        return marshal.dumps((pattern, int(flags), [*map(int, code)], *groups))  # type: ignore[arg-type]

    compiler = vars(re)["_compiler"]
    engine = compiler._sre
    compiler._sre = SimpleNamespace(**vars(engine) | {"compile": program})
    found = {(text, flags): compiler.compile(text, flags) for _, text, flags in vars(re)["_cache"]}
    compiler._sre = engine
    return found


def lazy_index(source: bytes) -> str:
    """Rewrites a list of imports so that each happens when one of its names is first used."""
    homes: dict[str | None, str | None] = {}
    for line in ast.parse(source).body:
        assert isinstance(line, ast.ImportFrom)
        homes |= dict.fromkeys([line.module, *(alias.name for alias in line.names)], line.module)
    return f"HOMES = {homes!r}{LAZY_INDEX}"


def compiled(imported: set[str]) -> tuple[dict[str, tuple[str, bytes]], list[str]]:
    """Each of these modules' path and bytecode, and the names of all the others."""
    from zipfile import ZipFile  # late, or it would count as imported

    modules, left_out = {}, []
    for archive in map(ZipFile, (STANDARD_LIBRARY, SOURCES)):
        level = level_of(archive.filename)
        for path in (path for path in archive.namelist() if path.endswith(".py")):
            if (name := module_name(path)) in imported or name in FIRST:
                source = archive.read(path)
                text = lazy_index(source) if path == WIDGET_INDEX else source
                modules[name] = path, kept_bytecode(text, path, level)
            else:
                left_out.append(name)
    return modules, left_out


def add_zip(path: str, files: dict[str, bytes]) -> None:
    """A zip may have anything in front of it, so the first pack is Python's library too."""
    from zipfile import ZipFile, ZipInfo

    with ZipFile(path, "a") as archive:
        for name, code in files.items():
            archive.writestr(ZipInfo(name + "c"), MAGIC_NUMBER + NO_SOURCE_TO_CHECK + code)


def main() -> None:
    record = Record()
    # Python loads a codec only at its first use.
    for name in ("aeious_boot", "aeious_widgets.browser", "encodings.utf_8_sig"):
        import_module(name)
    start, paths = set(sys.modules), vars(zipimport)["_read_directory"](SOURCES)
    ours = [module_name(it) for it in paths if it.endswith(".py") and it.split("/")[0] in OURS]
    for name in ours:
        import_module(name)
    imported, patterns = set(sys.modules), compiled_patterns()

    modules, left_out = compiled(imported)
    files = dict(modules.pop(name) for name in list(modules) if name.split(".")[0] in FIRST)
    parts = {name: marshal.dumps((it[1], record.methods[name])) for name, it in modules.items()}
    ways = (way for name in ours for way in ways_in(name, modules[name][1]))
    uses = (reached_from(way, record.imports) for way in ways)
    places = {}
    for number, pack in enumerate(packs(start, uses, {it: len(parts[it]) for it in parts})):
        file_name = f"more-{number}.bin" if number else "start.bin"
        with open(f"{PACKS}/{file_name}", "wb") as file:
            for name in sorted(pack):
                places[name] = modules[name][0], file_name, file.tell(), file.write(parts[name])
    built = f"MODULES = {places!r}\nPATTERNS = {patterns!r}\nLEFT_OUT = {left_out!r}"
    add_zip(f"{PACKS}/start.bin", files | {"aeious_built.py": bytecode(built, "aeious_built.py")})


if __name__ == "__main__":
    main()
