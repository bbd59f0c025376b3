"""The form for a character's build. Each box is kept as it is let go."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Generic, get_args

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.core.stats import Stat, stats_of
from aeious.fights.engine.scene import Who
from aeious.table.characters import build_of, unharmed
from aeious.table.fields import entries_in
from aeious_widgets.kit.effect_builder import EffectBuilder, On
from aeious_widgets.kit.forms import Form, change_in_words
from aeious_widgets.kit.inputs import row
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.tree import handles, name_controls
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.sheet.owner import Owner

_EFFECTS = ("effects", "weapon_effects")


def _builders(
    game: Game[Any, Any], rules: Ruleset, stats: Iterable[str]
) -> dict[str, EffectBuilder]:
    named = [one.name for one in rules.conditions_of(game.name)]
    return {name: EffectBuilder(game.name, On.BLOW, named) for name in stats if name in _EFFECTS}


class EditView(widgets.VBox, Generic[Who]):
    def __init__(self, game: Game[Who, Any], rules: Ruleset, owner: Owner[Who]) -> None:
        self._owner: Owner[Who] = owner
        stats = stats_of(game.engine.combatant)
        names = sorted(build_of(game.engine.combatant), key=lambda name: name == "notes")
        build = {name: stats[name] for name in names if name != "side"}
        for pool in game.pools:  # in a build, a pool stands for its size
            build[pool] = replace(stats[pool], title=stats[f"most_{pool}"].title, low=0)
        self._stats = {name: stat for name, stat in build.items() if not stat.is_list}

        def take(name: str, value: Any, /, **others: Any) -> None:
            owner.carry_out(partial(self._set, {name: value, **others}))

        gear, builders = game.equipped(rules).gear, _builders(game, rules, self._stats)
        self._form = Form(self._stats, take, gear=gear, builders=builders).explain(game.name)
        self._lists = [_List(game, rules, owner, name) for name in build if build[name].is_list]
        super().__init__([row(*self._form.named.values()), *self._lists], **css("sheet-form"))
        name_controls({"edit": self})

    def show(self) -> None:
        who = self._owner.who
        self._form.show(who.record, unharmed(who))
        for listed in self._lists:
            listed.show()

    def _set(self, values: Mapping[str, Any]) -> Content:
        build = unharmed(self._owner.who)
        said = _changes_in_words(self._stats, build, values)
        return self._owner.keep_build(replace(build, **values), said)


def _changes_in_words(stats: Mapping[str, Stat], before: object, values: Mapping[str, Any]) -> str:
    changed = (name for name in values if values[name] != getattr(before, name))
    return " ".join(
        change_in_words(stats[name], getattr(before, name), values[name]) for name in changed
    )


class _Entry(widgets.HBox):
    """One weapon, skill or power. Its `key` names it in the record, wherever it is in the list."""

    def __init__(
        self,
        make_form: Callable[["_Entry"], Form],
        make_button: Callable[["_Entry"], widgets.Button],
    ) -> None:
        self.key, self._form, self._remove = "", make_form(self), make_button(self)
        name_controls({"remove": self._remove})
        super().__init__([*self._form.named.values(), self._remove], **css("wrapping", "entry"))

    def show(self, record: str, key: str, values: object) -> None:
        self.key, marks(self._remove).subject = key, f"{record}/{key}"
        self._form.show(f"{record}/{key}", values)


class _List(widgets.VBox, Generic[Who]):
    """A character's weapons, skills or powers."""

    def __init__(self, game: Game[Who, Any], rules: Ruleset, owner: Owner[Who], name: str) -> None:
        self._make_builders, self._game_name = partial(_builders, game, rules), game.name
        self._owner: Owner[Who] = owner
        self._name, self._choices, self._gear = name, game.choices, game.equipped(rules).gear
        self._stat: Stat = stats_of(game.engine.combatant)[name]
        self._kind = get_args(self._stat.kind)[0]
        self._noun = stats_of(self._kind)["name"].title.lower()
        self._shown: dict[str, _Entry] = {}
        self._spare: list[_Entry] = []
        self._heading = widgets.HTML(tag("p", self._stat.title, cls="group"))
        self._add_button = owner.button(f"Add a {self._noun}", self._add)
        name_controls({f"add-{name}": self._add_button})
        super().__init__()

    def show(self) -> None:
        record, listed = self._owner.who.record, self._listed()
        # An entry keeps its boxes and their names when one before it goes, and so what is typed.
        self._spare += [one for key, one in self._shown.items() if key not in listed]
        self._shown = {key: self._shown.get(key) or self._entry() for key in listed}
        for (key, entry), handle in zip(self._shown.items(), handles(listed), strict=True):
            name_controls({f"{self._name}-{handle}": entry})
            entry.show(record, key, listed[key])
        marks(self._add_button).subject = record
        self.children = [self._heading, *self._shown.values(), self._add_button]

    def _entry(self) -> _Entry:
        """Widgets are slow to make, so those of an entry that has gone are used again."""

        def make_form(entry: _Entry) -> Form:
            def take(name: str, value: Any, /, **others: Any) -> None:
                self._owner.carry_out(partial(self._set, entry.key, {name: value, **others}))

            stats = stats_of(self._kind)
            builders = self._make_builders(stats)
            form = Form(stats, take, choices=self._choices, gear=self._gear, builders=builders)
            return form.explain(self._game_name)

        def make_button(entry: _Entry) -> widgets.Button:
            return self._owner.button("Remove", lambda: self._remove(entry.key))

        return self._spare.pop() if self._spare else _Entry(make_form, make_button)

    def _listed(self) -> dict[str, Any]:
        keys = entries_in(self._owner.fields, self._name)
        return dict(zip(keys, getattr(self._owner.who, self._name), strict=True))

    def _one(self, key: str) -> Any:
        if (one := self._listed().get(key)) is None:
            raise RulesError(f"That {self._noun} has been removed in another tab.")
        return one

    def _set(self, key: str, values: Mapping[str, Any]) -> Content:
        one = self._one(key)
        said = _changes_in_words(stats_of(self._kind), one, values)
        if one.name and "name" not in values:
            said = f"{one.name}: {said}"
        return self._keep((self._listed() | {key: replace(one, **values)}).values(), said)

    def _add(self) -> Content:
        return self._keep([*self._listed().values(), self._kind()], f"Added a {self._noun}.")

    def _remove(self, key: str) -> Content:
        said = f"Removed {self._one(key).name or f'a {self._noun}'}."
        return self._keep([one for other, one in self._listed().items() if other != key], said)

    def _keep(self, listed: Any, said: str) -> Content:
        after = replace(self._owner.who, **{self._name: self._stat.decode(list(listed))})
        return self._owner.keep_build(after, said)
