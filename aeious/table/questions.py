"""A character's fields in the game's words: what an update changes, and what it must ask."""

from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from typing import Any

from aeious.core.stats import stats_of
from aeious.fights.engine.active_conditions import ActiveCondition
from aeious.fights.engine.scene import pools_of
from aeious.table.characters import CONDITION, character_in, is_condition
from aeious.table.games import game_called


@dataclass(frozen=True)
class Question:
    """About one field that both sides changed."""

    record: str
    field: str
    title: str
    """Such as "Ana's Evasion SC"."""
    ours: str
    theirs: str


def question(record: str, fields: Mapping[str, Any], field: str, theirs: Any) -> Question:
    """`fields` are the record's own."""
    title = f"{fields['name']}'s {title_of(fields, field, theirs)}"
    ours = fields.get(field)
    return Question(record, field, title, _told(fields, field, ours), _told(fields, field, theirs))


def title_of(fields: Mapping[str, Any], field: str, theirs: Any) -> str:
    """Such as "SC", "PH left" or "Climbing"."""
    kind = game_called(fields["game"]).combatant
    name, is_entry, _ = field.removeprefix(CONDITION).partition("/")
    title = stats_of(kind)[name].title
    if is_entry:
        return str((fields.get(field) or theirs or {}).get("name") or title)
    return f"{title} left" if is_condition(field) and name in pools_of(kind()) else title


def news_of(fields: Mapping[str, Any], field: str, theirs: Any) -> str:
    """Its title, and for a wound how it stands: "41 of 50 PH left" or "Bleeding is now 3"."""
    title, kind = title_of(fields, field, theirs), game_called(fields["game"]).combatant
    name = field.removeprefix(CONDITION)
    if not is_condition(field) or name not in stats_of(kind):  # the build, or one of a list
        return title
    told = _told(fields, field, theirs)
    return f"{told} {title}" if name in pools_of(kind()) else f"{title} is now {told}"


def _told(fields: Mapping[str, Any], field: str, value: Any) -> str:
    name, is_entry, _ = field.removeprefix(CONDITION).partition("/")
    if is_entry:
        stat = stats_of(game_called(fields["game"]).combatant)[name]
        return "removed" if value is None else _in_words(stat.decode([value])[0])
    # A pool's own field is its size, whatever it has lost.
    kept = {each: fields[each] for each in fields if not is_condition(each)} | {field: value}
    who = character_in("", {each: kept[each] for each in kept if kept[each] is not None})
    shown = getattr(who, name)
    if is_condition(field) and name in pools_of(who) and shown is not None:
        return f"{shown:,} of {who.full(name):,}"
    return _in_words(shown)


def _in_words(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_in_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, ActiveCondition):
        return str(value)
    if is_dataclass(value):
        stats, own = stats_of(type(value)), dict(vars(value))
        name = own.pop("name", "")
        told = ", ".join(f"{stats[each].title} {_in_words(own[each])}" for each in own if own[each])
        return f"{name} ({told})" if name and told else name or told
    return "blank" if value in (None, "") else f"{value:,}" if isinstance(value, int) else value
