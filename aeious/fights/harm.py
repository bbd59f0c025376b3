"""Where a release had `aeious.fights.combat.harm`."""

from aeious.fights.combat.harm import *  # noqa: F403  # every name that it had
