"""A form for a character, made from the `stat()` declarations. It saves as one types."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Generic, get_args

import ipywidgets as widgets

from aeious.core.stats import Stat, stats_of
from aeious.fights.engine.scene import Who
from aeious_widgets.kit.inputs import button, digits_box, menu, row, switch
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.sheet.play import Owner

_Controls = dict[str, widgets.Widget]


class EditView(Generic[Who]):
    def __init__(self, game: Game[Who, Any], owner: Owner[Who]) -> None:
        self._game, self._owner, self._filling = game, owner, False
        self._stats = stats = stats_of(game.engine.combatant)
        sizes = [f"most_{pool}" for pool in game.pools]
        plain = [name for name, one in stats.items() if one.in_roster and name != "side"]
        order = sorted([*plain, *sizes], key=lambda name: name == "notes")
        self._own = self._controls(stats, order, self._set)
        lists = [name for name, one in stats.items() if one.editable and one.is_list]
        self._lists = {name: widgets.VBox() for name in lists}
        self._entries: dict[str, list[tuple[widgets.Widget, _Controls]]] = {n: [] for n in lists}
        children = [row(*self._own.values())]
        for name in lists:
            noun = stats_of(self._kind(name))["name"].title.lower()
            add = button(f"Add a {noun}", owner.guarded(partial(self._add, name)))
            name_controls({f"add-{name}": add}, in_link=False)
            heading = widgets.HTML(tag("p", stats[name].title, cls="group"))
            children += [heading, self._lists[name], add]
        self.box = widgets.VBox(children, **css("sheet-form"))
        name_controls({"edit": self.box})

    def show(self) -> None:
        who, self._filling = self._owner.who, True
        _fill(self._own, who)
        for name, box in self._lists.items():
            made, listed = self._entries[name], getattr(who, name)
            made += [self._entry(name, place) for place in range(len(made), len(listed))]
            for (_, controls), one in zip(made, listed, strict=False):
                _fill(controls, one)
            box.children = [entry for entry, _ in made[: len(listed)]]
        self._filling = False

    def _kind(self, name: str) -> Any:
        return get_args(self._stats[name].kind)[0]

    def _entry(self, name: str, place: int) -> tuple[widgets.Widget, _Controls]:
        stats = stats_of(self._kind(name))
        controls = self._controls(stats, stats, partial(self._set_in, name, place))
        remove = button("Remove", self._owner.guarded(partial(self._remove, name, place)))
        entry = row(*controls.values(), remove).add_class("entry")
        name_controls({"remove": remove, f"{name}-{place}": entry}, in_link=False)
        return entry, controls

    def _controls(
        self, stats: dict[str, Stat], names: Iterable[str], put: Callable[[str, Any], None]
    ) -> _Controls:
        def typed(name: str) -> None:
            if not self._filling:
                put(name, _read(stats[name], controls[name].value))

        controls = {name: self._control(name, stats[name]) for name in names}
        for name, control in controls.items():
            control.observe(self._owner.guarded(partial(typed, name)), "value")
        name_controls(controls, in_link=False)
        return controls

    def _control(self, name: str, stat: Stat) -> widgets.Widget:
        if name in self._game.choices:
            return menu(stat.title, self._game.choices[name])
        if stat.kind is bool:
            return switch(stat.title)
        if name == "notes":
            return widgets.Textarea(description=stat.title, rows=3)
        if stat.kind is str or stat.is_list:
            hint = "with commas between" if stat.is_list else ""
            return widgets.Text(description=stat.title, placeholder=hint).add_class("words")
        if stat.low < 0:  # a phone's keypad has no minus
            return widgets.Text(description=stat.title, placeholder="0")
        return digits_box(stat.title, hint="–" if stat.optional else "0")

    def _set(self, name: str, value: Any, typing_in: object = None) -> None:
        after = replace(self._owner.who, **{name: value})
        self._owner.change(after, "Saved.", typing_in or name)

    def _set_in(self, name: str, place: int, field: str, value: Any) -> None:
        listed = list(getattr(self._owner.who, name))
        listed[place] = replace(listed[place], **{field: value})
        self._set(name, tuple(listed), (name, place, field))

    def _add(self, name: str) -> None:
        self._relist(name, (*getattr(self._owner.who, name), self._kind(name)()), "Added.")

    def _remove(self, name: str, place: int) -> None:
        listed = list(getattr(self._owner.who, name))
        gone = listed.pop(place)
        self._relist(name, tuple(listed), f"Removed {gone.name or 'it'}.")

    def _relist(self, name: str, listed: Any, said: str) -> None:
        self._owner.change(replace(self._owner.who, **{name: listed}), said)


def _fill(controls: _Controls, record: object) -> None:
    for name, control in controls.items():
        value = getattr(record, name)
        if isinstance(control, widgets.Dropdown):
            control.value = value if value in dict(control.options).values() else None
        elif isinstance(value, bool):
            control.value = value
        else:
            parts = value if isinstance(value, tuple) else () if value is None else (value,)
            control.value = ", ".join(map(str, parts))


def _read(stat: Stat, typed: Any) -> object:
    if stat.is_list:
        return stat.decode([name.strip() for name in typed.split(",") if name.strip()])
    if stat.kind is int:
        return stat.read(typed.strip() or "0")
    return stat.read(typed) if stat.kind is str or stat.optional else stat.decode(typed)
