"""What the players may see of a fight. scripts/players.js takes it to a second window."""

import re
from collections.abc import Callable
from typing import Any, Generic

import ipywidgets as widgets
from markupsafe import Markup

from aeious.core.dice import show_roll
from aeious.fights import Fight
from aeious.fights.engine.scene import Combatant, When, Who
from aeious.fights.engine.sides import is_on, side_names, side_of
from aeious.table.samples import PARTY
from aeious_widgets.kit.html_pieces import working
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.state import State
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.game_parts import Seat

_NUMBER = r"[−-]?\d+(?:,\d{3})*"


class PlayerView(Generic[Who, When]):
    """`opener` goes in a toolbar. Nothing is drawn until a window is watching."""

    def __init__(self, game: Game[Who, When], fight: Callable[[], Fight[Who, When]]) -> None:
        self._game, self._fight = game, fight
        self._watched = State("players-watched", in_link=False)  # the script fills it
        self._carrier = widgets.HTML(_opener(""))
        self._watched.observe(lambda _: self._draw(), "value")
        self.opener = widgets.HBox([self._carrier, self._watched], **css("to-players"))

    def refresh(self) -> None:
        if self._watched.value:
            self._draw()

    def _draw(self) -> None:
        view = drawn(self._game, self._fight()) if self._watched.value else ""
        self._carrier.value = _opener(view)


def _opener(view: str) -> Markup:
    about = "Opens a second window on this device, to move to a TV"
    return tag("button", "Player view", type="button", title=about, data_players=view)


def is_party(one: Combatant) -> bool:
    return is_on(one, PARTY)


def drawn(game: Game[Who, When], fight: Fight[Who, When]) -> Markup:
    time, seated = game.time(fight.scene.clock), game.seats(fight.scene)
    actor = next((seat.who.label for seat in seated if seat.acting), None)
    sides = side_names(fight.scene.combatants)
    rows = [_seat(seat, sides[side_of(seat.who)]) for seat in seated]
    seats = tag("ol", rows, cls="seats", style=_grid(len(seated)))
    return join(
        tag("h1", time, tag("span", f"{actor} acts") if actor else None),
        seats if seated else tag("p", "Nobody is in the fight yet."),
        tag("section", _last_result(fight, time), cls="last", aria_label="The last result"),
        tag("p", f"Numbers are shown only for those whose Side is {PARTY}.", cls="sides"),
    )


def _grid(seats: int) -> str:
    """A TV cannot be scrolled, so a long list takes more columns and smaller type."""
    columns = max(1, int((seats / 3) ** 0.5 + 0.3))
    return f"--columns:{columns};--rows:{max(6, -(-seats // columns))}"


def _seat(seat: Seat[Any], side: str) -> Markup:
    ours = is_party(seat.who)
    return tag(
        "li",
        tag("strong", seat.who.label),
        tag("span", " · ".join(filter(None, (side, seat.state, ours * seat.numbers)))),
        cls=("party" if ours else "foe") + " fallen" * (not seat.standing),
        aria_current=seat.acting and "true",
    )


def _last_result(fight: Fight[Any, Any], time: str) -> Markup:
    """Whole if it concerns the party alone. Otherwise its outcome and its dice."""
    *earlier, entry = fight.log(2)
    text, steps = entry.text, entry.working
    before = {one.id: one for last in earlier for one in last.scene.combatants}
    now = entry.scene.combatants
    if any(one.notes != before.get(one.id, one).notes for one in now):
        return tag("p", "The GM makes a note.")
    everyone = (*before.values(), *now)
    told = " ".join((text, *(step.text for step in steps)))
    if all(
        is_party(one) or (one.label not in told and before.get(one.id) == one) for one in everyone
    ):
        return join(tag("p", text), working(steps) if steps else None)
    outcome = _masked(text, {time, *entry.public, *(one.label for one in everyone)})
    dice = [tag("li", tag("b", show_roll(roll)), " ", name) for name, roll in entry.rolls]
    return join(tag("p", outcome), tag("ul", dice, cls="rolled") if dice else None)


def _masked(text: str, public: set[str]) -> str:
    """With "?" for each number outside the public phrases, so a name like "Orc 2" stays whole."""
    present = sorted(
        (phrase for phrase in public if phrase and phrase in text), key=len, reverse=True
    )
    pattern = "|".join((*(rf"(?<!\w){re.escape(phrase)}(?!\w)" for phrase in present), _NUMBER))
    return re.sub(pattern, lambda found: found[0] if found[0] in public else "?", text)
