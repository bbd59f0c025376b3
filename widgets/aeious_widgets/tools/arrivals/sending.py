"""A character, a table's rules or the end of the night, as a link, a QR code and a file."""

import re

from markupsafe import Markup

from aeious import RulesError, Ruleset
from aeious.fights.engine.scene import Game, When, Who
from aeious.settings.house_rules import write_rules
from aeious.table.night import write_night
from aeious.table.shared_character import write_character
from aeious_widgets.edition import RULES_FILE
from aeious_widgets.kit.files import download_link
from aeious_widgets.kit.link_text import MOST_BYTES, link_to_share, pack
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.markup import join, tag

_RULES_PAGE = "reference/edition.html#v=1&rules_in_force.link="


def sending_character(host: Host, game: Game[Who, When], who: Who) -> Markup:
    stem = re.sub(r"\W+", "-", who.name)[:40].strip("-") or "unnamed"
    text = write_character(host.table, game, who)
    about = "Your GM opens the link or scans the code. Send it again after a change."
    return _ways(host, _sheet(game), "character", text, who.name, f"{stem}.character.json", about)


def sending_rules(host: Host, rules: Ruleset) -> Markup:
    about = "Players open this link, or scan the code, and their book then uses these rules."
    ways = _ways(host, _RULES_PAGE, "rules", write_rules(rules), "these rules", RULES_FILE, about)
    return tag("div", ways, cls="comes-into-view")


def sending_night(host: Host, game: Game[Who, When]) -> Markup:
    try:
        text = write_night(host.table, game)
    except RulesError as error:
        return tag("p", str(error))
    about = (
        "Each player scans the code or opens the link. That updates their character's wounds and "
        "conditions, and gives them your rules. Your notes are not sent."
    )
    what, file_name = "tonight's update", "end-of-the-night.json"
    return _ways(host, _sheet(game), "night", text, what, file_name, about)


def _ways(
    host: Host, page: str, kind: str, text: str, what: str, file_name: str, about: str
) -> Markup:
    file = download_link(f"Download {file_name}", file_name, text)
    if not host.site:
        return join(tag("p", "A link needs a site to lead to, so send the file."), tag("p", file))
    if len(text.encode()) > MOST_BYTES:
        return join(tag("p", "This is too much for a link, so send the file."), tag("p", file))
    return join(tag("p", about), link_to_share(host.site + page + pack(kind, text), what, file))


def _sheet(game: Game[Who, When]) -> str:
    return f"{game.name}/sheet.html#v=1&{game.name}_sheet.link="
