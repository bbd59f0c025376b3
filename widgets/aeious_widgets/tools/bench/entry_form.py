"""The form for one of a table's own entries, made from its declaration."""

from collections.abc import Callable, Sequence
from dataclasses import MISSING, Field, fields, replace
from typing import Any

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.core.errors import LARGEST
from aeious.core.stats import Stat
from aeious.settings.content import LISTS, Rewording, notes_of
from aeious.settings.effects import Duration
from aeious.settings.entry import LONGEST_TITLE, Entry
from aeious.settings.fight_content import BY_HAND, FUMBLE, D100Table, NamedCondition, Weapon
from aeious.settings.ruleset import GAMES
from aeious_widgets.kit.effect_builder import DurationInput, EffectBuilder, On
from aeious_widgets.kit.form_parts import offer
from aeious_widgets.kit.forms import Form
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.bench.rows_preview import RowsPreview


class EntryForm(widgets.VBox):
    def __init__(
        self,
        key: str,
        given: dict[str, Any],
        conditions: Callable[[str], Sequence[str]],
        rules: Ruleset,
        entry: Entry | None = None,
    ) -> None:
        """`given` fills the boxes, and has a game. `conditions` names those of a game."""
        self.key, self.entry, self._kind = key, entry, LISTS[key]
        self._conditions = conditions
        asked = {part.name: part for part in fields(self._kind) if part.metadata["ask"]}
        self._game = game = given["game"] if "game" in asked else "altreal"
        self._parts = {name: part for name, part in asked.items() if name != "lasts"}
        self._builder = EffectBuilder(game)
        choices = {
            name: _options(part, game, given.get(name, ""))
            for name, part in self._parts.items()
            if name == "game" or part.metadata["choices"]
        }
        stats = {name: _stat(part) for name, part in self._parts.items()}
        self._form = Form(stats, choices=choices, builders={"effects": self._builder})
        blank = {name: choices[name][0][1] if name in choices else "" for name in stats}
        self._form.show("", blank | {name: _typed(value) for name, value in given.items()})
        self._boxes = boxes = dict(self._form.named)
        for name in stats.keys() - choices.keys() - {"effects"}:
            _dress(boxes[name], self._parts[name], game)
        self._lasts = self._preview = None
        if "lasts" in asked:
            self._lasts = DurationInput(game)
            self._lasts.show(entry.duration if isinstance(entry, NamedCondition) else None)
            name_controls({"lasts": self._lasts}, in_link=False)
        laid_out = [boxes.get(name, self._lasts) for name in asked]
        if self._kind is D100Table:
            self._preview = RowsPreview(boxes["rows"], boxes["die"], game)
            self._builder = self._preview.builder
            laid_out.append(self._preview)
            boxes["use"].observe(lambda _: self._offer_effects(), "value")
        if self._kind is Rewording:
            laid_out.insert(laid_out.index(boxes["text"]), _OurWords(boxes, rules))
        about = tag("p", tag("strong", f"{self._kind.called}."), " ", self._kind.about)
        super().__init__([widgets.HTML(about), *laid_out], **css("entry-form"))
        if "game" in boxes:
            boxes["game"].observe(self._offer_for_game, "value")
        self._offer_effects()

    def read(self) -> Entry:
        if self._preview:
            self._preview.add_what_is_made()
        values = self._form.read()
        for name, part in self._parts.items():
            if part.default is MISSING and not values[name]:
                raise RulesError(f"“{part.metadata['ask']}” cannot be empty.")
            # Read here first, so that a refusal names the box as the form does.
            part.metadata["read"](values[name], part.metadata["ask"])
        if self._lasts:
            was_spelt_out = isinstance(self.entry, NamedCondition) and self.entry.lasts
            values["lasts"] = str(self._lasts.read() or (Duration() if was_spelt_out else ""))
        if self._preview:
            values["rows"] = self._preview.lines()
        return self._kind(**values)

    def _offer_for_game(self, change: Any) -> None:
        self._game = change.new
        for name, part in self._parts.items():
            if part.metadata["choices"]:
                offer(self._boxes[name], _options(part, self._game))
            if part.metadata["by_game"]:
                _dress(self._boxes[name], part, self._game)
        if self._lasts:
            self._lasts.offer(self._game)
        self._offer_effects()

    def _offer_effects(self) -> None:
        on = On.BLOW if self._kind is Weapon else On.BEARER
        if self._preview:
            on = On.ANYBODY if self._boxes["use"].value in (FUMBLE, BY_HAND) else On.BLOW
        own = self.entry.name if isinstance(self.entry, NamedCondition) else None
        others = [name for name in self._conditions(self._game) if name != own]
        self._builder.offer(self._game, on, others)
        if self._preview:
            self._preview.draw()


class _OurWords(widgets.HTML):
    """What the note that is chosen for rewording says without the table's words."""

    def __init__(self, boxes: dict[str, widgets.Widget], rules: Ruleset) -> None:
        super().__init__(**css("our-words"))
        self._game, self._note = boxes["game"], boxes["note"]
        self._rules = replace(rules, rewordings=())
        for menu in (self._game, self._note):
            menu.observe(self._draw, "value")
        self._draw()

    def _draw(self, _: object = None) -> None:
        note = notes_of(self._game.value).get(self._note.value)  # the two change one at a time
        self.value = tag("p", "We say: ", self._rules.stated(note).text) if note else ""


def _stat(part: Field[Any]) -> Stat:
    """Text as typed. The entry judges it."""
    is_optional = part.default is not MISSING and part.name not in ("game", "die")
    title = part.metadata["ask"] + (" (optional)" if is_optional else "")
    is_long = part.metadata["lines"] > 1 or part.name == "effects"
    return Stat(str, title, high=LARGEST if is_long else LONGEST_TITLE)


def _dress(box: widgets.Widget, part: Field[Any], game: str) -> None:
    box.placeholder = _typed(part.metadata["by_game"].get(game, part.metadata["example"]))
    if part.metadata["lines"] > 1:
        box.rows = part.metadata["lines"]
    if part.type is int:
        box.add_class("digits")


def _options(part: Field[Any], game: str, held: object = "") -> list[tuple[str, str]]:
    """`held` may come from a file, and name a page that only that edition has."""
    if part.name == "game":
        return [(title, name) for name, title in GAMES.items()]
    titles = ({} if part.default is MISSING else {"": "None"}) | part.metadata["choices"](game)
    if held:
        titles.setdefault(str(held), str(held))
    return [(title, value) for value, title in titles.items()]


def _typed(value: object) -> str:
    return "\n".join(value) if isinstance(value, list) else str(value)
