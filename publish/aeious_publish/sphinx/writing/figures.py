"""Mermaid diagrams and Plotly figures, which figures.js draws with the site's own copy of each."""

import json
import os
import re
import shutil
from html import escape
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_nb.core import render
from myst_nb.core.render import load_mime_renders
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

from aeious_publish.errors import PublishError
from aeious_publish.runtime.npm import MERMAID, node_modules

SCRIPT = "figures.js"
DIAGRAM = 'class="mermaid-diagram"'
PLOT = 'class="plotly-figure"'
_PLOTLY_TYPE = "application/vnd.plotly.v1+json"
_DIAGRAM_COMMENT = re.compile(r"\s*%%(?!\{)")  # but "%%{init: …}%%" is a setting


class _Diagram(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        lines = (line for line in self.content if not _DIAGRAM_COMMENT.match(line))
        source = escape("\n".join(lines))
        html = f'<div {DIAGRAM} tabindex="0"><pre>{source}</pre></div>'
        return [nodes.raw("", html, format="html")]


class _Plots:
    """A myst-nb plugin."""

    mime_priority_overrides = (("*", _PLOTLY_TYPE, 0),)

    @staticmethod
    def handle_mime(renderer: object, data: Any, inline: bool) -> list[nodes.Element] | None:
        if data.mime_type != _PLOTLY_TYPE or inline:
            return None
        figure = escape(json.dumps(data.content, separators=(",", ":")))
        fallback = "<noscript>This chart needs JavaScript.</noscript>"
        return [
            nodes.raw("", f'<div {PLOT} data-figure="{figure}">{fallback}</div>', format="html")
        ]


def setup(app: Sphinx) -> None:
    # myst-nb finds plugins only by entry point, which would change every other book here too.
    render.load_mime_renders = lambda: [_Plots, *load_mime_renders()]
    os.environ["PLOTLY_RENDERER"] = "plotly_mimetype"  # the others bring scripts of their own
    if "sphinxcontrib.mermaid" not in app.extensions:
        app.add_directive("mermaid", _Diagram)
    app.add_js_file(SCRIPT, type="module", **{"data-book": ""})  # type: ignore[arg-type]
    app.connect("config-inited", _read_plain_fences)


def _read_plain_fences(app: Sphinx, config: Config) -> None:
    config.myst_fence_as_directive = sorted({*config.myst_fence_as_directive, "mermaid"})


def write_libraries(static: Path, pages: str) -> None:
    """Copies those that the pages' HTML calls for."""
    if DIAGRAM in pages:
        shutil.copy(node_modules(MERMAID) / "@mermaid-js/tiny/dist/mermaid.tiny.js", static)
    if PLOT in pages:
        try:
            script = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
        except PackageNotFoundError as error:
            raise PublishError("A page has a Plotly figure. Run: pip install plotly") from error
        shutil.copy(str(script), static)
