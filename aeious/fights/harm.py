"""Where a release had `aeious.fights.combat.harm`."""

from aeious.fights.altreal.harm import *  # noqa: F403  # every name that it had
