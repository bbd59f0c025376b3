"""Opening a saved fight: undoing it, released files, and damaged files."""

import json
import re

import pytest

from aeious import RulesError
from aeious.fights import Fight, combat, period
from support.editions import SAMPLES

SAVE = (SAMPLES / "altreal-fight-1.json").read_bytes()


def opened(game, name):
    fight = Fight(game)
    fight.open((SAMPLES / name).read_bytes())
    return fight


def test_a_released_save_takes_its_full_sizes_from_its_log():
    bor = opened(combat.GAME, "altreal-fight-1.json").scene[2]
    assert (bor.ph, bor.full("ph"), bor.full("mh")) == (-10, 20, 30)
    ana = opened(period.GAME, "aeious-fight-1.json").scene[1]
    assert (ana.chions, ana.full("chions")) == (7500, 9000)


def spoilt(value, junk):
    """Every copy of some JSON with one part replaced."""
    yield junk
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: bad} for bad in spoilt(part, junk))
    elif isinstance(value, list):
        for n, part in enumerate(value):
            yield from ([*value[:n], bad, *value[n + 1 :]] for bad in spoilt(part, junk))


@pytest.mark.parametrize("junk", [None, True, [[]], {"x": None}])
def test_a_damaged_file_is_described_in_plain_words(junk):
    save = json.loads((SAMPLES / "altreal-fight-1.json").read_text())
    messages = set()
    for content in (SAVE[:200], *(json.dumps(bad).encode() for bad in spoilt(save, junk))):
        try:
            Fight(combat.GAME).open(content)
        except RulesError as error:
            messages.add(str(error))
    assert len(messages) > 20
    python = r"None|True|[\[{]|object|unpack|iterable|column \d|Fighter|Clock"
    assert [message for message in messages if re.search(python, message)] == []
