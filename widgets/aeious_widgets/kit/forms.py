"""A form made from `stat()` declarations. A box reports when it is let go, and not at each key."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self

import ipywidgets as widgets

from aeious import RulesError
from aeious.core.stats import Stat
from aeious.core.working import number
from aeious.fights.engine.roster_gear import gear_typed
from aeious.settings.effect_reading import read_effects
from aeious.settings.effects import Effect, in_words, spelt
from aeious.settings.gear import Stock
from aeious_widgets.kit.effect_builder import EffectBuilder
from aeious_widgets.kit.inputs import digits_box, menu, switch
from aeious_widgets.kit.page_links import explained
from aeious_widgets.live.internals import css, values_and_labels
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import name_controls

Choices = Sequence[tuple[str, Any]]
"""A menu's labels and values."""
_LONGEST_LINE = 200


class Form:
    """A box for each stat, in `named`. It shows one subject at a time, such as one character.

    What the reader has typed, and is not yet kept, is a draft. It stays in its box whatever else
    changes, and is dropped when the subject changes.
    """

    def __init__(
        self,
        stats: Mapping[str, Stat],
        take: Callable[..., object] | None = None,
        *,
        choices: Mapping[str, Choices] | None = None,
        gear: Mapping[str, Stock] | None = None,
        builders: Mapping[str, EffectBuilder] | None = None,
    ) -> None:
        """`take` gets a stat's name and new value as its box is let go, and may raise RulesError.

        With no `take`, a button calls `read`. A stat that holds effects, as a tuple or spelt out,
        has one of the `builders` for its box. The name of some `gear` fills in several boxes, and
        `take` gets the others as keywords.
        """
        self._stats, self._take, self._subject = dict(stats), take, ""
        self._builders = {name: one for name, one in (builders or {}).items() if name in stats}
        self._gear = gear or {}
        self.named = {
            name: self._builders.get(name)
            or _box(one, (choices or {}).get(name), takes_names=bool(self._gear.get(name)))
            for name, one in stats.items()
        }
        self._kept: dict[str, Any] = {}
        self._empty = {name: box.value for name, box in self.named.items()}
        for name, box in self.named.items():
            marks(box).take = partial(self._built if name in self._builders else self._let_go, name)
        name_controls(self.named, in_link=False)

    def explain(self, game: str) -> Self:
        """Make each box say what it is, and link to its rule in this game."""
        for name, box in self.named.items():
            stat = self._stats[name]
            if name in self._builders:
                words = tag("small", explained(stat, game), cls="help")
                box.children = (widgets.HTML(join(tag("b", stat.title), words)), *box.children)
            else:
                marks(box).help = explained(stat, game)
        return self

    def show(self, subject: object, values: object) -> None:
        """`subject` is an id. `values` is a mapping by name, or a record with such attributes."""
        is_another, self._subject = str(subject) != self._subject, str(subject)
        for name, box in self.named.items():
            self._kept[name] = (
                values[name] if isinstance(values, Mapping) else getattr(values, name)
            )
            marks(box).subject = self._subject
            if name in self._builders:
                box.turn_to(self._subject)
            if is_another or not marks(box).is_draft or self._says_what_is_kept(name):
                self._show_kept(name)

    def read(self) -> dict[str, Any]:
        """Every box's value. Each one that is refused says why, and the first refusal is raised."""
        values = {}
        for name, box in self.named.items():
            try:
                values[name] = self._value(name)
            except RulesError as error:
                marks(box).refusal = str(error)
        for name in self.named:
            if name not in values:
                raise RulesError(marks(self.named[name]).refusal)
        return values

    def drop_drafts(self) -> None:
        for name in self.named:
            self._show_kept(name)
        for builder in self._builders.values():
            builder.clear_new()

    def _built(self, name: str, effects: tuple[Effect, ...]) -> None:
        """A refusal goes back to the builder, which shows it."""
        if self._take:
            self._take(name, self._as_held(name, effects))
            self._show_kept(name)
        else:
            self.named[name].value, marks(self.named[name]).is_draft = effects, True

    def _as_held(self, name: str, effects: tuple[Effect, ...]) -> Any:
        stat = self._stats[name]
        return stat.decode(spelt(effects)) if stat.kind is str else effects

    def _let_go(self, name: str, typed: Any) -> None:
        box, before = self.named[name], self._as_shown() if self._gear else {}
        box.value, marks(box).is_draft, marks(box).refusal = typed, True, ""
        try:
            filled = self._fill_from_gear(name, typed, before)
            value = self._value(name)
            others = {
                key: new for key, new in filled.items() if key != name and new != self._kept[key]
            }
            if self._says_what_is_kept(name) and not others:
                self._show_kept(name)
            elif self._take:
                self._take(name, value, **others)
                self._show_kept(name)
        except RulesError as error:
            marks(box).refusal = str(error)

    def _as_shown(self) -> dict[str, Any]:
        """Each box's value, or the kept one where its text is refused."""
        values = dict(self._kept)
        for name in values.keys() - self._builders.keys():
            with suppress(RulesError):
                values[name] = self._value(name)
        return values

    def _fill_from_gear(self, name: str, typed: Any, before: Mapping[str, Any]) -> dict[str, Any]:
        filled = gear_typed(name, typed, before, self._gear)
        for key, value in filled.items():
            box = self.named[key]
            box.value, marks(box).refusal = str(value), ""
            marks(box).is_draft = key == name or value != self._kept[key]
        return filled

    def _value(self, name: str) -> Any:
        stat, box = self._stats[name], self.named[name]
        if isinstance(box, widgets.Dropdown):
            return box.value
        if isinstance(box, EffectBuilder):
            return self._as_held(name, box.read())
        if stat.is_list:
            return stat.decode([part.strip() for part in box.value.split(",") if part.strip()])
        return box.value if stat.kind is bool else stat.read(box.value)

    def _says_what_is_kept(self, name: str) -> bool:
        try:
            return name in self._kept and self._value(name) == self._kept[name]
        except RulesError:
            return False

    def _show_kept(self, name: str) -> None:
        box, value = self.named[name], self._kept.get(name, self._empty[name])
        marks(box).is_draft, marks(box).refusal = False, ""
        if isinstance(box, widgets.Dropdown):
            box.value = value if value in values_and_labels(box)[0] else None
        elif isinstance(box, widgets.Checkbox):
            box.value = value
        elif isinstance(box, EffectBuilder):
            box.value = read_effects(value, box.game) if isinstance(value, str) else value
        elif isinstance(value, tuple):
            box.value = ", ".join(value)
        else:
            box.value = "" if value is None else str(value)


def plain_stats(stats: Mapping[str, Stat]) -> dict[str, Stat]:
    """Those that the GM can set, apart from lists."""
    return {name: stat for name, stat in stats.items() if stat.editable and not stat.is_list}


def change_in_words(stat: Stat, before: Any, after: Any) -> str:
    """Such as "SC 75 → 80."."""
    if stat.kind is str and stat.high > _LONGEST_LINE:
        return f"{stat.title} changed."
    if _in_words(before) == "blank":
        return f"{stat.title} is now {_in_words(after)}."
    return f"{stat.title} {_in_words(before)} → {_in_words(after)}."


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return number(value)
    if isinstance(value, tuple):
        value = in_words(value) if value and isinstance(value[0], Effect) else ", ".join(value)
    return str(getattr(value, "term", value) or "blank")


def _box(stat: Stat, choices: Choices | None, *, takes_names: bool) -> widgets.Widget:
    if choices is not None:
        return menu(stat.title, choices)
    if stat.kind is bool:
        return switch(stat.title)
    hint = "none" if stat.optional else ""
    if stat.is_list:
        box = widgets.Text(
            description=stat.title, placeholder="separate them with commas", **css("words")
        )
    elif stat.kind is str and stat.high > _LONGEST_LINE:
        box = widgets.Textarea(description=stat.title, rows=3)
    elif stat.kind is str:
        box = widgets.Text(description=stat.title, **css("words"))
    elif stat.low < 0 or takes_names:  # a phone's keypad has no minus, and no letters
        box = widgets.Text(description=stat.title, placeholder=hint)
    else:
        box = digits_box(stat.title, hint=hint)
    box.continuous_update = False
    return box
