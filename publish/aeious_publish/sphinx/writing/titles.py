"""Gives every page one title, which the menu, search and the printed book rely on."""

from pathlib import PurePosixPath

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from sphinx.application import Sphinx

from aeious_publish.sphinx.writing import markdown
from aeious_publish.sphinx.writing.names import letters

_STANDS_FOR_FOLDER = ("index", "readme")


def setup(app: Sphinx) -> None:
    markdown.use(_plugin)
    app.connect("doctree-read", _entitle, priority=450)  # before Sphinx collects the titles


def _plugin(parser: MarkdownIt) -> None:
    markdown.render_with(parser, "heading", _render_heading)


def _render_heading(renderer: SphinxRenderer, token: SyntaxTreeNode) -> None:
    outside = renderer.current_node
    renderer.render_heading(token)
    if renderer.current_node is not outside:
        renderer.current_node["is_subheading"] = token.tag != "h1"


def _entitle(app: Sphinx, doctree: nodes.document) -> None:
    sections = [node for node in doctree.children if isinstance(node, nodes.section)]
    opens_with_title = bool(sections) and not sections[0].get("is_subheading")
    if opens_with_title and len(sections) == 1:
        return
    page = PurePosixPath(app.env.docname)
    is_index = page.name.lower() in _STANDS_FOR_FOLDER
    folder = page.parent.name or app.config.html_title
    name = _stated_title(doctree) or (folder if is_index else page.name)
    if opens_with_title and (is_index or letters(name) in letters(sections[0][0].astext())):
        whole = sections[0]
        body = doctree.children[doctree.index(whole) + 1 :]
    else:
        whole = nodes.section("", nodes.title("", name))
        doctree.set_id(whole)
        body = [node for node in doctree.children if not isinstance(node, nodes.docinfo)]
        doctree.append(whole)
    for node in body:
        doctree.remove(node)
        whole.append(node)


def _stated_title(doctree: nodes.document) -> str:
    fields = (
        field for info in doctree.findall(nodes.docinfo) for field in info.findall(nodes.field)
    )
    return next((field[1].astext() for field in fields if field[0].astext() == "title"), "")
