"""The calculator and the tool that docs/contributing.md shows work as they stand."""

import re
from textwrap import dedent

from aeious.fights import combat
from aeious.fights.engine.pools import holding
from aeious.table import moves, samples
from aeious.table.characters import Shelf
from aeious_widgets.altreal.game import GAME
from support.devices import Device, Tab
from support.driving import Driver
from support.editions import ROOT


def shown(name):
    guide = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")
    [code] = (code for code in re.findall(r"```python\n(.*?)```", guide, re.S) if name in code)
    names = {"__name__": "guide"}
    exec(dedent(code), names)
    return names[name]


def test_the_calculator():
    assert "Roll 55 or lower" in Driver(shown("climb_calculator")).set(level=55).answer


def test_the_tool():
    device, wounded = Device(), holding(samples.heroes(combat.GAME)[0], "ph", 20)
    ana = device.edit(moves.adding_character, combat.GAME, Shelf.PARTY, wounded)
    tab = Tab(device, shown("Camp")(GAME), {})
    assert tab.answer == "Heroes in camp: 1."
    tab.click("rest")
    assert device.table.thing(ana).ph == 50
    tab.click("undo")
    assert device.table.thing(ana).ph == 20
