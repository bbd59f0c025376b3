"""An AltReal character's monitors outside a fight."""

from aeious.altreal.health import wound
from aeious.fights.altreal.fighters import Fighter
from aeious.fights.engine.pools import changed
from aeious.settings.ruleset import Ruleset

_LOST_TO = {"ph": "ph", "mh": "mh", "pr": "pain"}
MONITORS = tuple(_LOST_TO)


def losing(who: Fighter, monitor: str, amount: int, rules: Ruleset) -> Fighter:
    """A loss of PR is pain, so it may go on to MH."""
    after = wound(who.monitors, **{_LOST_TO[monitor]: amount}, rules=rules).after
    return changed(who, vars(after))
