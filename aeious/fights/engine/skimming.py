"""A long log as the table keeps it, so that it opens without reading each old entry again.

The line is an ordinary save with two more fields. Each of its `stretches` has the place of its last
entry, and the net change since the stretch before. `crc` shows that the line is still as it was
written, when every entry had been checked. A tab stands before each entry, and JSON escapes any
other, so the entries come apart without being parsed.
"""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any
from zlib import crc32

from aeious.fights.engine.entries import (
    BETWEEN_ENTRIES,
    SCENE_EVERY,
    Entry,
    Reader,
    changes_between,
    compact,
)
from aeious.fights.engine.replay import Record, Replay
from aeious.fights.engine.scene import Game, Scene, When, Who, pools_of

_CRC = ',"crc":'


def long_line(header: Record, entries: Sequence[Entry[Who, When]]) -> str:
    ends = pairwise(entries[::SCENE_EVERY])
    stretches = [(last.place, _net_change(before.scene, last.scene)) for before, last in ends]
    start = compact({**header, "stretches": stretches})
    log = ",\t".join(entry.json for entry in entries)
    body = f'{start[:-1]},"log":[\t{log}]'
    return body + _ending(body)


def skim(line: str, game: Game[Who, When], form: int) -> tuple[list[Entry[Who, When]], str] | None:
    """The entries up to the end of its last stretch, and an ordinary line that adds the rest.

    None means that it must be read in full: it is not a long line of this format, as written.
    """
    body = line[: line.rfind(_CRC, -30)]
    if not line.startswith(_CRC, len(body)) or line[len(body) :] != _ending(body):
        return None
    start, _, log = body.partition(',"log":[\t')
    texts = log.removesuffix("]").split(",\t")
    try:
        header = json.loads(start + "}")
        if (header["format"], header["game"]) != (form, game.name):
            return None
        entries = _entries(game, texts, header.pop("stretches"))
    except (ValueError, TypeError, LookupError, RecursionError):
        return None  # reading it in full tells what is wrong, and where
    rest = ",".join(texts[len(entries) :])
    return entries, f'{compact(header | {"keep": len(entries)})[:-1]},"log":[{rest}]}}'


def _entries(game: Game[Who, When], texts: list[str], stretches: Any) -> list[Entry[Who, When]]:
    entries = [entry := Reader(game).read(json.loads(texts[0]))]
    replay = Replay(game, entry.scene)
    for last, change in stretches:
        for place in range(len(entries), last + 1):
            size = entry.size + len(texts[place]) + BETWEEN_ENTRIES
            entries.append(entry := Entry(texts[place], place, size, game, entry))
        replay.apply(change)
        entry.source = replay.scene()
    return entries


def _net_change(before: Scene[Who, When], after: Scene[Who, When]) -> Record:
    change = changes_between(before, after)
    for who, stats in change.get("combatants", {}).items():
        # A pool's size would be inferred from its amounts, and most of those are skipped here.
        for pool in pools_of(after[int(who)]) if stats else ():
            if pool in stats:
                stats[f"most_{pool}"] = vars(after[int(who)])[f"most_{pool}"]
    return change


def _ending(body: str) -> str:
    return f"{_CRC}{crc32(body.encode(errors='replace'))}}}"
