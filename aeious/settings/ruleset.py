"""The Ruleset: every setting of both games, frozen. Each rule takes one as `rules=`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import cached_property
from operator import attrgetter
from typing import Any

from aeious.core.errors import RulesError, quoted
from aeious.core.setting import settings_in
from aeious.core.working import Label, Note, Shown, Step, Summary, as_text, count, table_of
from aeious.settings.aeious import AeiousSettings
from aeious.settings.altreal import AltRealSettings
from aeious.settings.archetypes import Archetype
from aeious.settings.content import LISTS, Rewording, RuleInWords
from aeious.settings.content_lists import read_lists
from aeious.settings.effects import Effect
from aeious.settings.entry import LONGEST_TITLE, Entry
from aeious.settings.fight_content import Armor, D100Table, NamedCondition, Weapon
from aeious.settings.named_conditions import condition_named, unfolded

GAMES = {"aeious": "AEIOUS", "altreal": "AltReal"}

SETTINGS = {
    setting.key: setting
    for game, table in (("aeious", AeiousSettings()), ("altreal", AltRealSettings()))
    for setting in settings_in(table, game)
}
_DEFAULTS = {
    "title": "",
    "games": tuple(GAMES),
    **{key: setting.default for key, setting in SETTINGS.items()},
    **dict.fromkeys(LISTS, ()),
}


@dataclass(frozen=True)
class Ruleset(Shown):
    """`Ruleset()` is the rules as written. `changed` makes a table's own."""

    title: str = ""
    games: tuple[str, ...] = tuple(GAMES)
    aeious: AeiousSettings = field(default_factory=AeiousSettings)
    altreal: AltRealSettings = field(default_factory=AltRealSettings)
    rewordings: tuple[Rewording, ...] = ()
    rules_in_words: tuple[RuleInWords, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armor: tuple[Armor, ...] = ()
    d100_tables: tuple[D100Table, ...] = ()
    conditions: tuple[NamedCondition, ...] = ()
    archetypes: tuple[Archetype, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.title, str) or len(self.title) > LONGEST_TITLE:
            raise RulesError(
                f"title must be text of up to {LONGEST_TITLE} characters, not {quoted(self.title)}."
            )
        if self.games not in (("aeious",), ("altreal",), tuple(GAMES)):
            raise RulesError(
                f'games must list "aeious", "altreal" or both, not {quoted(self.games)}.'
            )
        for key, setting in SETTINGS.items():
            setting.validate(self.value(key))
        self.aeious.validate()
        self.altreal.validate()
        for key, entries in read_lists({key: self.value(key) for key in LISTS}).items():
            object.__setattr__(self, key, entries)

    def value(self, key: str) -> Any:
        """The value of a dotted key, such as "aeious.ceiling"."""
        return attrgetter(_known(key))(self)

    def changed(self, changes: Mapping[str, object]) -> "Ruleset":
        """A copy with new values for some dotted keys."""
        parts: dict[str, Any] = {each.name: getattr(self, each.name) for each in fields(self)}
        for key, value in changes.items():
            name, *path = _known(key).split(".")
            parts[name] = _with(parts[name], path, tuple(value) if type(value) is list else value)
        return Ruleset(**parts)

    def differences(self) -> dict[str, Any]:
        """The dotted keys and values that differ from the rules as written, fit for JSON."""
        found = {key: self.value(key) for key in _DEFAULTS if key in self._changed_keys}
        lists = (key for key in LISTS if key in found)
        return found | {key: [entry.to_table() for entry in found[key]] for key in lists}

    def content(self, game: str) -> list[Entry]:
        """Every entry of the table's own for one game."""
        return [entry for key in LISTS for entry in self.value(key) if entry.game == game]

    def rewording(self, note: Note) -> Rewording | None:
        """The table's own words for a note, if it has any."""
        wanted = (note.game, note.id)
        return next((own for own in self.rewordings if (own.game, own.note) == wanted), None)

    def filling(self, note: Note) -> list[RuleInWords]:
        """The table's rules that fill a Missing note."""
        wanted = (note.game, note.id)
        return [own for own in self.rules_in_words if note.id and (own.game, own.fills) == wanted]

    def tables(self, game: str, *uses: str) -> tuple[D100Table, ...]:
        """A game's tables for any of these uses, or all of them, in the order listed."""
        found = (own for own in self.d100_tables if own.game == game)
        return tuple(own for own in found if not uses or own.use in uses)

    def conditions_of(self, game: str) -> tuple[NamedCondition, ...]:
        return tuple(own for own in self.conditions if own.game == game)

    def condition(self, game: str, name: str) -> NamedCondition:
        """In any letter case. A slip is refused with the nearest name."""
        return condition_named(name, self.conditions_of(game))

    def unfolded(self, game: str, effects: Iterable[Effect]) -> tuple[Effect, ...]:
        """With each condition among them replaced by what it does, once however often named."""
        return unfolded(effects, self.conditions_of(game))

    def departs(self, *keys: str) -> bool:
        """Whether any of these keys differs from the rules as written."""
        return not self._changed_keys.isdisjoint([_known(key) for key in keys])

    def step(self, text: str, *keys: str, note: Note | None = None) -> Step:
        """A line of working that rests on these settings and this note, labelled accordingly."""
        if self.departs(*keys, *(note.keys if note else ())):
            return Step(text, Label.HOUSE_RULE)
        return Step(text, note.label, note) if note else Step(text)

    def stated(self, note: Note) -> Step:
        """A note as this table has it: switched, with its numbers and in its words.

        Prose that depends on a ruling shows this, so that it is true in every edition.
        """
        text, own = self._text_of(note), self.rewording(note)
        is_changed = text != AS_WRITTEN._text_of(note)
        if own:  # words change no calculator, so they must not hide a changed setting
            return Step(f"{own.text} {text}" if is_changed else own.text, Label.HOUSE_RULE)
        return Step(text, Label.HOUSE_RULE) if is_changed else Step(text, note.label, note)

    def _text_of(self, note: Note) -> str:
        choice = self.value(note.keys[0]) if note.otherwise else None
        text = next((text for other, text in note.otherwise if other == choice), note.text)
        return text.format(s=self.aeious if note.game == "aeious" else self.altreal)

    @cached_property
    def tuned_games(self) -> frozenset[str]:
        """The games in which some setting differs from the rules as written."""
        return frozenset(key.split(".")[0] for key in self._changed_keys & SETTINGS.keys())

    @cached_property
    def _changed_keys(self) -> frozenset[str]:
        return frozenset(key for key, value in _DEFAULTS.items() if self.value(key) != value)

    def summary(self) -> Summary:
        rows = [
            (key, as_text(SETTINGS[key].default), as_text(value))
            for key, value in self.differences().items()
            if key in SETTINGS
        ]
        departures = []
        if rows:
            departures.append(f"{count(len(rows), 'setting')} changed")
        if own := sum(len(self.content(game)) for game in GAMES):
            departures.append(f"{count(own, 'entry', 'entries')} of its own")
        name = self.title or " and ".join(GAMES[game] for game in self.games)
        state = f"with {' and '.join(departures)}" if departures else "as written"
        return Summary(f"{name}, {state}", (), table_of(("Setting", "As written", "Here"), rows))


def _known(key: str) -> str:
    if key in _DEFAULTS:
        return key
    # A right name under the wrong heading is likelier than a distant misspelling.
    misplaced = [known for known in _DEFAULTS if known.split(".")[-1] == key.split(".")[-1]]
    nearest = get_close_matches(key[:100], misplaced or ["format", *_DEFAULTS], n=1, cutoff=0)
    raise RulesError(f"There is no setting {quoted(key)}. Did you mean {nearest[0]}?")


def _with(table: Any, path: list[str], value: object) -> Any:
    if not path:
        return value
    return replace(table, **{path[0]: _with(getattr(table, path[0]), path[1:], value)})


AS_WRITTEN = Ruleset()
