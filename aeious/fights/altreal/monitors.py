"""An AltReal character's monitors outside a fight, and the healing that is the same inside one."""

from dataclasses import replace

from aeious.altreal import notes
from aeious.altreal.health import wound
from aeious.core.errors import RulesError
from aeious.fights.altreal.fighters import Fighter
from aeious.fights.engine.pools import changed, regaining
from aeious.settings.ruleset import Ruleset

_LOST_TO = {"ph": "ph", "mh": "mh", "pr": "pain"}
MONITORS = tuple(_LOST_TO)


def losing(who: Fighter, monitor: str, amount: int, rules: Ruleset) -> Fighter:
    """A loss of PR is pain, so it may go on to MH."""
    after = wound(who.monitors, **{_LOST_TO[monitor]: amount}, rules=rules).after
    return changed(who, vars(after))


def healing(who: Fighter, monitor: str, amount: int) -> Fighter:
    """Nothing heals the dead. Someone whose PH comes back to 0 is no longer dying."""
    if who.countdown == 0:
        raise RulesError(f"{who.label} is dead, and cannot be healed.", topic=notes.HEALING.id)
    after = regaining(who, monitor, amount)
    if who.ph < 0 <= after.ph:
        return replace(after, countdown=None, fresh_countdown=False)
    return after
