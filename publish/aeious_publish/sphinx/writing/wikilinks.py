"""`[[Note#Heading|text]]` and `![[map.png|300]]`, which find a page or a file by its name."""

import re
from html import escape
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from aeious_publish.sphinx.writing import markdown
from aeious_publish.sphinx.writing.names import file_called, letters, nearest

# "[[1]](address)" is an ordinary link. In a table, the bar is escaped.
_LINK = re.compile(
    r"(?P<embed>!?)\[\[(?P<target>[^\[\]\n|]+?)(?:\\?\|(?P<text>[^\[\]\n]*))?\]\](?!\(\S*\))"
)
_PAGE_SUFFIX = re.compile(r"(?i)\.(md|ipynb)$")
_MEDIA = {
    **dict.fromkeys((".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"), "img"),
    **dict.fromkeys((".flac", ".m4a", ".mp3", ".ogg", ".opus", ".wav"), "audio"),
    **dict.fromkeys((".mkv", ".mov", ".mp4", ".ogv", ".webm"), "video"),
}
_ATTACHMENTS = {*_MEDIA, ".pdf", ".csv", ".txt", ".zip", ".docx", ".xlsx", ".odt", ".ods"}
_KIND = "wikilink"


def setup(app: Sphinx) -> None:
    markdown.use(_plugin)
    app.connect("doctree-read", _adopt_markdown_links, priority=400)
    app.connect("missing-reference", _resolve, priority=400)


def _plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", _KIND, _read)
    markdown.render_with(parser, _KIND, _render)


def _read(state: StateInline, silent: bool) -> bool:
    link = _LINK.match(state.src, state.pos, state.posMax)
    if link is None:
        return False
    if not silent:
        name, _, heading = (part.strip() for part in link["target"].partition("#"))
        text = (link["text"] or "").strip()
        places = (name, *(part for part in heading.split("#") if not part.startswith("^")))
        about = {"name": name, "heading": heading, "text": text, "embed": bool(link["embed"])}
        state.push(f"{_KIND}_open", "a", 1).meta = about
        state.push("text", "", 0).content = text or " > ".join(filter(None, places)) or heading
        state.push(f"{_KIND}_close", "a", -1)
    state.pos = link.end()
    return True


def _render(renderer: SphinxRenderer, token: SyntaxTreeNode) -> None:
    env, name = renderer.sphinx_env, token.meta["name"]
    label = nodes.inline("", token.children[0].content)
    suffix = PurePosixPath(name).suffix.lower()
    file = file_called(env, name) if suffix in _ATTACHMENTS else None
    medium = _MEDIA.get(suffix) if token.meta["embed"] else None
    address = quote(f"/{file}" if file else name)  # media.py reports one that is missing
    node: nodes.Element
    if medium == "img":
        node = nodes.image(uri=address, alt=token.meta["text"] or PurePosixPath(name).stem)
    elif medium:
        player = f'<{medium} controls src="{escape(address)}"></{medium}>'
        node = nodes.raw("", player, format="html")
    elif file:
        node = addnodes.download_reference("", "", label, reftarget=f"/{file}", refdoc=env.docname)
    else:
        about = {"reftarget": name, "heading": token.meta["heading"], "refdoc": env.docname}
        node = addnodes.pending_xref("", label, refdomain="", reftype=_KIND, **about)
        node["is_embed"] = token.meta["embed"]
    renderer.add_line_and_source_path(node, token)
    renderer.current_node.append(node)


def _adopt_markdown_links(app: Sphinx, doctree: nodes.document) -> None:
    """With wikilinks turned off, Obsidian writes `[text](Note.md#A%20Heading)` for any folder."""
    for link in doctree.findall(addnodes.pending_xref):
        if link["reftype"] != "myst" or not link["refexplicit"]:
            continue
        if link["refdomain"] == "doc":
            name, heading = f"/{link['reftarget']}", link["reftargetid"] or ""
            is_obsidians = heading != heading.lower() or " " in heading or "^" in heading
        else:
            name, _, heading = link["reftarget"].partition("#")
            is_obsidians = name.endswith(".md") and bool(
                nearest(name.removesuffix(".md"), app.env.found_docs, app.env.docname)
                or file_called(app.env, name)
            )
        if is_obsidians:
            link.attributes.update(refdomain="", reftype=_KIND, reftarget=name, heading=heading)


def _resolve(
    app: Sphinx, env: BuildEnvironment, link: addnodes.pending_xref, label: nodes.Element
) -> nodes.Element | None:
    if link["reftype"] != _KIND:
        return None
    here, name = link["refdoc"], _PAGE_SUFFIX.sub("", link["reftarget"])
    pages = env.found_docs & env.tocs.keys()
    # A GM's own Combat comes before the stock page of that name.
    notes = (page for page in pages if Path(env.doc2path(page)).is_relative_to(env.srcdir))
    page = (nearest(name, notes, here) or nearest(name, pages, here)) if name else here
    if page is None:  # it is GM-only, or yet to be written
        # A link's words are part of a sentence. An embed's name may be the secret itself.
        return nodes.inline() if link.get("is_embed") else label
    wanted = letters(link["heading"].rpartition("#")[2])
    headings = env.tocs[page].findall(nodes.reference)
    anchor = next((one["anchorname"] for one in headings if letters(one.astext()) == wanted), "")
    return make_refnode(app.builder, here, page, anchor.removeprefix("#"), label)
