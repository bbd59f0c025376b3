"""Modules that a release had elsewhere. Editions copied from it import them by these names."""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "comparison": ("side_by_side",),
    "differences": ("tools.reference.differences",),
    "examples": ("kit.examples",),
    "files": ("kit.files",),
    "inputs": ("kit.inputs",),
    "labs": ("tools.bench.labs",),
    "panel": ("kit.panel",),
    "pictures": ("kit.roll_pictures",),
    "plots": ("kit.line_plots",),
    "printed": ("kit.printed",),
    "quiz": ("tools.reference.quiz",),
    "views": ("kit.html_pieces",),
    "workbench": ("tools.bench.workbench",),
    "matchups": ("aeious.matchup", "altreal.matchup"),
    "screens": ("aeious.screen", "altreal.screen"),
}
_PREFIX = f"{__package__}."


class MovedModules:
    """An importer that fills an old module with the names of those that took its place."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_moved = name.startswith(_PREFIX) and name.removeprefix(_PREFIX) in MOVED
        return ModuleSpec(name, self) if is_moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for home in MOVED[module.__name__.removeprefix(_PREFIX)]:
            names = vars(import_module(_PREFIX + home))
            vars(module).update({name: names[name] for name in names if name[0] != "_"})
