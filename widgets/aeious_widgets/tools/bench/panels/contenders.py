"""The rule sets and the encounters that are set side by side, and the same as text for a link."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from aeious import AS_WRITTEN, RulesError, Ruleset
from aeious.fights.engine.entries import compact
from aeious.fights.engine.scene import Game as Engine
from aeious.settings.house_rules import read_rules, write_rules
from aeious.settings.ruleset import SETTINGS
from aeious.table.documents import document_in, format_of
from aeious.table.rule_moves import PUBLISHED, rule_set, set_in_draft
from aeious.table.rule_sets import NAME
from aeious.table.table import Table
from aeious_widgets.kit.link_text import pack, unpack
from aeious_widgets.tools.bench.forecast_cast import Cast
from aeious_widgets.tools.game import Game

MOST_SETS, MOST_ENCOUNTERS = 4, 5
DRAFT = "the-draft"
_KIND, _FORMAT = "variants", 1
_DAMAGED = "This link is damaged. Ask for it again."


@dataclass(frozen=True)
class Variant:
    key: str
    """What a menu knows it by."""
    name: str
    rules: Ruleset
    record: str | None = None
    """None for one that the table does not hold: a preset, or a link's."""


@dataclass(frozen=True)
class Opposition:
    key: str
    name: str
    foes: tuple[Any, ...]


def variants_of(table: Table, game: Game[Any, Any]) -> Iterator[Variant]:
    """All that can be played: the published rules, the draft, the newest sets, and the presets."""
    yield Variant("published", rule_set(table, PUBLISHED).name, table.published, PUBLISHED)
    draft = set_in_draft(table)
    yield Variant(DRAFT, draft.name, draft.rules, draft.record)
    for one in reversed(table.rule_sets()):
        if not one.unsettled:
            yield Variant(one.record, one.name, one.rules, one.record)
    # As among the sliders, a preset leaves the other game and the table's own entries alone.
    written = {key: it.default for key, it in SETTINGS.items() if key.startswith(f"{game.name}.")}
    for place, (name, changes) in enumerate(game.presets.items()):
        yield Variant(f"preset-{place}", name, table.rules.changed({**written, **changes}))


def oppositions_of(table: Table, engine: Engine[Any, Any]) -> Iterator[Opposition]:
    for one in table.encounters(engine):
        if foes := table.foes_of(engine, one):
            yield Opposition(one.record, one.name, tuple(foes))


def foes_in_words(foes: Sequence[Any]) -> str:
    kinds = Counter(one.name for one in foes).items()
    return ", ".join(name if number == 1 else f"{name} × {number}" for name, number in kinds)


def parcel(sets: Sequence[Variant], against: Sequence[Opposition], engine: Engine[Any, Any]) -> str:
    """The draft is only named, since the bench's own link carries it."""
    rules = [DRAFT if one.key == DRAFT else [one.name, write_rules(one.rules)] for one in sets]
    foes = [[one.name, packed_foes(one, engine)] for one in against]
    return pack(_KIND, compact({"format": _FORMAT, "sets": rules, "against": foes}))


def packed_foes(one: Opposition, engine: Engine[Any, Any]) -> str:
    return Cast((), one.foes[0], one.foes[1:]).parcel(engine)


def from_parcel(text: str, engine: Engine[Any, Any]) -> tuple[list[Variant], list[Opposition]]:
    document = document_in(unpack(_KIND, text))
    format_of(document, _FORMAT)
    sets, against = [], []
    for place, item in enumerate(_list(document.get("sets"), MOST_SETS)):
        one = Variant(DRAFT, "", AS_WRITTEN)
        if item != DRAFT:
            name, rules = _named(item)
            one = Variant(f"linked-{place}", name, read_rules(rules.encode(), "The link"))
        sets.append(one)
    for place, item in enumerate(_list(document.get("against"), MOST_ENCOUNTERS)):
        name, foes = _named(item)
        cast = Cast.from_parcel(foes, engine)
        against.append(Opposition(f"linked-{place}", name, (cast.foe, *cast.others)))
    return sets, against


def as_known(one: Variant, known: Sequence[Variant]) -> Variant:
    """The table's own set, if it has this name and these rules."""
    own = (it for it in known if it.key != DRAFT)
    return next((it for it in own if replace(one, key=it.key, record=it.record) == it), one)


def _list(found: object, most: int) -> list[Any]:
    if not isinstance(found, list) or len(found) > most:
        raise RulesError(_DAMAGED)
    return found


def _named(item: object) -> tuple[str, str]:
    match item:
        case [str(name), str(text)] if name.strip():
            return NAME.decode(name), text
    raise RulesError(_DAMAGED)
