"""The browser runtime: Pyodide, our Python and the page scripts, in a folder named by its hash."""

import json
import shutil
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from aeious_publish.cache import cached, digest
from aeious_publish.runtime.npm import EDITOR, NODE_FILES, node_modules, run
from aeious_publish.secrets.code import files_needed
from aeious_widgets.live.javascript import SCRIPTS, one_module, scripts_in

BROWSER_FILES = Path(__file__).parent / "browser"
LIBRARIES = ("comm", "ipywidgets", "markupsafe", "segno", "traitlets")

_PLAYERS = BROWSER_FILES / "players.html"
_ENTRIES = ("page.js", "worker.js", "players.js", "editor.js", "sandboxed.js")
_EDITOR_LIBRARIES = "editor.libraries.js"
_NOT_FOR_THE_BROWSER = ("tests", "jupyter")

# Scripts are renamed to .js because not every host knows that .mjs is JavaScript.
_FROM_NPM = {
    "pyodide.js": "pyodide/pyodide.mjs",
    "pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "python_stdlib.zip": "pyodide/python_stdlib.zip",
}


class Runtime:
    def __init__(self, edition: Path) -> None:
        self._ours, self._editions = _our_sources(), _sources_in(edition / "calculators")
        self._scripts = scripts_in(BROWSER_FILES, EDITOR.parent, SCRIPTS)
        self._editor = {path.name: path.read_bytes() for path in EDITOR.parent.glob("*.*")}
        self._tools = {path.name: path.read_bytes() for path in NODE_FILES.glob("*.*")}
        self.python_hash = digest(self._ours | self._editions | self._tools)
        self.include(())

    def include(self, modules: Iterable[str]) -> None:
        """Of the edition's calculators/, only what these modules need is published."""
        self._python = self._ours | files_needed(modules, self._editions)
        self._published_hash = digest(self._python | self._tools)
        scripts = {name: text.encode() for name, text in self._scripts.items()}
        others = {"": self._published_hash.encode(), _PLAYERS.name: _PLAYERS.read_bytes()}
        self.folder_name = f"live-{digest(scripts | others | self._editor)}"

    def all_sources(self) -> Path:
        """A zip for trying a page's cells during the build. It is never published."""

        def make(folder: Path) -> None:
            _zip(self._ours | self._editions, folder / "sources.zip")

        return cached(f"sources-{self.python_hash}", make) / "sources.zip"

    def precompile(self) -> Path:
        """The folder with the Python sources zipped, and the packs of compiled modules."""

        def make(folder: Path) -> None:
            print("Compiling Python for the browser...", flush=True)
            _zip(self._python, folder / "sources.zip")
            files = (node_modules() / "pyodide", folder / "sources.zip", folder)
            failure = "Python could not be prepared for the browser"
            run("node", NODE_FILES / "precompile.mjs", *files, bytecode_cache(), failure=failure)

        return cached(f"python-{self._published_hash}", make)

    def write(self, static: Path) -> None:
        for outdated in static.glob("live-*"):
            shutil.rmtree(outdated)
        folder, packages = static / self.folder_name, node_modules()
        folder.mkdir(parents=True)
        for archive in self.precompile().iterdir():
            shutil.copyfile(archive, folder / archive.name)
        for name, source in _FROM_NPM.items():
            shutil.copyfile(packages / source, folder / name)
        shutil.copyfile(_PLAYERS, folder / _PLAYERS.name)
        shutil.copyfile(editor_libraries(), folder / _EDITOR_LIBRARIES)

        sizes = {name: (folder / name).stat().st_size for name in ("pyodide.asm.wasm", "start.bin")}
        lock = json.loads((packages / "pyodide/pyodide-lock.json").read_bytes()) | {"packages": {}}
        packs = sorted(path.name for path in folder.glob("*.bin"))
        facts = (
            f"export const SIZES = {json.dumps(sizes)};\n"
            f"export const PACKS = {json.dumps(packs)};\n"
            f"export const LOCK_FILE = {json.dumps(lock)};\n"
        )
        styles = f"export const DESK_STYLES = {json.dumps(self._editor['desk.css'].decode())};\n"
        for entry in _ENTRIES:
            script = one_module(entry, self._scripts | {"facts.js": facts, "styles.js": styles})
            (folder / entry).write_bytes(script.encode())


def bytecode_cache() -> Path:
    return cached(f"bytecode-{node_modules().parent.name}", lambda empty: None)


def editor_libraries() -> Path:
    def make(folder: Path) -> None:
        files = (EDITOR.with_name("join.mjs"), node_modules(EDITOR), folder / _EDITOR_LIBRARIES)
        run("node", *files, failure="The code editor could not be prepared")

    recipe = {path.name: path.read_bytes() for path in (EDITOR, *EDITOR.parent.glob("*.mjs"))}
    return cached(f"editor-{digest(recipe)}", make) / _EDITOR_LIBRARIES


def _zip(sources: Mapping[str, bytes], path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for name, source in sorted(sources.items()):
            archive.writestr(ZipInfo(name), source, ZIP_DEFLATED)


def _our_sources() -> dict[str, bytes]:
    sources = {path.name: path.read_bytes() for path in BROWSER_FILES.glob("*.py")}
    sources["calculators/__init__.py"] = b""
    for package in ("aeious", "aeious_widgets", *LIBRARIES):
        sources |= _sources_in(package_folder(package))
    return sources


def _sources_in(package: Path) -> dict[str, bytes]:
    paths = (path.relative_to(package.parent) for path in package.rglob("*.py"))
    return {
        path.as_posix(): (package.parent / path).read_bytes()
        for path in paths
        if not any(part in _NOT_FOR_THE_BROWSER or part.startswith(".") for part in path.parts)
    }


def package_folder(name: str) -> Path:
    spec = find_spec(name)
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent
