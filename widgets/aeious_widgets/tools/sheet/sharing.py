"""A character on the way to the GM, and on arrival."""

import re

from markupsafe import Markup

from aeious import RulesError
from aeious.fights.engine.scene import Combatant, Game, When, Who
from aeious.table.copies import differences, write_character
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.kit.link_text import link_to_share, pack
from aeious_widgets.live.markup import join, tag

KIND = "character"


def character_link(who: Who, game: Game[Who, When], site: str) -> str:
    parcel = pack(KIND, write_character(who, game))
    return f"{site}{game.name}/sheet.html#v=1&{game.name}_sheet.link={parcel}"


def sending(who: Who, game: Game[Who, When], site: str) -> Markup:
    if not site:
        return tag("p", "A link needs a site to lead to, so send the file.")
    about = tag("p", "Your GM opens the link or scans the code. Send it again after a change.")
    return join(about, link_to_share(character_link(who, game, site), who.name))


def file_name(who: Combatant) -> str:
    stem = re.sub(r"\W+", "-", who.name)[:40].strip("-")
    return f"{stem or 'unnamed'}.character.json"


def text_of(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RulesError("It is not UTF-8 text, as a character's file is.") from None


def question(ours: Combatant, theirs: Combatant) -> str:
    if theirs.revision > ours.revision:
        return f"This is a newer copy of {ours.name}. Update yours?"
    if theirs.revision < ours.revision:
        return f"This copy of {ours.name} is older than yours. Use it all the same?"
    return f"This copy of {ours.name} and yours have both been changed. Use this one?"


def comparison(ours: Combatant, theirs: Combatant) -> Markup:
    head = ["Stat", "Yours", "This copy"]
    return table("What differs", head, differences(ours, theirs), cls="wordy copies")
