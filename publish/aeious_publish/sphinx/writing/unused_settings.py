"""Names the settings in _config.yml that have no effect on the site."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

import yaml
from jupyter_book.config import PATH_YAML_DEFAULT, yaml_to_sphinx

_HONOURED = (
    *("title", "author", "copyright", "logo", "language", "project", "exclude_patterns"),
    *("only_build_toc_files", "bibtex_bibfiles", "bibtex_reference_style", "repository.url"),
    *("html.favicon", "html.baseurl", "html.announcement", "html.extra_footer"),
    *("html.use_repository_button", "html.use_issues_button", "html.use_multitoc_numbering"),
    *("parse.myst_enable_extensions", "parse.myst_substitutions.*", "parse.myst_url_schemes"),
    *("execute.execute_notebooks", "execute.exclude_patterns", "execute.timeout"),
    *("execute.run_in_temp", "execute.allow_errors", "execute.raise_on_error", "execute.cache"),
    *("execute.stderr_output", "execute.show_tb", "execute.eval_regex", "latex.*"),
    *("sphinx.extra_extensions", "sphinx.local_extensions.*", "sphinx.recursive_update"),
    "sphinx.config.*",  # Sphinx itself refuses a name that it does not know
)
_FOR_OTHER_THEMES = (
    *("sphinx.config.html_theme_options.*", "sphinx.config.html_sidebars.*"),
    *("sphinx.config.mathjax*", "sphinx.config.pygments_style"),
    "sphinx.config.html_last_updated_fmt",
)


def unused_settings(written: dict[str, Any]) -> Iterator[str]:
    """A sentence for each."""
    stock = dict(_leaves(yaml.safe_load(PATH_YAML_DEFAULT.read_bytes())))
    overrides = (written.get("sphinx") or {}).get("config") or {}
    for name, value in _leaves(written):
        if _among(name, _FOR_OTHER_THEMES) or not _among(name, _HONOURED):
            if value and value != stock.get(name):
                yield f"{name} has no effect in this book."
        elif name.startswith("execute."):
            translated, *_ = yaml_to_sphinx({"execute": {name.removeprefix("execute."): value}})
            for key in translated:
                if key.startswith("nb_") and overrides.get(key, translated[key]) != translated[key]:
                    yield f"{name} has no effect, since sphinx.config.{key} overrides it."


def _among(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _leaves(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
