"""What a fight leaves on the party's sheets."""

from dataclasses import replace
from typing import Any

from aeious.fights.engine.pools import holding
from aeious.fights.engine.scene import Scene, When, Who, pools_of
from aeious.table.library import Library, Shelf
from aeious.table.samples import SAMPLE


def changed_records(scene: Scene[Who, When], library: Library) -> list[Who]:
    """The party's records that the fight changed, ready for `library.put`.

    Only wounds and pools are written, and only those that the fight moved. Someone who is in the
    fight more than once is a set of copies, and none of them speaks for the sheet.
    """
    records = [one.record for one in scene.combatants]
    changed = []
    for one in scene.combatants:
        item = library.items.get(one.record)
        if item is None or item.shelf is not Shelf.PARTY or not isinstance(item.thing, type(one)):
            continue
        if one.record.startswith(SAMPLE) or records.count(one.record) > 1:
            continue
        if (after := _marked(item.thing, one)) != item.thing:
            changed.append(replace(after, revision=max(after.revision, one.revision) + 1))
    return changed


def _marked(sheet: Who, fought: Who) -> Who:
    for name, arrived in zip(fought.lasting, fought.arrived, strict=False):
        now = getattr(fought, name)
        if now == arrived or now is None or getattr(sheet, name) is None:
            continue
        if name in pools_of(sheet):
            sheet = holding(sheet, name, min(now, sheet.full(name)))
        else:
            wound: dict[str, Any] = {name: now}
            sheet = replace(sheet, **wound)
    return sheet
