"""The list of combatants, in which each row is a button."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets
from markupsafe import Markup

from aeious import Ruleset
from aeious.core.working import number
from aeious.fights.engine.scene import Combatant
from aeious.fights.engine.sides import side_names, side_of
from aeious_widgets.kit.form_parts import rich_button
from aeious_widgets.live.internals import css, set_classes
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.conditions import ConditionMarks, affected_numbers
from aeious_widgets.tools.game_parts import Line

_ROW_KEYS = "1234567890"
_SIDE_MARKS = "●▲■◆★"


def gauge(title: str, left: int, full: int, *, minor: bool = False) -> Markup:
    """A `minor` one is drawn in grey, and gives way first on a narrow screen."""
    share = max(0, min(1, left / full)) if full > 0 else 0
    level = "low" if share <= 1 / 4 else "half" if share <= 1 / 2 else "high"
    figures = tag("small", title), " ", tag("b", number(left)), tag("span", f"/{number(full)} ")
    return tag(
        "span", figures, cls=f"gauge {level}" + " minor" * minor, style=f"--share:{share:.0%}"
    )


def listed(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


class LineUp(widgets.VBox):
    def __init__(
        self,
        tap_row: Callable[[int], None],
        tap_lead: Callable[[int], None],
        take_off: Callable[[int, str], None],
    ) -> None:
        super().__init__(**css("line-up"))
        self._taps = tap_row, tap_lead, take_off
        self._rows: list[_Row] = []

    def show(
        self,
        lines: Sequence[Line],
        actor: Combatant | None,
        target: Combatant | None,
        picked: Combatant | None,
        rules: Ruleset,
    ) -> None:
        self._rows += [_Row(place, *self._taps) for place in range(len(self._rows), len(lines))]
        sides = side_names(line.who for line in lines)
        roles = [one.id if one else 0 for one in (actor, target, picked)]
        for row, line in zip(self._rows, lines, strict=False):
            side = side_of(line.who)
            mark = list(sides).index(side) % len(_SIDE_MARKS)
            row.show(line, mark, sides[side], *(line.who.id == role for role in roles))
            row.show_conditions(line.who, affected_numbers(line.who, rules))
        self.children = self._rows[: len(lines)]


class _Row(widgets.HBox):
    """Used again for whoever stands in its place, and redrawn only when they change."""

    def __init__(
        self,
        place: int,
        tap_row: Callable[[int], None],
        tap_lead: Callable[[int], None],
        take_off: Callable[[int, str], None],
    ) -> None:
        self._place, self._take_off = place, take_off
        self._marks: ConditionMarks | None = None
        self._who = 0
        self._shown: object = None
        self._lead = rich_button(f"acts-{place + 1}", lambda: tap_lead(self._who), "lead")
        self._body = rich_button(f"row-{place + 1}", lambda: tap_row(self._who), "combatant")
        if place < len(_ROW_KEYS):
            marks(self._body).shortcut = _ROW_KEYS[place]
        super().__init__([self._lead, self._body])

    def show(
        self, line: Line, side: int, side_name: str, acts: bool, is_target: bool, is_picked: bool
    ) -> None:
        if (state := (line, side, side_name, acts, is_target, is_picked)) == self._shown:
            return
        self._shown, self._who = state, line.who.id
        set_classes(self, "line", f"side-{side}", *("fallen",) * (not line.standing))
        meaning = tag("span", f" {line.lead_meaning}", cls="unseen")
        self._lead.content, self._lead.pressed = join(line.lead, meaning), acts
        self._body.content, self._body.pressed = _drawn(line, side, side_name, is_target), is_picked

    def show_conditions(self, who: Combatant, numbers: str) -> None:
        """Most rows never have any, so their widgets are made at the first."""
        extra = []
        if who.conditions or numbers:
            if self._marks is None:
                self._marks = ConditionMarks(lambda name: self._take_off(self._who, name))
                name_controls({f"marks-{self._place + 1}": self._marks})
            self._marks.show(who.id, who.conditions, numbers)
            extra.append(self._marks)
        if len(self.children) != 2 + len(extra):
            self.set_trait("children", (self._lead, self._body, *extra))


def _drawn(line: Line, side: int, side_name: str, is_target: bool) -> Markup:
    mark = tag("span", _SIDE_MARKS[side], cls="mark", aria_hidden="true")
    name = tag("span", mark, " ", tag("b", line.who.label), " ", cls="name")
    target = join(tag("span", "Target", cls="targeted"), " ") if is_target else None
    alarms = tag("strong", line.alarms, " ") if line.alarms else None
    rest = listed(side_name, line.remarks, line.who.notes)
    about = tag("small", target, alarms, f"· {rest}" if alarms and rest else rest, " ")
    return join(tag("span", name, about, cls="who"), tag("span", line.gauges, cls="gauges"))
