"""Setting an ambush from the tracker."""

import pytest

from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.tracker import combat_tracker
from support.driving import Driver


@pytest.mark.parametrize(
    ("tracker", "stat", "unit"),
    [(period_tracker, "A#", "period"), (combat_tracker, "IV", "instant")],
)
def test_two_taps_hide_surprise_delay_and_bring_in(tracker, stat, unit):
    roster = f"Name,{stat},Side\nAna,15,Party\nOrc,12,Foes"
    tab = Driver(tracker).set(roster_text=roster).click("roster-add")
    assert "Orc is hidden." in tab.click("row-2", "ambush-hide").answer
    assert "No foe is in sight." in tab.text
    assert "House rule" in tab.text
    assert "Orc is revealed." in tab.click("row-2", "ambush-hide").answer
    assert "Orc is surprised." in tab.click("row-2", "ambush-surprise").answer
    tab.click("row-2", "ambush-delay", "row-2", "ambush-delay")
    assert f"due at {unit} 3 · surprised" in tab.text
    assert "No foe is in sight." in tab.click("row-2", "attack-go").answer
    assert "Orc arrives." in tab.click("ambush-arrive").answer


@pytest.mark.parametrize(
    ("tracker", "stat", "onwards"),
    [(period_tracker, "A#", "Next period"), (combat_tracker, "IV", "Next turn")],
)
def test_time_goes_on_when_nobody_can_act(tracker, stat, onwards):
    roster = f"Name,{stat},Side,Surprised,Due\nAna,15,Party,yes,\nOrc,12,Foes,,2"
    tab = Driver(tracker).set(roster_text=roster).click("roster-add")
    [key] = [
        key
        for key, one in tab.session.controls.items()
        if getattr(one, "description", "") == onwards
    ]
    assert not tab.session.controls[key].disabled
    assert "Orc arrives." in tab.click(key).answer
