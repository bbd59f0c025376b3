"""Lets us add markdown-it plugins to MyST's parser, for .md pages and notebooks alike."""

from collections.abc import Callable
from functools import partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from myst_nb import sphinx_ as notebook_parser
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from myst_parser.parsers import sphinx_ as page_parser
from myst_parser.parsers.mdit import create_md_parser

Plugin = Callable[[MarkdownIt], None]
_PLUGINS: list[Plugin] = []


def use(plugin: Plugin) -> None:
    if plugin not in _PLUGINS:
        _PLUGINS.append(plugin)
    for module in (page_parser, notebook_parser):  # MyST has no setting or event for this
        vars(module)["create_md_parser"] = _parser


def render_with(
    parser: MarkdownIt, kind: str, render: Callable[[SphinxRenderer, SyntaxTreeNode], None]
) -> None:
    """The renderer's own method for this kind of token is still there for `render` to call."""
    renderer: Any = parser.renderer
    renderer.rules[f"render_{kind}"] = partial(render, renderer)


def _parser(config: Any, renderer: Any) -> MarkdownIt:
    parser = create_md_parser(config, renderer)
    for plugin in _PLUGINS:
        parser.use(plugin)
    return parser
