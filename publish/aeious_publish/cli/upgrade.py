"""`aeious upgrade`: says what it will do, and asks first."""

import sys
from importlib.metadata import version
from pathlib import Path

from aeious_publish.edition.upgrading.changes import (
    Plan,
    carry_out,
    is_interrupted,
    plan_undo,
    undo,
)
from aeious_publish.edition.upgrading.planning import plan_upgrade
from aeious_publish.errors import PublishError


def upgrade(edition: Path, *, ask: bool) -> None:
    plan = plan_upgrade(edition)
    if not (plan.files or is_interrupted(edition)):
        print(f"{edition} is up to date with aeious {version('aeious')}.")
        _list("For you to look at:", plan.notes)
    elif _agreed(plan, f"To bring {edition} up to aeious {version('aeious')}, this will:", ask=ask):
        try:
            backup = carry_out(plan)
        except (OSError, KeyboardInterrupt):
            print("The upgrade stopped. Run it again to finish it.", file=sys.stderr)
            raise
        print("Done. Look the book over with `aeious serve`.")
        print(f"The old files are in {backup}, and `aeious upgrade --undo` puts them back.")


def take_back(edition: Path, *, ask: bool) -> None:
    plan = plan_undo(edition)
    if _agreed(plan, f"To take back the last upgrade of {edition}, this will:", ask=ask):
        undo(plan)
        print("Done.")


def _agreed(plan: Plan, heading: str, *, ask: bool) -> bool:
    _list(heading, plan.deeds)
    _list("For you to look at:", plan.notes)
    try:
        agreed = not ask or input("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        raise PublishError(
            "Nothing was changed. To go ahead without being asked, add --yes."
        ) from None
    if not agreed:
        print("Nothing was changed.")
    return agreed


def _list(heading: str, items: list[str]) -> None:
    if items:
        print(heading, *(f"  - {item}" for item in items), "", sep="\n")
