"""The whole book as one document, made from its built pages, for a browser to print."""

import json
import shutil
from importlib import import_module
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from aeious import Ruleset
from aeious.settings.house_rules import write_rules
from aeious.settings.ruleset import GAMES
from aeious_publish.comms import opened_on_demand
from aeious_publish.runtime.npm import PAGED, node_modules
from aeious_publish.sphinx import prepared
from aeious_publish.sphinx.printing.parts import Part, bind, read_part

PAGE = "print"


@opened_on_demand()
def whole_book(app: Sphinx, rules: Ruleset) -> tuple[str, dict[str, Any], str]:
    """The page's name, context and template."""
    found = (
        read_part(page, Path(app.outdir), app.env.metadata[page].get("program", ""))
        for page in app.env.collect_relations()
    )
    parts = [part for part in found if part]
    sheets = []
    for game in GAMES:
        if places := [at for at, part in enumerate(parts) if part.game == game]:
            sheets.append(_blank_sheet(app, game, rules))
            parts.insert(places[-1] + 1, sheets[-1])
    app.env.metadata[PAGE][prepared.FOLDER] = [sheet.program for sheet in sheets]
    shutil.copy(node_modules(PAGED) / "pagedjs/dist/paged.min.js", Path(app.outdir, "_static"))
    context = {
        "title": "The whole book",
        "parts": parts,
        "games": {sheet.game: GAMES[sheet.game] for sheet in sheets},
        "game_names": GAMES,
        "body": bind(parts),
    }
    return PAGE, context, "print.html"


def _blank_sheet(app: Sphinx, game: str, rules: Ruleset) -> Part:
    module, name = f"aeious_widgets.{game}", f"{game}_blank_sheet"
    sheet = getattr(import_module(module), name)(rules)
    code = (
        f"from aeious_widgets import edition_rules\nfrom {module} import {name}\n"
        f"{name}(edition_rules())"
    )
    program = json.dumps({"published": write_rules(rules), "steps": [{"code": code}]})
    html = (
        f"<h1>{GAMES[game]} character sheet</h1>"
        f'<div class="step-0"><div class="cell_output">{sheet._repr_html_()}</div></div>'
    )
    kept = prepared.keep(app, program.encode(), ".json")
    return Part.of(f"{game}/{name}", BeautifulSoup(html, "html.parser"), game, kept)
