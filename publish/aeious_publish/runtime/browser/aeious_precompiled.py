"""Hands Python the work that the build did for it: modules, dataclass methods and patterns.

Whatever the build did not meet is compiled in the usual way. The times below are CPU time, in a
start that takes about 580 ms under Node.
"""

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is among the modules to be found
from types import ModuleType

TYPE_CHECKING = False  # typing is among them too
if TYPE_CHECKING:
    from collections.abc import Callable

# Written by precompile.py.
_BUILT = __import__("aeious_built")
_ARCHIVE = __file__.rpartition("/")[0]
_DATACLASS_METHODS: dict[str, bytes] = {}


class PrecompiledModules:
    """Much faster than Python's importer for a zip, which reads and unpacks each module twice."""

    download: "Callable[[str], str]"

    def __init__(self) -> None:
        self._open_packs = {"start.bin": os.open(_ARCHIVE, os.O_RDONLY)}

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
        _, pack, start, size = _BUILT.MODULES[module.__name__]
        if pack not in self._open_packs:
            self._open_packs[pack] = self._fetch(pack)
        code, methods = marshal.loads(os.pread(self._open_packs[pack], size, start))
        _DATACLASS_METHODS.update(methods)
        exec(marshal.loads(code), vars(module))

    def _fetch(self, pack: str) -> int:
        """It stays a file, since files are outside the WebAssembly memory, which never shrinks."""
        file = os.open(self.download(pack), os.O_RDWR)
        packed = os.read(file, os.fstat(file).st_size)
        os.pwrite(file, __import__("zlib").decompress(packed), 0)
        return file


PRECOMPILED = PrecompiledModules()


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
        code = _DATACLASS_METHODS.get(source)
        exec(marshal.loads(code) if code else source, *scopes)

    vars(__import__("dataclasses"))["exec"] = run


def install() -> None:
    sys.meta_path.insert(-1, PRECOMPILED)  # just ahead of the search of sys.path
    _reuse_patterns()
    _reuse_dataclass_methods()
