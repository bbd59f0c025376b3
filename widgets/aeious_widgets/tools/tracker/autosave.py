"""Keeping a fight in its host's journal as it is played."""

from typing import Any

from aeious import RulesError
from aeious.fights import Fight
from aeious.fights.engine.fight import NewerFormatError
from aeious_widgets.live.hosts import Host

STORAGE_ADVICE = (
    "A browser may clear what it keeps: Safari deletes a site's data after seven days without a "
    "visit. Save to a file whatever must last."
)


class Autosave:
    def __init__(self, host: Host) -> None:
        self.host, self.warning = host, ""
        self._is_on = True

    def restore(self, fight: Fight[Any, Any]) -> None:
        """Fill a new fight from the journal."""
        try:
            fight.restore(self.host.journal().read())
        except (NewerFormatError, OSError) as error:
            self._is_on = False
            self.warning = f"Autosave is off, to spare a fight that cannot be read here. {error}"
        except RulesError as error:
            self.warning = f"Part of the autosave was lost, and this is the rest. {error}"

    def write(self, fight: Fight[Any, Any]) -> None:
        """Raises StaleError if another notebook has written since."""
        if not self._is_on:
            return
        line, restart = fight.changes()
        try:
            self.host.journal().write(line, restart=restart)
            self.warning = ""
        except OSError as error:
            self.warning = f"The fight is not being autosaved: {error.strerror}."
