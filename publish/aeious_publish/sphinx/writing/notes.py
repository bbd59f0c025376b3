"""Reads everyday Markdown as Obsidian and GitHub do, where MyST would refuse it or show it raw."""

import json
import re
from pathlib import Path

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound
from sphinx import highlighting
from sphinx.application import Sphinx
from sphinx.config import Config

from aeious_publish.edition.contents import BOOK
from aeious_publish.secrets.properties import properties_in, with_text_quoted
from aeious_publish.sphinx.writing import markdown
from aeious_widgets.edition import edition_folder

_HARMLESS = ("myst.header", "myst.strikethrough", "misc.highlighting_failure")
_MARK = re.compile(r"==(?![\s=])")
_BLOCK_ID = re.compile(r"(?<!\S)\^[A-Za-z0-9-]+\Z")


def setup(app: Sphinx) -> None:
    markdown.use(_plugin)
    app.connect("config-inited", _configure)
    app.connect("source-read", _quote_properties)
    app.connect("doctree-read", _plain_unknown_languages)


def _configure(app: Sphinx, config: Config) -> None:
    config.suppress_warnings = [*config.suppress_warnings, *_HARMLESS]
    config.exclude_patterns = [*config.exclude_patterns, "**/.*"]  # .obsidian and .trash


def _quote_properties(app: Sphinx, page: str, source: list[str]) -> None:
    """MyST reads them for its own settings, before any plugin of ours runs."""
    source[0] = with_text_quoted(source[0])


def _plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("emphasis", "mark", _read_mark)
    parser.inline.ruler.before("emphasis", "block_id", _skip_block_id)
    markdown.render_with(parser, "mark", _render_mark)
    markdown.render_with(parser, "hr", _render_rule)
    markdown.render_with(parser, "softbreak", _render_line_end)
    markdown.render_with(parser, "substitution_inline", _render_braces)
    markdown.render_with(parser, "substitution_block", _render_braces)
    markdown.render_with(parser, "front_matter", _render_properties)


def _read_mark(state: StateInline, silent: bool) -> bool:
    start, limit = state.pos, state.posMax
    if silent or not _MARK.match(state.src, start, limit):
        return False
    state.pos += 2
    while state.pos < limit:
        if state.src.startswith("==", state.pos, limit) and not state.src[state.pos - 1].isspace():
            break
        state.md.inline.skipToken(state)  # so that "==" in code closes nothing
    else:
        state.pos = start
        return False
    end = state.pos
    state.pos, state.posMax = start + 2, end
    state.push("mark_open", "mark", 1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = end + 2, limit
    return True


def _skip_block_id(state: StateInline, silent: bool) -> bool:
    """Obsidian ends a paragraph with "^a1b2c3" when another note links to it."""
    found = _BLOCK_ID.match(state.src, state.pos)
    if found is None or len(found[0]) < len("^abc"):  # "2 ^3" is a power
        return False
    state.pos = found.end()
    return True


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def _render_mark(renderer: SphinxRenderer, token: SyntaxTreeNode) -> None:
    renderer.current_node.append(_html("<mark>"))
    renderer.render_children(token)
    renderer.current_node.append(_html("</mark>"))


def _render_rule(renderer: SphinxRenderer, token: SyntaxTreeNode) -> None:
    """Docutils refuses its own kind of rule under a heading, in a box or at a page's end."""
    renderer.current_node.append(_html('<hr class="docutils">'))


def _is_in_vault(renderer: SphinxRenderer) -> bool:
    env = renderer.sphinx_env
    if "aeious_vault" not in env.temp_data:
        edition = edition_folder(Path(env.srcdir))
        page = Path(env.doc2path(env.docname, base=False))
        folders = (edition, *(edition / BOOK / folder for folder in page.parents))
        is_vault = any((folder / ".obsidian").is_dir() for folder in folders)
        env.temp_data["aeious_vault"] = is_vault and page.suffix == ".md"
    return bool(env.temp_data["aeious_vault"])


def _render_line_end(renderer: SphinxRenderer, token: SyntaxTreeNode) -> None:
    if _is_in_vault(renderer):
        renderer.current_node.append(_html("<br>"))
    renderer.render_softbreak(token)


def _render_braces(renderer: SphinxRenderer, token: SyntaxTreeNode) -> None:
    """In a vault, `{{date}}` is a template's blank, unless the book defines it."""
    name = re.split(r"\W", token.content.strip())[0]
    if _is_in_vault(renderer) and name not in {"env", *renderer.md_config.substitutions}:
        kind = nodes.paragraph if token.block else nodes.inline
        renderer.current_node.append(kind("", "{{" + token.content + "}}"))
    else:
        renderer.render_substitution(token, inline=not token.block)


def _render_properties(renderer: SphinxRenderer, token: SyntaxTreeNode) -> None:
    """MyST fails on empty front matter, an empty property and a list of dates."""
    if (written := properties_in(token.content)) is not None:
        filled = {str(key): value for key, value in written.items() if value not in (None, "")}
        content = json.dumps(filled, default=str, ensure_ascii=False)
        token = SyntaxTreeNode([Token("front_matter", "", 0, map=[0, 0], content=content)])[0]
    renderer.render_front_matter(token)


def _plain_unknown_languages(app: Sphinx, doctree: nodes.document) -> None:
    known = {"default", "none", *highlighting.lexers, *highlighting.lexer_classes}
    for block in doctree.findall(nodes.literal_block):
        if (language := block.get("language")) and language not in known:
            try:
                find_lexer_class_by_name(language)
            except ClassNotFound:
                block["language"] = "none"
