"""What differs between two states of some records, field by field."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from markupsafe import Markup

from aeious import RulesError
from aeious.core.stats import stats_of
from aeious.settings.changes_in_words import setting_value
from aeious.settings.ruleset import SETTINGS
from aeious.table.characters import CONDITION
from aeious.table.games import GAMES
from aeious.table.kinds import ABOUT
from aeious.table.table import IN_FORCE, Table
from aeious_widgets.live.markup import join, tag

MOST_LINES = 40
_LONGEST = 200
_UNSAID = ("kind", "game", "made")

States = Mapping[str, Mapping[str, Any] | None]


def field_changes(table: Table, before: Mapping[str, Mapping[str, Any]], after: States) -> Markup:
    lines = list(islice(_lines(table, before, after), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        lines[-1] = join("and more")
    lines = lines or [join("Nothing else changed.")]
    return tag("ul", [tag("li", line) for line in lines])


def name_of(table: Table, record: str, known: Mapping[str, Any]) -> str:
    """`known` holds what a deleted record had."""
    fields = table.fields(record)
    return str(fields.get("name") or known.get("name") or "")


def _lines(
    table: Table, before: Mapping[str, Mapping[str, Any]], after: States
) -> Iterator[Markup]:
    for record, now in after.items():
        was = before[record]
        if record == ABOUT:
            if now and IN_FORCE in now:
                old, new = (_set_name(table, each.get(IN_FORCE)) for each in (was, now))
                yield join(tag("strong", "Rules in force"), f": {old} → {new}")
            continue
        known = {**(now or {}), **{n: value for n, value in was.items() if value is not None}}
        name = tag("strong", name_of(table, record, known) or "A fight")
        game = GAMES.get(str(table.fields(record).get("game") or known.get("game")))
        kind = game.combatant if game else None
        if now is None or "kind" in now:
            held = [
                f"{_title(kind, field)} {_words(table, kind, field, value)}"
                for field, value in known.items()
                if field not in (*_UNSAID, "name")
            ]
            listed = f" {_cut('; '.join(held), 3 * _LONGEST)}" if held and len(after) < 4 else ""
            yield join(name, ": deleted." if now is None else ": added.", listed)
            continue
        for field, value in now.items():
            old, new = (_words(table, kind, field, each) for each in (was.get(field), value))
            yield join(name, f", {_title(kind, field)}: {old} → {new}")


def _set_name(table: Table, record: object) -> str:
    return name_of(table, str(record), {}) or "a deleted set" if record else "the published rules"


def _title(kind: Any, field: str) -> str:
    if field in SETTINGS:
        return SETTINGS[field].title
    name, stats = field.removeprefix(CONDITION).partition("/")[0], stats_of(kind) if kind else {}
    title = stats[name].title if name in stats else name.replace("_", " ").capitalize()
    return f"{title} lost" if field.startswith(CONDITION) and f"most_{name}" in stats else title


def _words(table: Table, kind: Any, field: str, value: object) -> str:
    if kind and value and field.startswith(f"{CONDITION}conditions/"):
        with suppress(RulesError):  # what cannot be read is shown as it is stored
            return str(stats_of(kind)["conditions"].decode([value])[0])
    if value is None and field in SETTINGS:
        value = SETTINGS[field].default
    elif value is None and kind and field in stats_of(kind):
        value = getattr(kind(), field)
    return _cut(_spelt(table, value), _LONGEST) or "none"


def _spelt(table: Table, value: object) -> str:
    match value:
        case None:
            return ""
        case {"record": str(record), **rest}:
            foe = next(filter(None, (table.character(g, record) for g in GAMES.values())), None)
            return f"{foe.name if foe else 'a deleted foe'} × {rest.get('number', 1)}"
        case {"name": str(condition), "unit": _}:
            return condition
        case dict():
            others = [
                f"{n.replace('_', ' ')} {_spelt(table, value[n])}" for n in value if n != "name"
            ]
            return ", ".join(filter(None, [str(value.get("name", "")), *others]))
        case list():
            return ", ".join(_spelt(table, each) for each in value)
    return setting_value(value)


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"
