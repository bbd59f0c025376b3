"""Gives each page only the stylesheets and scripts that its own markup calls for."""

import re
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from aeious_publish.sphinx.writing import figures
from aeious_publish.theme.assets import MATHS_FONT, THEME, maths_font

_SHEET = "writing.css"
_STYLED = (
    *("admonition", "sidebar", "margin", "topic", "math", "sd-[a-z-]+", "task-list-item"),
    *("footnote", "citation", "epigraph", "pull-quote", "rubric", "line-block", "linenos", "hll"),
    *("code-block-caption", "align-(?:left|right|center)", "text-(?:right|center)"),
    *("stderr", "traceback", "tag_scroll-output", "tag_output_scroll", "simple myst", "field-list"),
    *("mermaid-diagram", "plotly-figure"),
)
_NEEDED_FOR = {
    _SHEET: re.compile(
        rf'class="(?:[^"]* )?(?:{"|".join(_STYLED)})[ "]'
        r"|<(?:img|figure|video|audio|iframe|kbd|hr|mark)\b"
        r'|class="wide" tabindex="0"><table(?! class="[^"]*docutils)|<caption>\s*<span'
    ),
    "sphinx-design.min.css": re.compile(r'class="(?:[^"]* )?sd-'),
    "design-tabs.js": re.compile("data-sync-id="),  # other tabs work with no script
    figures.SCRIPT: re.compile(f"{figures.DIAGRAM}|{figures.PLOT}"),
}
_RESTYLED = re.compile(r"mystnb\.|pygments")
# Other extensions' scripts build on these.
_SPHINX_SCRIPTS = {
    "documentation_options.js",
    "doctools.js",
    "sphinx_highlight.js",
    "translations.js",
}


def setup(app: Sphinx) -> None:
    app.add_css_file(_SHEET, priority=600)
    app.connect("builder-inited", _write_files)
    app.connect("html-page-context", _choose_files, priority=900)
    app.connect("build-finished", _keep_used_files, priority=400)


def _write_files(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    static.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(THEME / "styles" / _SHEET, static / _SHEET)
    shutil.copyfile(maths_font(), static / MATHS_FONT)


def _choose_files(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    body = context.get("body", "")
    unneeded = {name for name, sign in _NEEDED_FOR.items() if not sign.search(body)}
    context["css_files"] = [
        sheet
        for sheet in context["css_files"]
        if _name(sheet) not in unneeded and not _RESTYLED.match(_name(sheet))
    ]
    scripts = [script for script in context["script_files"] if _name(script) not in unneeded]
    if set(map(_name, scripts)) <= {*_SPHINX_SCRIPTS, figures.SCRIPT}:
        scripts = [script for script in scripts if _name(script) == figures.SCRIPT]
    context["script_files"] = scripts


def _name(file: Any) -> str:
    return Path(file.filename or "").name


def _keep_used_files(app: Sphinx, failure: Exception | None) -> None:
    """And no others, since every reader fetches them all for the offline copy."""
    pages = "".join(page.read_text("utf-8", "replace") for page in Path(app.outdir).rglob("*.html"))
    optional = (*_NEEDED_FOR, *_SPHINX_SCRIPTS)
    signs = {name: f"_static/{name}" for name in optional} | {MATHS_FONT: "<math"}
    for name, sign in signs.items():
        if sign not in pages:
            Path(app.outdir, "_static", name).unlink(missing_ok=True)
    figures.write_libraries(Path(app.outdir, "_static"), pages)
