"""The archetypes as finished characters, for the printed book."""

from typing import Any

from aeious import Label, Ruleset
from aeious.core.working import count
from aeious.creation.guide import Start
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.kit.printed import Printed
from aeious_widgets.live.markup import tag
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.sheet.paper import boxes, line_on_paper


def ready_made(game: Game[Any, Any], rules: Ruleset) -> Printed:
    guide, heroes = game.guide(), []
    for archetype in guide.archetypes(rules):
        who, _ = guide.answered(Start(archetype, game.usual_foe, rules), {})
        lines = map(line_on_paper, game.rollables(who, 0, 0, rules))
        parts = [
            tag("p", archetype.name, badge(Label.HOUSE_RULE), cls="group"),
            tag("p", archetype.text),
            boxes(game, who, (*game.pools, *game.facts), rules),
            tag("div", lines, cls="paper-lines"),
        ]
        heroes.append(tag("div", parts, cls="paper-sheet ready-made"))
    lead = tag("p", "These heroes are ready to play. Choose one, and give them a name.")
    return Printed(count(len(heroes), "ready-made hero", "ready-made heroes"), [lead, heroes])
