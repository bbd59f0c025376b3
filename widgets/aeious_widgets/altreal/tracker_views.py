"""How the combat tracker tells where a fight stands: its status, its rows and the ladder."""

from functools import lru_cache
from itertools import islice

from markupsafe import Markup

from aeious.altreal.defence import FreeAction
from aeious.altreal.loop import rungs
from aeious.core.working import count, number
from aeious.fights import combat
from aeious.fights.altreal.fighters import Combat, Fighter, acting, as_listed, present_iv
from aeious.fights.altreal.in_sight import count_as_seen
from aeious.fights.altreal.monitors import MONITORS
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.game_parts import Line, Seat
from aeious_widgets.tools.tracker.line_up import gauge, listed

_RUNGS_SHOWN = 5


def status_of(scene: Combat, holder: Fighter | None) -> tuple[str, Content]:
    instant = f"Instant {scene.clock.instant}"
    if not combat.in_combat_time(scene):
        return "Combat time is over", f"{instant}. Nobody is fighting, bleeding or dying."
    if holder:
        return (
            f"{instant}: {holder.label}",
            "This is a held action. Attack, or tap Next turn to spend it.",
        )
    aftermath = (
        "" if scene.clock.fighting else " The fight is over, but someone is bleeding or dying."
    )
    if not (turns := combat.turns_to_come(scene)):
        return instant, f"No turns are left. Tap Next turn to end the instant.{aftermath}"
    (iv, actor), *later = turns
    following = f"{later[0][1].label} on IV {later[0][0]}" if later else "the end of the instant"
    tied = " (a tie)" if later and later[0][0] == iv else ""
    cause = actor.turn_lost_to(scene.rules)
    lost = f"This turn is lost to {cause}. " if cause else ""
    return f"{instant}, IV {iv}: {actor.label}", f"{lost}Next: {following}{tied}.{aftermath}"


def lines_of(scene: Combat) -> list[Line]:
    return [
        _line(one, tuple(one.free_left(action, scene.rules) for action in FreeAction))
        for one in as_listed(scene.combatants)
    ]


def ladder(scene: Combat) -> Markup:
    turns, actor, present = combat.turns_to_come(scene), combat.acting(scene), present_iv(scene)
    rows: list[list[Content]] = [
        [iv, [_chip(one.label, now=iv == present and one is actor) for one in tied]]
        for iv, tied in islice(rungs(turns).items(), _RUNGS_SHOWN)
    ]
    caption = f"{count(len(turns), 'turn')} to come in this instant"
    return table(caption, ["IV", "Who acts"], rows, cls="wordy ladder")


@lru_cache(maxsize=512)
def _chip(label: str, *, now: bool) -> Markup:
    return tag("span", f"{label}: now" if now else label, cls="chip own" if now else "chip")


@lru_cache(maxsize=512)
def _line(one: Fighter, free: tuple[int, ...]) -> Line:
    alarms = listed(
        None if one.standing else one.condition,
        f"{count(one.countdown, 'instant')} to live" if one.countdown else None,
        f"bleeding {number(one.total_bleeding)}" if one.bleeds else None,
    )
    uses = zip(FreeAction, free, strict=True)
    remarks = listed(
        f"holds {count(one.held, 'action')}" if one.held else None,
        "will evade" if one.evading else None,
        f"{count(one.readying, 'action')} to ready" if one.readying else None,
        ", ".join(f"{action} {left}" for action, left in uses if left and one.standing),
    )
    gauges = join(
        gauge(name.upper(), getattr(one, name), one.full(name), minor=name != "ph")
        for name in MONITORS
    )
    lead = "Held" if one.held else "–" if one.next_iv is None else str(one.next_iv)
    meaning = f"action of {one.label}" if one.held else f"is the next IV of {one.label}"
    return Line(one, one.standing, lead, meaning, alarms, remarks, gauges)


def seats_of(scene: Combat) -> tuple[Combat, list[Seat[Fighter]]]:
    """In the order of the turns to come."""
    scene = count_as_seen(scene)
    actor = acting(scene) if scene.clock.fighting else None
    everyone = as_listed(scene.combatants)
    waiting = sorted(everyone, key=lambda one: (-(one.next_iv or 0), not one.standing))
    return scene, [
        Seat(one, _state(one), _numbers(one), one.standing, one is actor) for one in waiting
    ]


def _state(one: Fighter) -> str:
    states = {
        str(one.condition): not one.standing,
        "hurt": one.standing and one.ph < one.full("ph"),
        "bleeding": one.bleeds,
        "surprised": one.surprised,
        "holding": one.held,
        "evading": one.evading,
    }
    return ", ".join(state for state, holds in states.items() if holds)


def _numbers(one: Fighter) -> str:
    health = f"PH {number(one.ph)} of {number(one.full('ph'))}"
    return f"{health} · MH {number(one.mh)} · PR {number(one.pr)}"
