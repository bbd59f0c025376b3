"""An AltReal character's monitors outside a fight."""

from aeious.altreal.health import wound
from aeious.fights.combat.ladder import Fighter
from aeious.fights.pools import changed
from aeious.ruleset import Ruleset

_LOST_TO = {"ph": "ph", "mh": "mh", "pr": "pain"}
MONITORS = tuple(_LOST_TO)


def losing(who: Fighter, monitor: str, amount: int, rules: Ruleset) -> Fighter:
    """A loss of PR is pain, so it may go on to MH."""
    after = wound(who.monitors, **{_LOST_TO[monitor]: amount}, rules=rules).after
    return changed(who, vars(after))
