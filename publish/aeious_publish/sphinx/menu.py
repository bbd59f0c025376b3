"""Tells each page's frame which game things belong to, so that it can show one game at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urljoin

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from aeious.settings.ruleset import GAMES
from aeious_publish.edition.contents import game_of


@dataclass
class MenuPart:
    """One part of the contents. With a caption it is a fold."""

    caption: str
    html: str
    game: str
    """Empty unless all its pages are one game's."""
    is_current: bool
    is_open: bool = False


@dataclass(frozen=True)
class Turn:
    """A page before or after this one, for a reader of `game`, or for every reader."""

    link: str
    title: str
    game: str


def describe_menu(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    builder = app.builder
    if not isinstance(builder, StandaloneHTMLBuilder):
        return
    order = list(builder.relations)
    first_pages = {game_of(one): one for one in reversed(order)}
    games = [game for game in GAMES if game in first_pages]
    own_game = game_of(page) or (games[0] if len(games) == 1 else "")
    contents = context["toctree"](maxdepth=2, collapse=False, titles_only=True, includehidden=True)
    parts = list(_parts(contents, builder.get_target_uri(page)))
    _open_folds(parts)
    at = order.index(page) if page in order else None
    before, after = ([], []) if at is None else (order[:at][::-1], order[at + 1 :])
    readers = [own_game] if own_game or not games else games
    context["menu"] = {
        "game": own_game,
        "games": {game: (GAMES[game], first_pages[game]) for game in games},
        "parts": parts,
        "prev": _turns(builder, page, before, readers),
        "next": _turns(builder, page, after, readers),
    }


def _parts(contents: str, address: str) -> Iterator[MenuPart]:
    for pages in BeautifulSoup(contents, "html.parser").find_all("ul", recursive=False):
        above = pages.find_previous_sibling()
        caption = above.get_text() if above and above.name == "p" else ""
        game = _only_game(pages, address)
        for entry in () if game else pages.find_all("li"):
            if entry_game := _only_game(entry, address):
                entry["data-for"] = entry_game
        yield MenuPart(caption, str(pages), game, bool(pages.select_one(".current")))


def _only_game(entries: Tag, address: str) -> str:
    games = {
        game_of(unquote(urljoin(address, str(link["href"]))))
        if "internal" in link.get_attribute_list("class")
        else ""
        for link in entries.find_all("a")
    }
    return games.pop() if len(games) == 1 else ""


def _open_folds(parts: list[MenuPart]) -> None:
    """A game's menu has one open fold: the one that holds this page, or else the game's first."""
    folds = [part for part in parts if part.caption]
    current = next((fold for fold in folds if fold.is_current), None)
    firsts = {fold.game: fold for fold in reversed(folds) if fold.game}
    for fold in folds:
        if fold is current or not firsts:
            fold.is_open = True
        elif fold.game:
            shows_current = current is not None and current.game in ("", fold.game)
            fold.is_open = fold is firsts[fold.game] and not shows_current
        else:  # an edition's own pages lead the menu of its front page
            fold.is_open = fold is folds[0] and not any(part.is_current for part in parts)


def _turns(
    builder: StandaloneHTMLBuilder, page: str, onward: list[str], readers: Iterable[str]
) -> list[Turn]:
    """The nearest page for each game's reader, with the nearest of all first."""
    nearest = {
        game: next((one for one in onward if game_of(one) in ("", game)), None) for game in readers
    }
    turns = []
    for target in (one for one in onward if one in nearest.values()):
        games = [game for game, one in nearest.items() if one == target]
        title = builder.render_partial(builder.env.titles[target])["title"]
        game = games[0] if len(games) < len(nearest) else ""
        turns.append(Turn(builder.get_relative_uri(page, target), title, game))
    return turns
