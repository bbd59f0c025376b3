"""Turns a built page into a part of the printed book, or finds that it is a tool."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

from aeious.settings.ruleset import GAMES
from aeious_widgets.live.abilities import Role
from aeious_widgets.live.markup import tag
from aeious_widgets.live.paper import figure
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec

_FOR_THE_SCREEN = ".headerlink, a.button, script, main > blockquote[role=note]"
_MARKED = ".no-print, .tag_no-print"
_FOR_PAPER = ".tag_print-only"
_RULINGS = ":scope.cell :is(.callout, .stated)"
_NAMING_IDS = ("id", "for", "aria-labelledby", "aria-describedby", "headers")


@dataclass
class Part:
    page: str
    content: Tag
    title: str
    game: str
    """Empty if it is for both."""
    program: str

    @classmethod
    def of(cls, page: str, content: Tag, game: str, program: str) -> "Part":
        heading = content.find("h1")
        return cls(page, content, heading.get_text() if heading else page, game, program)

    @property
    def id(self) -> str:
        return re.sub(r"\s", "_", self.page).replace("/", ".")


def read_part(page: str, site: Path, program: str) -> Part | None:
    html = (site / f"{page}.html").read_text(encoding="utf-8")
    main = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("main")).find_all("main")[0]
    forms = [(f, Spec.from_json(str(f["data-spec"]))) for f in main.select("form[data-spec]")]
    roles = {Role(str(form["data-role"])) for form, _ in forms}
    first = main.select_one("main > .cell:first-child")
    marks = [page.split("/")[0], *(first.get_attribute_list("class") if first else ())]
    needed = [name for name in GAMES if {name, f"tag_needs-{name}"} & {*marks}]
    game = needed[0] if len(needed) == 1 else ""
    if _is_tool(page, main, roles):
        if not main.select(_FOR_PAPER):
            return None
        _keep_only(main, main.select(f"h1, {_FOR_PAPER}"))
    for unwanted in main.select(_FOR_THE_SCREEN):
        unwanted.extract()
    for marked in main.select(_MARKED):
        _leave_out(marked)
    _draw_figures([(form, spec) for form, spec in forms if form.find_parent("main")])
    for name in GAMES:
        for section in main.select(f"section section#{name}"):
            section["data-game"] = name
    if Role.RULES_IN_FORCE in roles:
        _keep_differences(main)
    for fold in main.find_all("details"):
        fold["open"] = ""
    return Part.of(page, main, game, program)


def bind(parts: Sequence[Part]) -> str:
    """The parts as one text, in which ids are unique and links lead only to what is there."""
    for part in parts:
        _prefix_ids(part)
    ids = {one["id"] for part in parts for one in part.content.find_all(id=True)}
    part_ids = {f"{part.page}.html": part.id for part in parts}
    for part in parts:
        for media in part.content.find_all(src=True):
            media["src"] = _from_root(part, str(media["src"])) or media["src"]
        for link in part.content.find_all("a", href=True):
            address = str(link["href"])
            if (path := _from_root(part, address)) is None:
                continue
            if target := part_ids.get(unquote(path)):
                place = f"{target}--{unquote(urlsplit(address).fragment)}"
                link["href"] = f"#{place if place in ids else target}"
            else:
                link.unwrap()
    return "".join(map(_article, parts))


def _article(part: Part) -> str:
    about = {"data_game": part.game or None, "data_program": part.program or None}
    shell = tag("article", id=part.id, cls="part", data_source=part.page, **about)
    return str(shell).replace("</article>", f"{part.content.decode_contents()}</article>")


def _parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def _is_tool(page: str, main: Tag, roles: set[Role]) -> bool:
    """A page whose calculators are all tools, or a reference page that is a listing of code."""
    cells = main.select(".cell")
    shows_code = bool(cells) and all(cell.select(".cell_input") for cell in cells)
    is_listing = shows_code and page.startswith("reference/")
    return is_listing or roles == {Role.TOOL}


def _keep_only(main: Tag, kept: Sequence[Tag]) -> None:
    for one in kept:
        one.extract()
    main.clear()
    main.extend(kept)


def _draw_figures(forms: Sequence[tuple[Tag, Spec]]) -> None:
    """Two calculators that open alike differ only on a screen, so the second is left out."""
    seen = {""}
    for form, spec in forms:
        drawn = _parsed(_figure(form, spec))
        words = drawn.get_text() or str(drawn)
        if words not in seen:
            seen.add(words)
            form.replace_with(drawn)
            continue
        # With its cell gone, a reader's rules cannot bring it back.
        cell = form.find_parent(class_="cell")
        is_alone = cell and len(cell.select(".output, .cell_input")) == 1
        _leave_out(cell if cell and is_alone else form)


def _leave_out(element: Tag) -> None:
    """And with it a paragraph that it leaves empty, and a heading such as "Try it"."""
    parent, section = element.parent, element.find_parent("section")
    element.extract()
    if parent and parent.name in ("p", "li") and not _shows_something(parent):
        _leave_out(parent)
    elif section and (heading := section.select_one(":scope > :is(h2, h3, h4)")):
        # A ruling or a table's own rule stays, under the heading before.
        rest = [one for one in heading.find_next_siblings() if not one.select(_RULINGS)]
        if not any(map(_shows_something, rest)):
            heading.extract()


def _shows_something(element: Tag) -> bool:
    is_picture = element.name == "img" or element.select("img, svg, .plotly-figure")
    return bool(is_picture or element.get_text(strip=True))


def _figure(form: Tag, spec: Spec) -> str:
    if spec.module:
        return str(figure(Session(spec.make_tree(), spec.id)))
    # A cell's own widgets cannot be made again without running the page.
    for field in form.select(".field"):
        name = field.select_one("legend, label")
        chosen = field.select_one("option[selected], label:has([checked])")
        box = field.select_one("input:not([type=checkbox], [type=radio])")
        value = chosen.get_text() if chosen else box.get("value") if box else "no"
        words = f"{name.get_text() if name else ''}: {value}"
        if tick := field.select_one("[type=checkbox]"):
            words = f"{field.get_text()}: {'yes' if tick.has_attr('checked') else 'no'}"
        field.replace_with(_parsed(tag("p", words, cls="given")))
    for button in form.select("button"):
        button.extract()
    return f'<div class="calculator on-page">{form.select(".body")[0].decode_contents()}</div>'


def _keep_differences(main: Tag) -> None:
    """The rest of the edition's page is about using the site."""
    for one in main.select("main > section > :is(p, section)"):
        if not one.select(".printed"):
            one.extract()


def _prefix_ids(part: Part) -> None:
    prefix = f"{part.id}--"
    for element in part.content.find_all():
        for name, value in element.attrs.items():
            if name in _NAMING_IDS or (name, element.name) == ("name", "input"):
                names = value.split() if isinstance(value, str) else value
                element[name] = " ".join(prefix + one for one in names)
            elif isinstance(value, str) and "url(#" in value:
                element[name] = value.replace("url(#", f"url(#{prefix}")
            elif name.endswith("href") and element.name != "a" and str(value).startswith("#"):
                element[name] = f"#{prefix}{value[1:]}"


def _from_root(part: Part, address: str) -> str | None:
    """The file that an address names, or None if it is not on this site."""
    url = urlsplit(address)
    if url.scheme or url.netloc:
        return None
    path = posixpath.join(posixpath.dirname(part.page), url.path)
    return posixpath.normpath(path) if url.path else f"{part.page}.html"
