"""Links each glossary term to its meaning, the first time that a section uses it."""

import re
from dataclasses import dataclass
from html import escape

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from aeious.settings.ruleset import GAMES

_NO_LINKS_INSIDE = (nodes.title, nodes.reference, nodes.literal, nodes.raw, nodes.thead)
_NOT_PROSE = (nodes.literal_block, nodes.math, nodes.math_block, nodes.rubric)


@dataclass(frozen=True)
class Term:
    text: str
    meaning: str
    anchor: str
    game: str | None
    """None for a word of both games."""

    @property
    def pattern(self) -> str:
        word = re.escape(self.text)
        return f"(?i:{word})" if self.text.islower() else word


def collect_terms(app: Sphinx, doctree: nodes.document) -> None:
    terms = []
    for glossary in doctree.findall(addnodes.glossary):
        heading = glossary.parent[0].astext().lower()
        game = heading if heading in GAMES else None
        for entry in glossary.findall(nodes.definition_list_item):
            meaning = " ".join(entry[-1].astext().split())
            for name in entry.findall(nodes.term):
                terms.append(Term(name.astext(), meaning, name["ids"][0], game))
    app.env.metadata[app.env.docname]["terms"] = terms


def link_terms(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """A term with a note in brackets, such as "turn (AEIOUS)", is too everyday to match."""
    folders = GAMES.keys() & page.split("/")
    homes = {
        term: app.builder.get_relative_uri(page, home)
        for home, metadata in app.env.metadata.items()
        for term in metadata.get("terms", ())
        if home != page and (not folders or term.game in (None, *folders))
    }
    if not homes:
        return
    terms = sorted(homes, key=lambda term: -len(term.text))  # "Free Dodge" before "Dodge"
    any_term = "|".join(f"({term.pattern})" for term in terms)
    finder = re.compile(rf"(?<!\w)(?:{any_term})s?(?![\w#])")
    seen = set()
    for text in list(doctree.findall(nodes.Text)):
        if (section := _section_of_prose(text)) is None:
            continue
        pieces: list[nodes.Node] = []
        done = 0
        for found in finder.finditer(text):
            term = terms[(found.lastindex or 1) - 1]
            if (id(section), term.meaning) not in seen:
                seen.add((id(section), term.meaning))
                address = escape(f"{homes[term]}#{term.anchor}")
                opening = f'<a class="term" href="{address}" data-meaning="{escape(term.meaning)}">'
                pieces += [nodes.Text(text[done : found.start()]), _html(opening)]
                pieces += [nodes.Text(found[0]), _html("</a>")]
                done = found.end()
        if pieces:
            text.parent.replace(text, [*pieces, nodes.Text(text[done:])])


def _section_of_prose(text: nodes.Text) -> nodes.section | None:
    node = text.parent
    while node is not None and not isinstance(node, nodes.section):
        if isinstance(node, (*_NO_LINKS_INSIDE, *_NOT_PROSE)):
            return None
        node = node.parent
    return node


def _html(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")
