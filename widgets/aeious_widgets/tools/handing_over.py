"""Taking the reader to a tracker, with a new fight in it."""

from aeious.table.ledger.changes import Change, Edits
from aeious_widgets.live.hosts import Host


def tracker_of(game: str) -> str:
    """Its page, and its name in the history."""
    return f"{game}/tracker"


def hand_over(host: Host, game: str, edits: Edits, text: str = "A new fight begins.") -> str:
    """The change is the tracker's, so that its Undo goes back to the fight before."""
    host.table.apply(Change(text, edits), tool=tracker_of(game))
    host.go(tracker_of(game))
    return "The fight is in the tracker."
