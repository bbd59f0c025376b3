"""How a blow's damage stands after each thing that changes it."""

from dataclasses import dataclass, replace

from aeious.altreal.blow import Blow
from aeious.core.working import signed, with_capital


@dataclass(frozen=True)
class Gate:
    """Something that the damage passes through, what it does, and the damage that comes out."""

    name: str
    effect: str
    damage: int


def damage_flow(blow: Blow) -> list[Gate]:
    """The blow with its parts put back one at a time. There is none until a hit is settled."""
    if blow.grade is None or blow.waiting_for:
        return []
    attack, defence = blow.attack, blow.defence
    so_far = replace(
        blow,
        attack=replace(attack, health_modifier=0, critical_extra=0),
        defence=replace(defence, armor=0),
        responses=(),
    )
    gates = [
        Gate("Base damage", "", attack.base_damage),
        Gate(f"Grade {blow.grade}", f"{so_far.percent}%", so_far.damage),
    ]
    for throw in blow.responses:
        so_far = replace(so_far, responses=(*so_far.responses, throw))
        result = throw.grade or ("fumbled" if throw.fumbled else "failed")
        name = f"{with_capital(throw.name)}, {result}"
        gates.append(Gate(name, f"{so_far.percent}%", so_far.damage))
    if attack.health_modifier:
        so_far = replace(so_far, attack=replace(attack, critical_extra=0))
        gates.append(Gate("Health", f"{so_far.percent}%", so_far.damage))
    if blow.critical and attack.critical_extra:
        so_far = replace(so_far, attack=attack)
        gates.append(Gate("Critical", signed(attack.critical_extra), so_far.damage))
    if defence.armor:
        gates.append(Gate("Armor", signed(-defence.armor), blow.damage))
    return gates
