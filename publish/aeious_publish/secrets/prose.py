"""A page's Markdown without its comments and GM-only blocks. Code stays as it was typed.

They are cut before MyST reads the page, so no heading, link or picture in them is ever collected.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from aeious_publish.errors import PublishError
from aeious_publish.secrets.marks import (
    GM_ONLY,
    is_gm_markdown,
    is_near_gm_only,
    is_removed,
    says_gm_only,
)

_BLOCKS = (
    MarkdownIt("commonmark")
    .enable("table")
    .use(colon_fence_plugin)
    .use(deflist_plugin)
    .use(footnote_plugin)
    .use(myst_block_plugin)
    .disable(["inline", "footnote_tail"])
)
_FENCES = ("fence", "colon_fence")
# Any other directive is taken to hold Markdown.
_VERBATIM = re.compile(r"\{(code.*|sourcecode|raw.*|.*include|math|mermaid|eval-rst)\}")
_CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`).+?(?<!`)\1(?!`)", re.DOTALL)
_COMMENT = re.compile(r"(?<!\\)(%%|<!--(?!-?>|-->))")
_CALLOUT = re.compile(r"\[!([^\]\n]*)\]")
_OPTIONS = re.compile(r"---\n.*?\n---|(?:[ \t]*:[\w-]+:.*?(?:\n|\Z))+", re.DOTALL)
_CLASSES = re.compile(r"^[ \t]*:?class[\w-]*:(.*)", re.MULTILINE)
_GM_TITLE = re.compile(r"\W*(for the [gd]m|[gd]m.only)\W*", re.IGNORECASE)
_LIKE_A_MARK = re.compile(
    r"\[\s*!\s*[gd]m(?![a-z])|^[> \t]*>[ \t]*(!?\[[gd]m!?\](?![(\[:])|![gd]m\b)"
    r"|class\w*\s*[:=][^>\n]*\b[gd]m.?only",
    re.IGNORECASE | re.MULTILINE,
)
_LIKE_AN_OPTION = re.compile(r"^[> \t]*(?::|\{|class\b).*", re.IGNORECASE | re.MULTILINE)
_HOW = f"Write “> [!gm]”, or “:class: {GM_ONLY}” on the line after “:::{{admonition}} For the GM”."


def public_markdown(text: str) -> str:
    """A PublishError says where it is unclear what the author meant to hide."""
    if is_gm_markdown(text):
        return ""
    text = _without_comments(re.sub(r"\r\n?", "\n", text))
    lines = text.split("\n")
    for start, end in _gm_lines(text):
        # Blank lines keep the numbers in later messages right.
        lines[start:end] = [""] * len(lines[start:end])
    text = "\n".join(lines)
    _refuse_slips(_code_blanked(text))
    return text


def _blocks(text: str, first_line: int = 0) -> Iterator[tuple[Token, int, int]]:
    """Each block with its lines, and those inside directives."""
    for token in _BLOCKS.parse(text):
        if token.map:
            start, end = (first_line + line for line in token.map)
            yield token, start, end
            if token.type in _FENCES and not _is_code(token):
                yield from _blocks(token.content, start + 1)


def _is_code(token: Token) -> bool:
    info = token.info.strip()
    if token.type in _FENCES and info.startswith("{"):
        return bool(_VERBATIM.match(info))
    return token.type in ("fence", "code_block")


def _code_blanked(text: str) -> str:
    """The same text, place for place, with spaces for its code."""

    def blank(code: str) -> str:
        return re.sub(r".", " ", code)

    lines = text.split("\n")
    for token, start, end in _blocks(text):
        block = "\n".join(lines[start:end])
        if _is_code(token):
            lines[start:end] = blank(block).split("\n")
        elif token.type in ("inline", *_FENCES):
            end = end if token.type == "inline" else start + 1
            spans = _CODE_SPAN.sub(lambda span: blank(span[0]), "\n".join(lines[start:end]))
            lines[start:end] = spans.split("\n")
    return "\n".join(lines)


def _without_comments(text: str) -> str:
    # The text is read again after each, since a comment may hold half of a code fence.
    while _COMMENT.search(text) and (opening := _COMMENT.search(_code_blanked(text))):
        closing = "%%" if opening[0] == "%%" else "-->"
        before = text[: opening.start()]
        _, closed, after = text[opening.end() :].partition(closing)
        if not closed:
            raise PublishError(
                f"A comment opens with {opening[0]} and is never closed with {closing}: "
                f"“{_line_at(text, opening.start())}”. If it is no comment, write \\{opening[0]}."
            )
        if closing == "-->":
            text = f"{before}<!---->{after}"  # it may be what keeps two lists apart
        elif re.search(r"(\A|\n)[ \t]*\Z", before):
            alone = re.match(r"[ \t]*\n", after)
            text = before.rstrip(" \t") + after[alone.end() :] if alone else before + after.lstrip()
        else:
            text = before + after
    return text


def _gm_lines(text: str) -> Iterator[tuple[int, int]]:
    blocks = list(_blocks(text))
    for token, start, end in blocks:
        if token.type in _FENCES and _is_gm_fence(token):
            _refuse_open_fences(token)
            yield start, end
    for place, (token, start, end) in enumerate(blocks):
        if token.type == "blockquote_open":
            first = next((one for one, *_ in blocks[place:] if one.type == "inline"), token)
            callout = _CALLOUT.match(first.content)
            if callout and says_gm_only(callout[1].split("|")):
                yield start, end
    # In a .md notebook, "+++" gives its tags to the text that follows.
    cells = [
        (token, start)
        for token, start, _ in blocks
        if token.type == "myst_block_break" or token.info.startswith("{code-cell}")
    ]
    for (token, start), (_, end) in pairwise([*cells, (Token("end", "", 0), len(text))]):
        with suppress(ValueError, AttributeError):
            if token.type == "myst_block_break" and is_removed(json.loads(token.content)):
                yield start + 1, end


def _is_gm_fence(token: Token) -> bool:
    name, _, title = token.info.strip().partition(" ")
    if token.type == "fence" and not name.startswith("{"):
        return is_near_gm_only(name) and says_gm_only([name])
    options = _OPTIONS.match(token.content)
    classes = " ".join(_CLASSES.findall(options[0] if options else "")).split()
    if says_gm_only([name, *classes, *(title.split() if name == "{div}" else ())]):
        return True
    if _GM_TITLE.fullmatch(title) and not classes:
        raise PublishError(
            f"“{token.info.strip()}” would be published. Put “:class: {GM_ONLY}” on its next line "
            "to leave it out, or “:class: note” to show it."
        )
    return False


def _refuse_open_fences(block: Token) -> None:
    """An inner fence that is as long as the block's own would end the block early."""
    inner = (token for token, *_ in _blocks(block.content) if token.type in _FENCES)
    for token in (block, *inner):
        assert token.map is not None
        lines = token.content.count("\n") + bool(token.content.rpartition("\n")[2])
        if token.map[1] - token.map[0] < lines + 2:
            raise PublishError(
                f"It is not clear where the GM-only block “{block.info.strip()}” ends. Close it in "
                f"the same cell, and make its {block.markup} longer than any fence inside it."
            )


def _refuse_slips(prose: str) -> None:
    places = [found.start() for found in _LIKE_A_MARK.finditer(prose)]
    for line in _LIKE_AN_OPTION.finditer(prose):
        if any(map(is_near_gm_only, re.findall(r"[\w-]+", line[0]))):
            places.append(line.start())
    for callout in _CALLOUT.finditer(prose):
        if is_near_gm_only(callout[1]):
            places.append(callout.start())
    if places:
        raise PublishError(f"“{_line_at(prose, min(places))}” hides nothing as it stands. {_HOW}")


def _line_at(text: str, place: int) -> str:
    return text.split("\n")[text.count("\n", 0, place)].strip()
