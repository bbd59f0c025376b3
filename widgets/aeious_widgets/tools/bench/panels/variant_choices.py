"""Choosing the rule sets and the encounters to compare."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from aeious import Ruleset
from aeious.table.rule_moves import set_in_force
from aeious.table.table import Table
from aeious_widgets.kit.form_parts import offer
from aeious_widgets.kit.inputs import menu, row
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.bench.change_list import Lines
from aeious_widgets.tools.bench.panels import contenders
from aeious_widgets.tools.bench.panels.contenders import (
    DRAFT,
    MOST_ENCOUNTERS,
    MOST_SETS,
    Opposition,
    Variant,
)
from aeious_widgets.tools.game import Game

_NONE = "none"


class VariantChoices(widgets.VBox):
    """After `draw`, it holds the `sets` and what they are tried `against`."""

    def __init__(self, game: Game[Any, Any], changed: Callable[[], None]) -> None:
        self._game, self._changed = game, changed
        self.sets: list[Variant] = []
        self.against: list[Opposition] = []
        self._keys: list[str] | None = None
        """The sets, one for each menu. Until the reader chooses, they follow the table."""
        self._played_from: dict[str, str] = {}
        """For a set that Play added, the preset or the link's set that Undo leaves in its place."""
        self._foe_keys: list[str] = []
        self._lent_sets: list[Variant] = []
        self._lent_foes: list[Opposition] = []
        self._in_link: object = None
        self._menus = [menu(f"Rule set {place + 1}", []) for place in range(MOST_SETS)]
        for place, one in enumerate(self._menus):
            name_controls({f"set-{place + 1}": one}, in_link=False)
            marks(one).take = partial(self._choose, place)
        self._adder, self._others = menu("Also against", []), Lines("drop", "Remove")
        name_controls({"also": self._adder}, in_link=False)
        marks(self._adder).take = self._add
        self._parcel = State("compared", in_link=True)
        marks(self._parcel).take = self._borrow
        pairs = [row(*self._menus[:2]), row(*self._menus[2:])]
        super().__init__([*pairs, self._others, self._adder, self._parcel])

    def draw(self, table: Table) -> None:
        self._draw_sets(table)
        self._draw_foes(table)
        if self._in_link != (self.sets, self.against):
            self._in_link = self.sets, self.against
            self._parcel.value = contenders.parcel(self.sets, self.against, self._game.engine)

    def pin(self, was: str, record: str) -> None:
        """One has been played as this record. The rest stay as they are, in the same order."""
        self._played_from[record] = was
        self._keys = [
            (record if one.key == was else one.record if one.key == DRAFT else one.key)
            or "published"
            for one in self.sets
        ]

    def _draw_sets(self, table: Table) -> None:
        own = list(contenders.variants_of(table, self._game))
        lent = {one.key: contenders.as_known(one, own) for one in self._lent_sets}
        known = {one.key: one for one in (*lent.values(), *own)}
        if self._keys is None:
            keys = _first_unlike([known[set_in_force(table).record or "published"], *own])
        else:
            keys = [key if key in known else self._played_from.get(key, key) for key in self._keys]
            keys = self._keys = [lent[key].key if key in lent else key for key in keys]
        chosen = [known[key] for key in keys if key in known]
        self.sets = list({one.key: one for one in chosen}.values())
        options = [(_label(one), key) for key, one in known.items()]
        for one, key in zip(self._menus, [*keys, *[_NONE] * MOST_SETS], strict=False):
            offer(one, [("None", _NONE), *options], key if key in known else _NONE)

    def _draw_foes(self, table: Table) -> None:
        engine = self._game.engine
        known = {one.key: one for one in contenders.oppositions_of(table, engine)}
        for lent in list(self._lent_foes):
            packed = contenders.packed_foes(lent, engine)
            for one in known.values():
                if one.name == lent.name and contenders.packed_foes(one, engine) == packed:
                    self._foe_keys = [one.key if it == lent.key else it for it in self._foe_keys]
                    self._lent_foes.remove(lent)
                    break
        known |= {one.key: one for one in self._lent_foes}
        self._foe_keys = [key for key in dict.fromkeys(self._foe_keys) if key in known]
        self.against = [known[key] for key in self._foe_keys]
        self._others.show(
            (one.key, one.name, _described(one), partial(self._drop, one.key))
            for one in self.against
        )
        left = [(one.name, key) for key, one in known.items() if key not in self._foe_keys]
        self._adder.disabled = not left or len(self.against) == MOST_ENCOUNTERS
        prompt = "Choose an encounter" if left else "No more in the library"
        if len(self.against) == MOST_ENCOUNTERS:
            prompt = f"You can add no more than {MOST_ENCOUNTERS}"
        offer(self._adder, [(prompt, _NONE), *left], _NONE)

    def _choose(self, place: int, key: str) -> None:
        self._keys = [one.value for one in self._menus]
        self._keys[place] = key
        self._changed()

    def _add(self, key: str) -> None:
        self._foe_keys.append(key)
        self._changed()

    def _drop(self, key: str) -> None:
        self._foe_keys.remove(key)
        self._changed()

    def _borrow(self, text: str) -> None:
        """A link's sets and foes are only shown. Playing a set is what adds it to the table."""
        sets, foes = contenders.from_parcel(text, self._game.engine) if text else ([], [])
        self._lent_sets, self._lent_foes = [one for one in sets if one.key != DRAFT], foes
        self._keys = [one.key for one in sets] if text else None
        self._foe_keys = [one.key for one in foes]
        self._parcel.value, self._in_link = text, None
        self._changed()


def _first_unlike(variants: list[Variant]) -> list[str]:
    keys: dict[Ruleset, str] = {}
    for one in variants:
        keys.setdefault(one.rules, one.key)
        if len(keys) == MOST_SETS:
            break
    return list(keys.values())


def _label(one: Variant) -> str:
    if one.key == DRAFT:
        return "The draft, as the sliders stand"
    if one.record is None:
        return f"{one.name} ({'preset' if one.key.startswith('preset') else 'from the link'})"
    return one.name


def _described(one: Opposition) -> Content:
    return join(tag("strong", one.name), tag("small", contenders.foes_in_words(one.foes)))
