"""Runs in Pyodide at build time: compiles every module that a calculator imports into one zip."""

# Whatever this imports goes into the zip, so it does without pathlib.
# ruff: noqa: PTH105, PTH110, PTH123
import ast
import dataclasses
import marshal
import os
import re
import sys
import zipimport
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash
from types import SimpleNamespace

SOURCES = "/sources.zip"
KEPT = "/bytecode"
STANDARD_LIBRARY = next(entry for entry in sys.path if entry.endswith(".zip") and entry != SOURCES)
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


def bytecode(source: str | bytes, path: str, level: int = 0) -> bytes:
    return marshal.dumps(compile(source, path, "exec", optimize=level, dont_inherit=True))


def kept_bytecode(source: str | bytes, path: str, level: int) -> bytes:
    """Kept by content between builds, so that only a changed module is compiled again."""
    kept = f"{KEPT}/{source_hash(repr((source, path, level)).encode()).hex()}"
    if not os.path.exists(kept):
        code = bytecode(source, path, level)
        with open(scratch := f"{kept}-{os.urandom(8).hex()}", "wb") as file:
            file.write(code)
        os.replace(scratch, kept)  # whole, since another build may be reading it
    with open(kept, "rb") as file:
        return file.read()


def code_to_import(path: str, source: bytes, *_: object) -> object:
    archive, _slash, inside = path.partition(".zip/")
    return marshal.loads(kept_bytecode(source, inside, level_of(f"{archive}.zip")))


def level_of(archive: str | None) -> int:
    """Only the standard library is known to work without docstrings and asserts."""
    return 2 if archive == STANDARD_LIBRARY else 0


def import_calculators() -> dict[str, bytes]:
    """Returns the methods that their dataclasses wrote, compiled, by source."""
    methods = {}

    def run(source: str, *scopes: dict[str, object]) -> None:
        methods[source] = bytecode(source, "<string>")
        exec(source, *scopes)

    vars(dataclasses)["exec"] = run
    import_module("aeious_boot")
    for path in import_module("zipimport")._read_directory(SOURCES):
        if path.endswith(".py") and path.split("/")[0] in OURS:
            import_module(module_name(path))
    import_module("encodings.utf_8_sig")  # Python loads a codec only at its first use
    return methods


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


def main() -> None:
    # zipimport compiles each module twice and keeps nothing, which was most of this step's time.
    vars(zipimport)["_compile_source"] = code_to_import
    methods = import_calculators()
    imported, patterns = set(sys.modules), compiled_patterns()

    from zipfile import ZipFile  # late, or it would count as imported

    modules, left_out = {}, []
    for archive in map(ZipFile, (STANDARD_LIBRARY, SOURCES)):
        level = level_of(archive.filename)
        for path in (path for path in archive.namelist() if path.endswith(".py")):
            name, source = module_name(path), archive.read(path)
            if name in imported or name in FIRST:
                text = lazy_index(source) if path == WIDGET_INDEX else source
                modules[name] = path, kept_bytecode(text, path, level)
            else:
                left_out.append(name)

    files = dict(modules.pop(name) for name in list(modules) if name.split(".")[0] in FIRST)
    # A zip may have anything in front of it. The modules go there, each to be read when imported.
    front, places = bytearray(), {}
    for name, (path, code) in modules.items():
        places[name] = path, len(front), len(code)
        front += code
    tables = {
        "MODULES": places,
        "PATTERNS": patterns,
        "DATACLASS_METHODS": methods,
        "LEFT_OUT": left_out,
    }
    built = "\n".join(f"{name} = {table!r}" for name, table in tables.items())
    files["aeious_built.py"] = bytecode(built, "aeious_built.py")
    with open("/start.zip", "wb") as file:
        file.write(front)
        with ZipFile(file, "w") as start:
            for path, code in files.items():
                start.writestr(path + "c", MAGIC_NUMBER + NO_SOURCE_TO_CHECK + code)


if __name__ == "__main__":
    main()
