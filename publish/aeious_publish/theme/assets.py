"""The site's stylesheet and fonts."""

import shutil
from pathlib import Path

from aeious_publish.runtime.npm import node_modules
from aeious_widgets.live.styles import CONTROLS, SHARED, STYLES

THEME = Path(__file__).parent
MATHS_FONT = "stix-two-math-latin-400-normal.woff2"

_SHEETS = ("frame.css", "text.css", "search.css", "cover.css", "print.css")
_FONTS = {"fraunces": ("normal",), "source-sans-3": ("normal", "italic")}
_MATHS_PACKAGE = "@fontsource/stix-two-math"


def stylesheet() -> str:
    """Every style in one file, which saves a phone several round trips."""
    sheets = [
        *(STYLES / name for name in (*SHARED, *CONTROLS)),
        *(THEME / "styles" / n for n in _SHEETS),
    ]
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def theme_files() -> dict[str, bytes]:
    scripts = {path.name: path.read_bytes() for path in (THEME / "static").glob("*.*s")}
    sheets = {path.name: path.read_bytes() for path in (THEME / "styles").glob("*.css")}
    return scripts | sheets | {"book.css": stylesheet().encode()}


def maths_font() -> Path:
    return node_modules() / _MATHS_PACKAGE / "files" / MATHS_FONT


def write_fonts(folder: Path) -> None:
    for family, styles in _FONTS.items():
        for name in (f"{family}-latin-wght-{style}.woff2" for style in styles):
            source = node_modules() / "@fontsource-variable" / family / "files" / name
            shutil.copyfile(source, folder / name)


def write_assets(static: Path) -> None:
    static.mkdir(parents=True, exist_ok=True)
    (static / "book.css").write_text(stylesheet(), encoding="utf-8")
    write_fonts(static)
