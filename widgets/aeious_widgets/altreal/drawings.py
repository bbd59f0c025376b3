"""The ten steps, the flow of damage and the IV ladder. Each is a list or a table underneath."""

from collections.abc import Mapping

from markupsafe import Markup

from aeious import Ruleset
from aeious.altreal import Attack, Defence, Resolution
from aeious.altreal.blow import declared, rolled
from aeious.altreal.flow import damage_flow
from aeious.altreal.loop import rungs, turn_order
from aeious.altreal.telling import Stage
from aeious.core.working import number
from aeious_widgets.kit.html_pieces import table, working
from aeious_widgets.live.markup import Content, join, tag


def ten_steps() -> Markup:
    return tag("ol", [tag("li", stage.value) for stage in Stage], cls="stages outline")


def steps_taken(result: Resolution, flow: Markup) -> Markup:
    """The ten steps of one action, with the flow of its damage at the step that works it out."""
    reached = dict(result.stages)

    def item(stage: Stage) -> Markup:
        if stage in result.idle:
            return tag("li", stage.value, " (skipped)", cls="unreached")
        if stage not in reached:
            return tag("li", stage.value, " (not reached)", cls="unreached")
        picture = flow if stage is Stage.DAMAGE else None
        return tag("li", tag("strong", stage.value), working(reached[stage]), picture)

    return tag("ol", [item(stage) for stage in Stage], cls="stages")


def flow_picture(
    attack: Attack, defence: Defence, rolls: Mapping[str, int], rules: Ruleset
) -> Markup:
    """A stream that widens or narrows from each row's damage to the next."""
    gates = damage_flow(rolled(declared(attack, defence, rules), rolls, rules))
    if not gates:
        return join()
    most = max(1, *(gate.damage for gate in gates))
    widths = [max(0, gate.damage) / most for gate in gates]
    rows: list[list[Content]] = [
        [
            join(gate.name, " ", tag("small", gate.effect)),
            tag("span", cls="stream", style=f"--from:{before:.0%};--to:{after:.0%}"),
            number(gate.damage),
        ]
        for gate, before, after in zip(gates, [widths[0], *widths], widths, strict=False)
    ]
    return table("The damage, step by step", ["Step", "Picture", "Damage"], rows, cls="flow")


def ladder_picture(ivs: Mapping[str, int], rules: Ruleset) -> Markup:
    """A rail for each character, and a rung for each IV on which somebody acts."""
    rows: list[list[Content]] = [
        [iv, *(tag("span", "acts", cls="turn") if name in acting else "" for name in ivs)]
        for iv, acting in rungs(turn_order(ivs, rules=rules)).items()
    ]
    return table("The instant, from the top", ["IV", *ivs], rows, cls="rails") if rows else join()
