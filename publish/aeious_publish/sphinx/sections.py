"""A built page as the sections that search finds: headings and prose, with no controls."""

from collections.abc import Iterator
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

from aeious.settings.ruleset import GAMES

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
HIDDEN = "[hidden], [aria-hidden=true], details:not([open], .stated) > :not(summary)"
_NOT_PROSE = (
    "script, style, svg, math, button, input, select, textarea, noscript, .picture, [role=img], "
    ".unseen, .game-choice, .ways-in, .tag_print-only, "
    ".button, .headerlink, .badge, .why-link, .toctree-wrapper, .glossary, .mermaid-diagram"
)
_TITLES = ".answer .headline, .callout > p:first-child > strong:last-child"
_BLOCKS = (
    *("p", "li", "div", "td", "th", "dt", "dd", "br", "summary", "caption", "figcaption"),
    *("small", "label", "legend", "pre", *_HEADINGS),
)


@dataclass(frozen=True)
class Section:
    anchor: str
    """Empty for the opening of a page."""
    title: str
    text: str
    stressed: str
    """The words in bold, which is how a chapter brings in a term."""
    game: str = ""
    """Set if its cells are all tagged as one game's."""


def sections_of(html: str) -> Iterator[Section]:
    """Each holds only its own text, and not that of the sections within it."""
    main = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("main"))
    for calculator in main.select("form.calculator"):
        calculator.replace_with(*calculator.select(".sentence, .worked > .answer"), " ")
    for blank in main.select(".sentence :is(input, select)"):
        blank.replace_with(_filled_in(blank))
    for unwanted in main.select(f"{HIDDEN}, {_NOT_PROSE}"):
        unwanted.replace_with(" ")
    for piece in main.select(".sentence div"):  # a worked example's words and blanks run on
        piece.unwrap()
    for lead in main.select(_TITLES):
        if not _text(lead).endswith((".", "?", "!")):
            lead.append(".")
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
            yield Section(anchor, title, _text(section), stressed, _game(section))


def _filled_in(blank: Tag) -> str:
    chosen = blank.select_one("option[selected]")
    return chosen.get_text() if chosen else str(blank.get("value", ""))


def _game(section: Tag) -> str:
    cells = section.select(".cell")
    games = [game for game in GAMES if len(section.select(f".tag_needs-{game}")) == len(cells)]
    return games[0] if len(games) == 1 else ""


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
