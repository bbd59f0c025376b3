"""Hands Python the work that the build did for it: modules, dataclass methods and patterns.

Whatever the build did not meet is compiled in the usual way. The times below are CPU time, in a
start that takes about 580 ms under Node.
"""

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is among the modules to be found
from types import ModuleType

# Written by precompile.py.
_BUILT = __import__("aeious_built")
_ARCHIVE = __file__.rpartition("/")[0]
_OPEN_ARCHIVE = os.open(_ARCHIVE, os.O_RDONLY)


class PrecompiledModules:
    """Much faster than Python's importer for a zip, which reads and unpacks each module twice."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in _BUILT.MODULES:
            return None
        path = f"{_ARCHIVE}/{_BUILT.MODULES[name][0]}"
        spec = ModuleSpec(name, self, origin=path)  # type: ignore[arg-type]
        spec.has_location = True
        if path.endswith("/__init__.py"):
            spec.submodule_search_locations = [path.rpartition("/")[0]]
        return spec

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _, start, size = _BUILT.MODULES[module.__name__]
        exec(marshal.loads(os.pread(_OPEN_ARCHIVE, size, start)), vars(module))


def _reuse_patterns() -> None:
    """Saves 30 ms. `re` compiles in Python, and ipywidgets has a huge pattern for colours."""
    compiler = __import__("re")._compiler
    compile_anew = compiler.compile

    def compile_pattern(pattern: object, flags: int = 0) -> object:
        if program := _BUILT.PATTERNS.get((pattern, flags)):
            return compiler._sre.compile(*marshal.loads(program))
        return compile_anew(pattern, flags)

    compiler.compile = compile_pattern


def _reuse_dataclass_methods() -> None:
    """Saves 45 ms. Each dataclass would compile its methods from source."""

    def run(source: str, *scopes: dict[str, object]) -> None:
        code = _BUILT.DATACLASS_METHODS.get(source)
        exec(marshal.loads(code) if code else source, *scopes)

    vars(__import__("dataclasses"))["exec"] = run


def install() -> None:
    sys.meta_path.insert(-1, PrecompiledModules())  # just ahead of the search of sys.path
    _reuse_patterns()
    _reuse_dataclass_methods()
