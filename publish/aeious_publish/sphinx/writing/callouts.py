"""`> [!note] Title`, as GitHub and Obsidian write an admonition."""

import re

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from sphinx.application import Sphinx
from sphinx.locale import admonitionlabels

from aeious_publish.sphinx.writing import markdown

_OPENING = re.compile(r"\[!\s*(?P<kind>[^\]|]+?)\s*(?:\|[^\]]*)?\](?P<fold>[+-]?)(?P<title>.*)")
_FOLDS = {"": [], "-": ["dropdown"], "+": ["dropdown", "toggle-shown"]}
_KINDS_OF_CLASS = {
    "note": ("note", "info", "todo", "abstract", "summary", "tldr"),
    "tip": ("tip", "hint", "success", "check", "done"),
    "warning": ("warning", "caution", "attention", "important", "question", "help", "faq"),
    "danger": ("danger", "error", "failure", "fail", "missing", "bug"),
}


def setup(app: Sphinx) -> None:
    markdown.use(_plugin)


def _plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "callout", _read_opening)
    markdown.render_with(parser, "blockquote", _render)


def _read_opening(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not state.tokens or state.tokens[-1].type != "blockquote_open":
        return False
    opening = _OPENING.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if opening is None:
        return False
    state.tokens[-1].meta |= {"callout": opening["kind"].lower(), "fold": opening["fold"]}
    title = state.push("inline", "", 0)
    title.content, title.map, title.children = opening["title"].strip(), [line, line + 1], []
    state.line = line + 1
    if state.line < end:  # a next line with no ">" still belongs to the callout
        state.sCount[state.line] = max(state.sCount[state.line], 0)
    return True


def _render(renderer: SphinxRenderer, token: SyntaxTreeNode) -> None:
    kind = token.meta.get("callout")
    if kind is None:
        renderer.render_blockquote(token)
        return
    classes = [name for name, kinds in _KINDS_OF_CLASS.items() if kind in kinds]
    classes += [nodes.make_id(f"callout-{kind}"), *_FOLDS[token.meta["fold"]]]
    box, title = nodes.admonition(classes=classes), nodes.title()
    renderer.add_line_and_source_path(box, token)
    heading, *token.children = token.children
    with renderer.current_node_context(box, append=True):
        with renderer.current_node_context(title, append=True):
            renderer.render_children(heading)
        renderer.render_children(token)
    if not title.children:
        title += nodes.Text(str(admonitionlabels.get(kind, kind.capitalize())))
