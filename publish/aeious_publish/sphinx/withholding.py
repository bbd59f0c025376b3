"""Keeps comments, GM-only parts and removed cells out of everything that a build writes."""

import json
import re
import shutil
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_nb import sphinx_
from myst_parser.mdit_to_docutils.base import DocutilsRenderer
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from aeious_publish.errors import PublishError
from aeious_publish.secrets.marks import is_gm_page, is_removed, tags_of
from aeious_publish.secrets.prose import public_markdown

logger = logging.getLogger(__name__)

_HTML_COMMENT = re.compile(
    r"(<(script|style|textarea)\b.*?</\2\s*>)|<!--.*?-->", re.DOTALL | re.IGNORECASE
)
_render_nested = DocutilsRenderer.nested_render_text


def setup(app: Sphinx) -> None:
    # MyST has no event for an included file, a substitution or a cell's Markdown output.
    DocutilsRenderer.nested_render_text = _render_public_text  # type: ignore[method-assign,assignment]
    # Nor has myst-nb one for the cells of a .md notebook.
    sphinx_.notebook_to_tokens = _with_gm_cells_removed(sphinx_.notebook_to_tokens)
    app.connect("config-inited", _copy_no_sources)
    app.connect("env-get-outdated", _forget_gm_pages, priority=900)
    app.connect("source-read", _cut_page, priority=100)  # before anything else sees it
    app.connect("doctree-read", _drop_comments, priority=100)
    app.connect("build-finished", _drop_unlinked_downloads, priority=400)


def _copy_no_sources(app: Sphinx, config: Config) -> None:
    config.html_copy_source = False


def _forget_gm_pages(
    app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]
) -> list[str]:
    """The contents no longer name them, but a `glob` there would still find them."""
    for page in [page for page in added | changed if is_gm_page(Path(env.doc2path(page)))]:
        if page == app.config.root_doc:
            raise PublishError(f"{page} is the book's first page, so it cannot be GM-only.")
        for pages in (env.found_docs, added, changed):
            pages.discard(page)
        removed |= {page} & env.all_docs.keys()
    return []


def _public(text: str, location: str) -> str:
    """Text whose marks are unclear is all left out, in case the build goes on after a warning."""
    try:
        return public_markdown(text)
    except PublishError as error:
        logger.warning(str(error), location=location)
        return ""


def _cut_page(app: Sphinx, page: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(page))
    if path.suffix == ".md":
        source[0] = _public(source[0], page)
    elif path.suffix == ".ipynb":
        notebook = json.loads(source[0])
        for cell in notebook["cells"]:
            if _is_removed(cell, page) and cell["cell_type"] != "code":
                cell["source"] = ""
                cell.pop("attachments", None)
            elif cell["cell_type"] == "markdown":
                cell["source"] = _public("".join(cell["source"]), page)
        source[0] = json.dumps(notebook)


def _is_removed(cell: dict[str, Any], page: str) -> bool:
    try:
        return is_removed(cell["metadata"])
    except PublishError as error:
        logger.warning(str(error), location=page)
        cell["metadata"]["tags"] = ["remove-cell"]
        return True


def _render_public_text(renderer: DocutilsRenderer, text: str, *rest: Any, **named: Any) -> None:
    _render_nested(renderer, _public(text, renderer.document["source"] + ":"), *rest, **named)


def _with_gm_cells_removed(to_tokens: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(to_tokens)
    def convert(notebook: Any, parser: Any, *rest: Any) -> Any:
        for cell in notebook.cells:
            if _is_removed(cell, parser.options["document"].settings.env.docname):
                cell.metadata["tags"] = tags_of(cell.metadata)
        return to_tokens(notebook, parser, *rest)

    return convert


def _drop_comments(app: Sphinx, doctree: nodes.document) -> None:
    for comment in list(doctree.findall(nodes.comment)):
        comment.parent.remove(comment)
    for raw in doctree.findall(nodes.raw):
        if "<!--" in raw.astext():
            raw[:] = [nodes.Text(_HTML_COMMENT.sub(r"\1", raw.astext()))]


def _drop_unlinked_downloads(app: Sphinx, failure: Exception | None) -> None:
    """Sphinx copies even those that only an unshown `{only}` block offers."""
    if folders := list(Path(app.outdir).glob("_downloads/*/")):
        pages = b"".join(page.read_bytes() for page in Path(app.outdir).rglob("*.html"))
        for folder in folders:
            if folder.name.encode() not in pages:
                shutil.rmtree(folder)
