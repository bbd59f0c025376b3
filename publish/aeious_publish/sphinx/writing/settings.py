"""Applies the settings of _config.yml that our theme and extension list would otherwise drop."""

from functools import partial
from pathlib import Path
from typing import Any

from sphinx import locale
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx_book_theme.directives import Margin

from aeious_publish.edition.config import read_config
from aeious_publish.edition.contents import BOOK
from aeious_publish.sphinx.writing.unused_settings import unused_settings
from aeious_widgets.edition import edition_folder

_EXTENSIONS = ("sphinx_design", "sphinx.ext.intersphinx")
_BUILT_IN = ("sphinx_togglebutton", "sphinx_book_theme")  # we take their directives alone
_SYNTAX = {"amsmath", "colon_fence", "deflist", "dollarmath", "linkify", "substitution", "tasklist"}
_SYNTAX |= {"strikethrough"}
_DEFAULTS = {
    "html_math_renderer": "mathml",
    "myst_dmath_allow_digits": False,  # "$5 or $10" is money
    "myst_dmath_double_inline": True,
    "myst_linkify_fuzzy_links": False,  # "rules.py" is a file
    "myst_update_mathjax": False,
}


def setup(app: Sphinx) -> None:
    edition = edition_folder(Path(app.srcdir))
    written = read_config(edition)
    for line in unused_settings(written):
        print(f"_config.yml: {line}", flush=True)
    app.add_directive("margin", Margin)
    for name in (*_EXTENSIONS, *_extensions_asked_for(app, written)):
        if name not in _BUILT_IN:
            app.setup_extension(name)
    # Jupyter Book reads these two only under sphinx.config.
    at_the_top = {name: written.get(name) for name in ("language", "bibtex_reference_style")}
    for name, value in (_DEFAULTS | at_the_top).items():
        if value is not None and name not in app.config.overrides:
            app.config[name] = value
    if at_the_top["language"]:  # Sphinx has already loaded its labels, in English
        app.translator, _ = locale.init([str(Path(locale.__file__).parent)], app.config.language)
    app.add_config_value("aeious_frame", {}, "html")
    app.connect("config-inited", partial(_apply, written), priority=400)
    app.connect("config-inited", partial(_find_files, edition), priority=400)
    app.connect("html-page-context", _describe_frame)


def _extensions_asked_for(app: Sphinx, written: dict[str, Any]) -> list[str]:
    sphinx = written.get("sphinx") or {}
    extra = sphinx.get("extra_extensions") or []
    return [
        *([extra] if isinstance(extra, str) else extra),
        *(sphinx.get("local_extensions") or ()),
        *(["sphinxcontrib.bibtex"] if "bibtex_bibfiles" in app.config.overrides else ()),
    ]


def _apply(written: dict[str, Any], app: Sphinx, config: Config) -> None:
    config.myst_enable_extensions = sorted({*config.myst_enable_extensions, *_SYNTAX})
    html = written.get("html") or {}
    repository = str((written.get("repository") or {}).get("url", "")).rstrip("/")
    config.aeious_frame = {
        "author": written.get("author"),
        "copyright": written.get("copyright"),
        "announcement": html.get("announcement"),
        "extra_footer": html.get("extra_footer"),
        "repository": html.get("use_repository_button") and repository,
        "issues": html.get("use_issues_button") and f"{repository}/issues",
    }


def _find_files(edition: Path, app: Sphinx, config: Config) -> None:
    """A file may be in book/ or beside _config.yml, and Sphinx looks in only one of them."""
    (other,) = {edition, edition / BOOK} - {Path(app.srcdir)} or {edition}

    def find(name: str) -> str:
        elsewhere = not Path(app.srcdir, name).exists() and (other / name).exists()
        return str(other / name) if elsewhere else name

    for setting in ("html_logo", "html_favicon"):
        config[setting] = config[setting] and find(config[setting])
    for setting in ("html_static_path", "html_extra_path", "templates_path", "bibtex_bibfiles"):
        if setting in config:
            config[setting] = [find(name) for name in config[setting]]
    if (static := other / "_static").is_dir():
        config.html_static_path.append(str(static))
        for pattern, listed in (("*.css", config.html_css_files), ("*.js", config.html_js_files)):
            listed += sorted(path.relative_to(static).as_posix() for path in static.rglob(pattern))


def _describe_frame(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    context["frame"] = app.config.aeious_frame
