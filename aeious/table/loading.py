"""A table for a notebook or a script, from a backup or an edition's folder."""

from os import PathLike, fspath
from pathlib import Path
from warnings import warn

from aeious.core.errors import RulesError, quoted
from aeious.settings.house_rules import load_rules
from aeious.settings.ruleset import AS_WRITTEN
from aeious.table.backup_file import MOST_BYTES, read_backup
from aeious.table.backups import restoring_backup
from aeious.table.earlier.files import JournalFiles
from aeious.table.earlier.journals import take_up
from aeious.table.fight_logs import fight_shelf
from aeious.table.folder import PLAY_FOLDER, FolderStore
from aeious.table.games import GAMES
from aeious.table.ledger.changes import Change
from aeious.table.ledger.lines import SHELF
from aeious.table.rule_moves import PUBLISHED, playing
from aeious.table.table import Table

_RULES_FILE = "house-rules.toml"


def load_table(path: str | PathLike[str]) -> Table:
    """The table in a backup of any format, or in an edition's folder. Nothing is written."""
    if not isinstance(path, str | PathLike):
        raise RulesError(f"Give the path of a backup or an edition's folder, not {quoted(path)}.")
    place = Path(path).expanduser()
    try:
        table = _from_folder(place) if place.is_dir() else _from_backup(place)
    except OSError as error:
        raise RulesError(f"{fspath(path)} cannot be read: {error.strerror}.") from None
    except RulesError as error:
        raise RulesError(f"{fspath(path)}: {error}") from None
    for one in table.unreadable():
        warn(f"{fspath(path)}: {quoted(one.name)} is left out. {one.reason}", stacklevel=2)
    return table


def _from_folder(folder: Path) -> Table:
    rules_file, journals = folder / _RULES_FILE, JournalFiles(folder).news()
    signs = (rules_file, folder / "_config.yml", folder / PLAY_FOLDER)
    if not (journals or any(sign.exists() for sign in signs)):
        raise RulesError(
            "It is not an edition's folder, which holds _config.yml. Give that folder, or a "
            "backup's own file."
        )
    table = Table(load_rules(rules_file) if rules_file.exists() else AS_WRITTEN)
    table.hear(FolderStore(folder).news([SHELF, *map(fight_shelf, GAMES)]))
    take_up(table, journals)
    if table.rules != table.published:  # the file rules, and was edited since a notebook last ran
        table.apply(Change("", playing(table, PUBLISHED)))
    return table


def _from_backup(path: Path) -> Table:
    with path.open("rb") as file:
        backup = read_backup(file.read(MOST_BYTES + 1))
    table = Table(backup.rules or AS_WRITTEN)
    table.apply(restoring_backup(table, backup))
    return table
