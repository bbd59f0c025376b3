"""What the table does with rules and saved fights that arrive, and the way to where things went."""

from collections.abc import Sequence

from aeious.settings.house_rules import read_rules
from aeious.settings.ruleset import GAMES
from aeious.table.backups import restoring
from aeious.table.characters import CHARACTER
from aeious.table.fight_logs import fight_shelf
from aeious.table.fight_records import FIGHT
from aeious.table.fights import adding_fight
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change, together
from aeious.table.rule_moves import PUBLISHED, adding_rules, name_in, playing
from aeious.table.table import Table
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.tools.safekeeping import TABLE_PAGE
from aeious_widgets.tools.table_tool import TableTool

_SHOWN_ON = {CHARACTER: ("library", "sheet"), FIGHT: ("tracker",)}


def rules(table: Table, text: str, file_name: str, *, play: bool = True) -> tuple[Change, str]:
    """The change, and the set's id. A table that plays a set of its own goes on playing that."""
    offered = read_rules(text.encode(), file_name)
    if offered == table.rules and play:
        return Change("You already play with these rules.", {}), PUBLISHED
    added = adding_rules(table, offered)
    [record], name = added, f"“{name_in(table, added)}”"
    said = (
        f"Added {name} to your rule sets."
        if added[record]
        else f"You already have these rules, as {name}."
    )
    if not play:
        return Change(said, added), record
    if table.in_force:
        return Change(f"{said} You still play with “{table.in_force.name}”.", added), record
    text = f"{said} Every page now follows them."
    return together(text, added, playing(table, record)), record


def fight(tool: TableTool, text: str, file_name: str) -> tuple[Change, list[str]]:
    """The change, and the fight's id. It becomes the one that its game's tracker shows."""
    table = tool.table
    edits = adding_fight(table, text, file_name=file_name)
    [record] = (edits[ABOUT] or {}).values()
    fields = edits.get(record) or table.fields(record)
    game, tracker = fields["game"], f"the {GAMES[fields['game']]} tracker"
    if record not in edits:
        return Change(f"You have this fight already. It is open in {tracker}.", edits), [record]
    # Only a page that has the logs can tell a second copy of a fight from later play in it.
    copies = [one.record for one in table.fights(game) if one.origin == fields["origin"]]
    if copies and fight_shelf(game) not in tool.keeps:
        said = f"You have this fight already. If this copy differs, open it in {tracker}."
        return Change(said, {}), copies
    return Change(f"Opened the fight with {fields['name']} in {tracker}.", edits), [record]


def backup(tool: TableTool, text: str) -> Change | Content:
    table = tool.table
    if any(table.fights(game) and fight_shelf(game) not in tool.keeps for game in GAMES):
        said = "This is a backup. Open it on the page “Your table”, which can compare its fights. "
        return [said, _link(tool.host, TABLE_PAGE, "Go to Your table")]
    return restoring(table, text.encode())


def way_to_page(host: Host, address: str) -> Content:
    """For a link that holds nothing to keep."""
    page, _, inputs = address.partition(".html")
    what = "a calculator's inputs" if "v=" in inputs else "a page of the book"
    said = f"This is a link to {what}, so it has nothing to add to your table. "
    return [said, _link(host, page, "Open its page", inputs) or f"Its page is {page}."]


def way_to_records(tool: TableTool, records: Sequence[str]) -> Content:
    """A link to the page that shows what arrived, unless this one does."""
    fields = tool.table.fields(records[0]) if records else {}
    game, pages = fields.get("game", ""), _SHOWN_ON.get(fields.get("kind", ""))
    if not pages or tool.name in [f"{game}/{page}" for page in pages]:
        return None
    return [" ", _link(tool.host, f"{game}/{pages[0]}", f"Go to the {GAMES[game]} {pages[0]}")]


def _link(host: Host, page: str, words: str, ending: str = "") -> Content:
    return tag("a", words, href=f"{host.site}{page}.html{ending}") if host.site else None
