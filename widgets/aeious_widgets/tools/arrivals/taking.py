"""What the table does with rules and saved fights that arrive, and the way to where things went."""

from collections.abc import Sequence

from aeious.settings.house_rules import read_rules
from aeious.settings.ruleset import GAMES
from aeious.table.characters import CHARACTER
from aeious.table.ledger.changes import Change, together
from aeious.table.rule_moves import PUBLISHED, adding_rules, name_in, playing
from aeious.table.table import Table
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.tools.table_tool import TableTool


def rules(table: Table, text: str, file_name: str) -> tuple[Change, str]:
    """The change, and the set's id. A table that plays a set of its own goes on playing that."""
    offered = read_rules(text.encode(), file_name)
    if offered == table.rules:
        return Change("You already play with these rules.", {}), PUBLISHED
    added = adding_rules(table, offered)
    [record], name = added, f"“{name_in(table, added)}”"
    said = f"Added {name} to your rule sets." if added[record] else f"You have these as {name}."
    if table.in_force:
        return Change(f"{said} You still play with “{table.in_force.name}”.", added), record
    text = f"{said} Every page now follows them."
    return together(text, added, playing(table, record)), record


def way_to_page(host: Host, page: str, inputs: str) -> Content:
    """For a link that holds nothing to keep."""
    what = "a calculator's inputs" if "v=" in inputs else "a page of the book"
    said = f"This is a link to {what}, so it has nothing to add to your table. "
    return [said, _link(host, page, "Open its page", inputs) or f"Its page is {page}."]


def way_to_records(tool: TableTool, records: Sequence[str]) -> Content:
    """A link to the page that shows what arrived, unless this one does."""
    fields = tool.table.fields(records[0]) if records else {}
    if fields.get("kind") != CHARACTER:
        return None
    game = fields["game"]
    if tool.name in (f"{game}/sheet", f"{game}/library"):
        return None
    return [" ", _link(tool.host, f"{game}/library", f"See the {GAMES[game]} library")]


def _link(host: Host, page: str, words: str, ending: str = "") -> Content:
    return tag("a", words, href=f"{host.site}{page}.html{ending}") if host.site else None
