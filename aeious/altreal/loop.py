"""AltReal's combat loop: who acts, on which IVs, in one instant."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from aeious.core.errors import whole
from aeious.core.working import Label, Step, count
from aeious.settings import altreal_notes as notes
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

Who = TypeVar("Who")


def turn_ivs(iv: int, *, rules: Ruleset = AS_WRITTEN) -> range:
    """The IVs on which someone with this starting IV acts, highest first."""
    loop = rules.altreal
    start = min(whole(iv, "An IV", 0), loop.highest_iv)
    acts = start >= loop.lowest_iv or loop.everyone_acts
    return turns_from(start, rules) if acts else range(0)


def turns_from(iv: int, rules: Ruleset) -> range:
    """A turn on this IV, then one after each drop until the IV is too low."""
    loop = rules.altreal
    return range(iv, min(iv, loop.lowest_iv) - 1, -loop.iv_drop)


def by_starting_iv(ivs: Iterable[tuple[Who, int]]) -> list[tuple[Who, int]]:
    """The order in which a fight lists everyone, and so resolves a tie. Equals stay as given."""
    return sorted(ivs, key=lambda one: -one[1])


def ladder(ivs: Iterable[tuple[Who, int]], rules: Ruleset) -> list[tuple[int, Who]]:
    return in_order((turn, who) for who, iv in ivs for turn in turn_ivs(iv, rules=rules))


def in_order(turns: Iterable[tuple[int, Who]]) -> list[tuple[int, Who]]:
    """The highest IV first. Ties stay in the order listed."""
    return sorted(turns, key=lambda turn: -turn[0])


def rungs(turns: Iterable[tuple[int, Who]]) -> dict[int, list[Who]]:
    """Who acts on each IV, from the top. Those on one rung act at once."""
    sharing: dict[int, list[Who]] = {}
    for iv, who in in_order(turns):
        sharing.setdefault(iv, []).append(who)
    return sharing


def turn_order(ivs: Mapping[str, int], *, rules: Ruleset = AS_WRITTEN) -> list[tuple[int, str]]:
    """Every turn of one instant, as (IV, name)."""
    return ladder(by_starting_iv(ivs.items()), rules)


def iv_caution(name: str, iv: int, rules: Ruleset) -> Step | None:
    """What to tell the GM about a starting IV outside the usual range."""
    loop = rules.altreal
    if iv > loop.highest_iv:
        text = f"{name}: IV {iv} counts as {loop.highest_iv}."
        return rules.step(text, "altreal.highest_iv", note=notes.HIGHEST_IV)
    if iv < loop.lowest_iv:
        fate = "acts once all the same" if loop.everyone_acts else "never acts"
        text = f"{name}: IV {iv} is under {loop.lowest_iv}, and {fate}."
        return rules.step(text, "altreal.lowest_iv", note=notes.LOWEST_IV)
    return None


def tie_ruling(turns: Iterable[tuple[int, Who]], rules: Ruleset) -> Step | None:
    """What to tell the GM if any of these turns fall on one IV."""
    if all(len(sharing) == 1 for sharing in rungs(turns).values()):
        return None
    text = "Those who share an IV act at once, and the highest starting IV is resolved first."
    return rules.step(text, note=notes.TIES)


def loop_working(iv: int, rules: Ruleset) -> Step:
    loop, turns = rules.altreal, turn_ivs(iv, rules=rules)
    text = (
        f"IV drops by {loop.iv_drop} after each turn, and turns stop below {loop.lowest_iv}: "
        f"{count(len(turns), 'turn')}."
    )
    if "altreal" in rules.tuned_games and turns != turn_ivs(iv):
        return Step(text, Label.HOUSE_RULE)
    return rules.step(text, "altreal.iv_drop", "altreal.lowest_iv", note=notes.LOWEST_IV)
