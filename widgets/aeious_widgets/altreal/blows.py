"""The AltReal odds lab's questions about damage. All of them rest on the starter tables."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import ipywidgets as widgets

from aeious import AS_WRITTEN, Label, RulesError, Ruleset, odds
from aeious.altreal import Attack, Call, Defence
from aeious.core.working import decimal, percent
from aeious.fights import combat
from aeious.fights.engine.abilities import weapon_dice
from aeious.fights.engine.conditions import round_effects
from aeious.outcomes import carrying
from aeious.settings.effect_reading import read_effects
from aeious.settings.effects import spelt
from aeious_widgets.altreal.attack_inputs import AttackInputs, DefenceInputs, signed_box
from aeious_widgets.altreal.chart import sc_slider
from aeious_widgets.altreal.gear import (
    armed_with,
    armor_effects,
    gear_hint,
    guarded_with,
    or_named,
    value_in,
)
from aeious_widgets.kit.html_pieces import badge, bar, headline, table
from aeious_widgets.kit.inputs import digits_box, fold, number_box, number_in, open_slider, row
from aeious_widgets.kit.line_plots import Axis, Plot, line_legend
from aeious_widgets.kit.notices import not_counted, noticed
from aeious_widgets.kit.panel import ToolPanel, View
from aeious_widgets.kit.python_lines import part, recorded
from aeious_widgets.live.markup import Content, join
from aeious_widgets.live.state import State
from aeious_widgets.tools.bench.labs import lab
from aeious_widgets.tools.bench.library_menus import (
    Filling,
    LibraryMenu,
    LibraryPanel,
    chosen_character,
)
from aeious_widgets.tools.bench.odds_labs import PERCENT, average, distribution_table

_STARTER = badge(Label.HOUSE_RULE)
_CALLS = {Call.NONE: "No call", Call.AREA: "An area", Call.SPOT: "A spot"}
_ROWS_OF_A_DUEL = 8
_MOST_WORK = 6 * 10**8
"""Nothing else on the page answers while a duel is worked out."""


def _menu(name: str, description: str, filling: Callable[[Any], Filling]) -> LibraryMenu:
    return LibraryMenu(
        name,
        description,
        lambda table, record: filling(chosen_character(table, combat.GAME, record)),
    )


class _Extras:
    """What a character from the library may bring beyond plain numbers. Each can be typed too."""

    def __init__(self, rules: Ruleset, whose: str = "") -> None:
        self._rules = rules
        titles = {"dice": "weapon dice", "effects": "weapon effects"}
        self.named = {
            name: widgets.Text(
                description=f"{whose}{title}" if whose else title.capitalize(), placeholder=hint
            )
            for (name, title), hint in zip(titles.items(), ("2d8", "damage +1d6"), strict=True)
        }
        self.named["dodge_modifier"] = signed_box(f"{whose}Free Dodge modifier")

    def for_attack(self, who: combat.Fighter) -> dict[widgets.Widget, object]:
        strike = who.striking(rules=self._rules)
        effects = spelt(one.effect for one in strike.effects)
        return {self.named["dice"]: strike.dice, self.named["effects"]: effects}

    def for_defence(self, who: combat.Fighter) -> dict[widgets.Widget, object]:
        return {self.named["dodge_modifier"]: who.defending(self._rules).dodge_modifier}

    def attack(self, attack: Attack, weapon: widgets.Widget) -> Attack:
        attack, _ = armed_with(attack, weapon, self._rules)
        typed = carrying("The weapon", read_effects(self.named["effects"].value, "altreal"))
        dice = weapon_dice(self.named["dice"].value)
        if dice and attack.dice:
            raise RulesError("That weapon has dice of its own, so leave the weapon dice blank.")
        return replace(attack, dice=dice or attack.dice, effects=(*attack.effects, *typed))

    def defence(self, defence: Defence, armor: widgets.Widget) -> Defence:
        defence = replace(defence, dodge_modifier=self.named["dodge_modifier"].value)
        return guarded_with(defence, armor, self._rules)[0]


@lab
def damage_odds(sc: int = 65, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    attacker, defender = AttackInputs(sc, rules), DefenceInputs(rules)
    extras = _Extras(rules)

    def solve() -> View:
        attack = extras.attack(attacker.read(), attacker.named["weapon"])
        defence = extras.defence(defender.read(), defender.named["armor"])
        dealt = recorded(odds.damage, "dealt")(attack, defence, rules=rules)
        remark = f"It hurts {percent(dealt.chance(bool))} of the time, by up to {max(dealt):,}."
        answer = headline(f"Expect {decimal(dealt.mean())} damage", remark, _STARTER)
        return View(
            noticed(answer, not_counted(*dealt.left_out)), distribution_table(dealt, "Damage")
        )

    menus = [
        _menu(
            "attacker",
            "Attacker, from the library",
            lambda who: attacker.filling(who.striking(rules=rules)) | extras.for_attack(who),
        ),
        _menu(
            "defender",
            "Defender, from the library",
            lambda who: defender.filling(who.defending(rules)) | extras.for_defence(who),
        ),
    ]
    return LibraryPanel(
        combat.GAME,
        menus,
        solve,
        attacker.named | defender.named | extras.named,
        [attacker.named["sc"], row(*menus)],
        after=[
            fold("The attacker", attacker.named["call"], *attacker.rows()),
            fold("The defender", defender.named["agility"], *defender.rows(), opened=True),
            fold("Dice and effects", row(*extras.named.values())),
            *gear_hint(rules),
        ],
    )


@lab
def called_shot_odds(sc: int = 95, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    inputs = {
        "sc": sc_slider("Attacker's SC", sc, rules),
        "base": or_named(open_slider("Base damage", 14, 1, 60), rules.weapons),
        "armor": or_named(open_slider("Armor in general", 8, 0, 40), rules.armor),
        "area": or_named(open_slider("Armor on the area", 6, 0, 40), rules.armor),
        "spot": or_named(open_slider("Armor on the spot", 0, 0, 40), rules.armor),
    }

    def solve() -> View:
        given = {name: value_in(control) for name, control in inputs.items()}
        shots = recorded(odds.called_shots, "shots")(
            armed_with(Attack(given["sc"], given["base"]), inputs["base"], rules)[0],
            Defence(armor=given["armor"]),
            area_armor=given["area"],
            spot_armor=given["spot"],
            rules=rules,
        )
        means = {call: shot.damage.mean() for call, shot in shots.items()}
        best = max(means, key=means.__getitem__)
        remark = (
            f"Expect {decimal(means[best])} damage, against {decimal(means[Call.NONE])} uncalled."
        )
        answer = headline(f"Calling the {best} pays", remark, _STARTER)
        if best is Call.NONE:
            answer = headline(
                "No call pays", f"Expect {decimal(means[best])} damage uncalled.", _STARTER
            )
        left_out = (
            *shots[Call.NONE].damage.left_out,
            *armor_effects(inputs["armor"], inputs["area"], inputs["spot"]),
        )
        answer = noticed(answer, not_counted(*left_out))
        rows: list[list[Content]] = [
            [
                _CALLS[call],
                bar(float(means[call] / (means[best] or 1))),
                decimal(means[call]),
                percent(shot.hits),
                "–" if call is Call.NONE else percent(shot.as_called),
            ]
            for call, shot in shots.items()
        ]
        head = ["Call", "Picture", "Damage", "Hits", "As called"]
        return View(
            answer, table("Each call", head, rows, marked=list(Call).index(best), cls="bars tight")
        )

    return ToolPanel(solve, inputs, after=gear_hint(rules))


class _Duellist:
    def __init__(self, name: str, sc: int, health: int, rules: Ruleset) -> None:
        self.named = {
            "sc": sc_slider(f"{name}: SC", sc, rules),
            "ph": open_slider(f"{name}: PH", health, 1, 200),
            "base": or_named(number_box(f"{name}: base damage", 14), rules.weapons),
            "armor": or_named(number_box(f"{name}: armor", 2), rules.armor),
            "agility": digits_box(f"{name}: AGL", hint="no dodge"),
        }
        self.sc, health_input, *boxes = self.named.values()
        self._rules, self._extras = rules, _Extras(rules, f"{name}: ")
        self.name, self.details = (
            name,
            [health_input, row(*boxes), row(*self._extras.named.values())],
        )
        self.named |= self._extras.named
        self._uncounted = State(f"{name.lower()}-uncounted", in_link=False)
        self.details.append(self._uncounted)
        self.menu = _menu(f"{name.lower()}-record", f"{name}, from the library", self._filling)

    def _filling(self, who: combat.Fighter) -> Filling:
        strike, guard = who.striking(rules=self._rules), who.defending(self._rules)
        stats = {
            "sc": strike.sc,
            "ph": who.ph,
            "base": max(0, strike.base_damage),
            "armor": guard.armor,
            "agility": guard.agility,
        }
        rest = self._extras.for_attack(who) | self._extras.for_defence(who)
        rest |= {self._uncounted: "; ".join(round_effects(who, self._rules))}
        return {self.named[name]: value for name, value in stats.items()} | rest

    def uncounted(self) -> list[str]:
        """Of whoever the boxes were filled from, and of their armor."""
        return [self._uncounted.value, *armor_effects(self.named["armor"])]

    def attack(self) -> Attack:
        base = self.named["base"]
        return self._extras.attack(Attack(self.sc.value, value_in(base)), base)

    def defence(self) -> Defence:
        return Defence(
            agility=number_in(self.named["agility"]),
            armor=value_in(self.named["armor"]),
            dodge_modifier=self.named["dodge_modifier"].value,
        )

    def against(self, other: "_Duellist", rules: Ruleset) -> odds.Fighter:
        dealt = recorded(odds.damage, "dealt")(self.attack(), other.defence(), rules=rules)
        return recorded(odds.Fighter, self.name.lower())(self.named["ph"].value, dealt)

    def dodge_warning(self, other: "_Duellist", rules: Ruleset) -> list[str]:
        if (defence := self.defence()).agility is None:
            return []
        dodging, still = (
            odds.damage(other.attack(), each, rules=rules).mean()
            for each in (defence, replace(defence, agility=None))
        )
        warning = (
            f"{self.name} would take less damage with no Free Dodge: "
            "its fumbles add more than its successes take off."
        )
        return [warning] if dodging > still else []


@lab
def duel_odds(sc: int = 65, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    one, two = _Duellist("First", sc, 50, rules), _Duellist("Second", 75, 50, rules)

    def solve() -> View:
        pair = one.against(two, rules), two.against(one, rules)
        fight = recorded(odds.Duel, "fight")(*pair)
        if fight.work > _MOST_WORK:
            raise RulesError(
                f"This duel could run to {fight.most_hits:,} hits, too many to work out while you "
                "wait. Lower the PH or the armor, or use the forecast."
            )
        wins = recorded(percent)(part(fight, "wins", name="wins"))
        length, course = part(fight, "rounds", name="rounds"), fight.course()
        plot = Plot(Axis("Rounds", 0, course[-1].rounds), PERCENT)
        lines = [
            plot.line([(0, 0), *((it.rounds, 100 * it.won[side]) for it in course)], side)
            for side in (0, 1)
        ]
        picture = plot.draw("Each fighter's chance to have won, by round. A table follows.", lines)
        listed = course[:: -(len(course) // _ROWS_OF_A_DUEL + 1)][::-1]
        rows: list[list[Content]] = [
            [f"{it.rounds:,}", *(percent(Fraction(chance)) for chance in (*it.won, it.undecided))]
            for it in listed
        ]
        answer = headline(
            f"First wins {wins}",
            f"It lasts {average(length, 'round')} on average.",
            _STARTER,
        )
        left_out = *pair[0].left_out, *pair[1].left_out, *one.uncounted(), *two.uncounted()
        warnings = one.dodge_warning(two, rules) + two.dodge_warning(one, rules)
        return View(
            noticed(answer, warnings + not_counted(*left_out)),
            join(picture, line_legend({0: "First has won", 1: "Second has won"})),
            tables=table("How it stands", ["After round", "First", "Second", "Undecided"], rows),
        )

    sides = {"first": one, "second": two}
    named = {f"{side}_{key}": it for side, who in sides.items() for key, it in who.named.items()}
    details = fold(
        "Health, damage, armor and dodging", *one.details, *two.details, *gear_hint(rules)
    )
    menus = [one.menu, two.menu]
    return LibraryPanel(
        combat.GAME, menus, solve, named, [one.sc, two.sc], after=[row(*menus), details]
    )
