"""Where a release had `aeious.fights.combat.ladder`."""

from aeious.fights.altreal.ladder import *  # noqa: F403  # every name that it had
