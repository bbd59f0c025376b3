"""However long a character sheet is, it prints on two sides at most."""

import re

import pytest

from aeious.core.stats import MOST_LISTED
from aeious.fights import combat, period
from aeious.fights.engine.abilities import Arm, Knack, KnownPower, Skill
from aeious.table import moves
from aeious.table.characters import Shelf
from aeious_publish.theme.assets import stylesheet, write_fonts
from aeious_widgets import aeious, altreal
from support.devices import Device

NOTES = "She owes the miller a boat. " * 35


def names(word, how_many):
    return tuple(f"{word} {n}" for n in range(how_many))


def scholar(skills, powers):
    spread = {"specialisation": "Artistry", "forte": "Painting", "other_fortes": names("Ink", 2)}
    known = tuple(
        Skill(name, 400, names("Lore", 9), **spread) for name in names("Natural arts", skills)
    )
    gifts = tuple(KnownPower(name, level=450) for name in names("Sun lance", powers))
    who = period.Character(name="Bor", skills=known, known_powers=gifts, notes=NOTES)
    return period.GAME, aeious.aeious_sheet, who


def veteran(each):
    arms = tuple(Arm(name, 165, 12, 2) for name in names("Boar spear", each))
    knacks = tuple(Knack(name, 165) for name in names("Lock picking", each))
    who = combat.Fighter(name="Ana", other_weapons=arms, skills=knacks, notes=NOTES)
    return combat.GAME, altreal.altreal_sheet, who


LONGEST = {
    "dense": scholar(9, 20),
    "denser": scholar(19, MOST_LISTED),
    "densest": scholar(MOST_LISTED, MOST_LISTED),
    "plain bands": veteran(17),
    "dense bands": veteran(MOST_LISTED),
}


@pytest.mark.parametrize("kind", LONGEST)
def test_the_longest_sheet_of_each_size_of_type(kind, page, tmp_path):
    game, calculator, who = LONGEST[kind]
    device = Device()
    device.edit(moves.adding_character, game, Shelf.PARTY, who)
    sheet = device.open(calculator).click("put-on-1").html
    write_fonts(tmp_path)
    styles = stylesheet().replace("font-display: optional", "font-display: block")
    (tmp_path / "sheet.html").write_text(
        f'<!doctype html><meta charset="utf-8"><style>{styles}</style><main>'
        f'<h1>Character sheet</h1><form class="calculator">{sheet}</form></main>',
        encoding="utf-8",
    )
    page.goto((tmp_path / "sheet.html").as_uri())
    page.emulate_media(media="print")
    assert "Dazed" in page.locator(".paper-sheet").inner_text()
    for paper in ("A4", "Letter"):
        pdf = page.pdf(format=paper, path=tmp_path / f"{paper}.pdf")
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) <= 2
