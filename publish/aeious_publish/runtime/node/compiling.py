"""Runs in Pyodide at build time: compiles a module once, for every step and every build."""

# Whatever this imports goes into the first pack, so it does without pathlib.
# ruff: noqa: PTH105, PTH110, PTH123
import marshal
import os
import sys
import zipimport
from importlib.util import source_hash

SOURCES = "/sources.zip"
KEPT = "/bytecode"
STANDARD_LIBRARY = next(entry for entry in sys.path if entry.endswith(".zip") and entry != SOURCES)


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


def import_from_kept_bytecode() -> None:
    """zipimport compiles each module twice and keeps nothing, which was most of a step's time."""
    vars(zipimport)["_compile_source"] = code_to_import
