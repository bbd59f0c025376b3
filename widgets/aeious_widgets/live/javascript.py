"""Joins ES modules into one. A notebook's script cannot import, and a page saves the requests."""

import re
from collections.abc import Mapping
from graphlib import TopologicalSorter
from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "scripts"
_IMPORT = re.compile(r'^import \{[\w\s,]+\} from "[./\w]*/([\w-]+\.js)";\n', re.MULTILINE)


def scripts_in(*folders: Path) -> dict[str, str]:
    """The text of each script, by its file's name."""
    paths = (path for folder in folders for path in folder.glob("*.js"))
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


def one_module(entry: str, scripts: Mapping[str, str]) -> str:
    """The entry after all that it imports. They share a scope, so top-level names must differ."""
    imports: dict[str, list[str]] = {}
    wanted = [entry]
    while wanted:
        name = wanted.pop()
        if name not in imports:
            imports[name] = _IMPORT.findall(scripts[name])
            wanted += imports[name]
    in_order = TopologicalSorter(imports).static_order()
    return "\n".join(_IMPORT.sub("", scripts[name]) for name in in_order)
