"""A built page as the sections that search finds: headings and prose, with no controls."""

from collections.abc import Iterator
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
HIDDEN = "[hidden], [aria-hidden=true], details:not([open], .stated) > :not(summary)"
_NOT_PROSE = (
    "script, style, svg, math, button, input, select, textarea, noscript, .picture, [role=img], "
    ".button, .headerlink, .badge, .why-link, .toctree-wrapper, .glossary, .mermaid-diagram"
)
_BLOCKS = ("p", "li", "div", "td", "th", "dt", "dd", "br", "summary", "caption", "figcaption")


@dataclass(frozen=True)
class Section:
    anchor: str
    """Empty for the opening of a page."""
    title: str
    text: str
    stressed: str
    """The words in bold, which is how a chapter brings in a term."""


def sections_of(html: str) -> Iterator[Section]:
    """Each holds only its own text, and not that of the sections within it."""
    main = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("main"))
    for calculator in main.select("form.calculator"):
        calculator.replace_with(*map(_as_prose, calculator.select(".sentence")), " ")
    for unwanted in main.select(f"{HIDDEN}, {_NOT_PROSE}"):
        unwanted.replace_with(" ")
    for block in main.find_all(_BLOCKS):
        block.insert(0, " ")
        block.append(" ")
    sections = main.select("section[id]")
    for section in sections:
        section.extract()
    for section in sections:
        if heading := section.find(_HEADINGS):
            anchor = "" if section is sections[0] else str(section["id"])
            title = _text(heading.extract())
            stressed = " | ".join(map(_text, section.select("strong, dfn, dt")))
            yield Section(anchor, title, _text(section), stressed)


def _as_prose(sentence: Tag) -> str:
    """A worked example's sentence, with its blanks filled in."""
    for blank in sentence.select("input"):
        blank.replace_with(str(blank.get("value", "")))
    for unwanted in sentence.select("option:not([selected]), button, .badge"):
        unwanted.extract()
    return f" {_text(sentence)} "


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
