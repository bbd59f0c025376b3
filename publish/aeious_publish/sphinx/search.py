"""The site's search: Pagefind's index of every section, and the glossary's definitions."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from aeious.settings.findable import findable
from aeious.settings.ruleset import GAMES
from aeious_publish.edition.contents import game_of
from aeious_publish.runtime.npm import NODE_FILES, node_modules, run
from aeious_publish.sphinx.aside import aside
from aeious_publish.sphinx.sections import Section, sections_of
from aeious_widgets.edition import edition_folder, rules_of
from aeious_widgets.kit.spellings import SPELLINGS, respelled
from aeious_widgets.live.abilities import Role

FOLDER = "_static/search"
_BUILDERS = ("html", "dirhtml")
_SPHINX_SEARCH = ("searchindex.js", "_static/searchtools.js", "_static/language_data.js")
_SUMMARY_PAGE = re.compile(r"(^|/)(reference/|(index|screen)$)")
_EDITION_PAGE = "reference/edition"
_ROLE = re.compile(r'<form [^>]*data-role="([^"]*)"')


def setup(app: Sphinx) -> None:
    indexing = aside()

    def begin(app: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
        """The book's pages are written by now, and the printed book is still to make."""
        if app.builder.name in _BUILDERS and not app.config.aeious_draft:
            indexing.add_task(_write_index, app)
        return [("search", {}, "search.html")]

    def finish(app: Sphinx, failure: Exception | None) -> None:
        indexing.join()
        if app.builder.name in _BUILDERS:
            for name in _SPHINX_SEARCH:
                Path(app.outdir, name).unlink(missing_ok=True)

    app.connect("builder-inited", _stop_sphinx_search)
    app.connect("html-collect-pages", begin, priority=450)
    app.connect("build-finished", finish, priority=450)  # before the offline stamp


def _stop_sphinx_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False  # no setting turns off its index, and no page uses it


def _write_index(app: Sphinx) -> None:
    site = Path(app.outdir)
    language = re.split("[-_]", app.config.language)[0].lower()
    english = language == "en"
    definitions = list(_definitions(app))
    records = [_record(*found, english=english) for found in _sections(app, definitions)]
    shutil.rmtree(site / FOLDER, ignore_errors=True)
    with TemporaryDirectory() as scratch:
        job = Path(scratch, "job.json")
        job.write_text(json.dumps({"language": language, "records": records}), encoding="utf-8")
        arguments = (NODE_FILES / "index_sections.mjs", node_modules(), job, site / FOLDER)
        run("node", *arguments, failure="Pagefind could not index the book")
    words = {
        "spellings": SPELLINGS if english else {},
        "definitions": definitions,
        "games": GAMES,
        "differences": _differences(app),
        "houseRules": findable(rules_of(edition_folder(Path(app.srcdir)))),
    }
    (site / FOLDER / "words.json").write_text(json.dumps(words), encoding="utf-8")


def _differences(app: Sphinx) -> str:
    """The address of the list of house rules, or of the front page in a book that has none."""
    listing = next((page for page in app.env.found_docs if page.endswith(_EDITION_PAGE)), None)
    address = app.builder.get_target_uri(listing or app.config.root_doc)
    return f"{address}#what-differs" if listing else address


def _definitions(app: Sphinx) -> Iterator[dict[str, Any]]:
    for page, metadata in sorted(app.env.metadata.items()):
        entries: dict[tuple[str | None, str], dict[str, Any]] = {}
        for term in metadata.get("terms", ()):
            entry = {
                "names": [],
                "meaning": term.meaning,
                "game": term.game or "",
                "url": f"{app.builder.get_target_uri(page)}#{term.anchor}",
            }
            entries.setdefault((term.game, term.meaning), entry)["names"].append(term.text)
        yield from entries.values()


def _sections(
    app: Sphinx, definitions: list[dict[str, Any]]
) -> Iterator[tuple[str, str, Section, str]]:
    """Each with its address, its place in the book, and its kind of page."""
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    for page in sorted(app.env.found_docs):
        if {"nosearch", "no-search"} & app.env.metadata[page].keys():
            continue
        html = Path(app.builder.get_outfilename(page)).read_text(encoding="utf-8")
        sections = list(sections_of(html))
        kind = _kind(page, html)
        for section in sections:
            game = game_of(page) or section.game
            url, place = app.builder.get_target_uri(page), [GAMES[game]] if game else []
            if section.anchor:
                url, place = f"{url}#{section.anchor}", [*place, sections[0].title]
            if section.text or not section.anchor:
                yield url, " · ".join(place), replace(section, game=game), kind
    for entry in definitions:
        section = Section("", ", ".join(entry["names"]), entry["meaning"], "", entry["game"])
        yield (
            entry["url"],
            " · ".join(filter(None, (GAMES.get(entry["game"]), "Glossary"))),
            section,
            "summary",
        )


def _kind(page: str, html: str) -> str:
    """How search-results.js weighs the page."""
    if _SUMMARY_PAGE.search(page):
        return "summary"
    roles = [Role(name) for name in _ROLE.findall(html)]
    return "tool" if roles and all(role.only_uses_rules for role in roles) else "chapter"


def _record(
    url: str, place: str, section: Section, kind: str, *, english: bool
) -> dict[str, object]:
    """Words are indexed in one spelling, and `written` lets a result show the author's."""
    written = {}

    def respell(found: re.Match[str]) -> str:
        word, spelling = found[0], respelled(found[0])
        if not english or spelling == word.lower():
            return word
        spelling = spelling.capitalize() if word[0].isupper() else spelling
        written[spelling] = word
        return spelling

    title, text, stressed, place = (
        re.sub(r"[A-Za-z]+", respell, words)
        for words in (section.title, section.text, section.stressed, place)
    )
    meta = {"title": title, "place": place, "stressed": stressed}
    meta["written"] = " ".join(f"{spelling} {word}" for spelling, word in written.items())
    filters = {"kind": [kind], "game": [section.game or "both"]}
    return {"url": url, "content": text or title, "meta": meta, "filters": filters}
