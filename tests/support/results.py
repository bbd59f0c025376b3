"""A result of every public kind, made from any type of integer and with any name."""

import aeious
from aeious import altreal, odds
from aeious.fights import Dice, Fight, combat, forecast, period, read_roster


def results(n=int, name="Ana"):
    rules = aeious.AS_WRITTEN.changed(
        {"title": name, "aeious.divisors.omega": n(20), "altreal.chart.key": n(90)}
    )
    check = aeious.check(n(120), "omega", n(100), n(100), rules=rules)
    blow = aeious.exchange(n(120), n(50), n(60), n(20), attack_luck=n(1), dodge_luck=n(2))
    spread = aeious.skill_spread(n(120), specialised=True, forte=True)
    attack = altreal.Attack(n(120), n(100), n(100), aid_sc=n(50), penalty=n(5))
    defence = altreal.Defence(n(40), n(5), n(120), n(30), n(20), n(3))
    rolls = {key: n(90) for key in ("evasion", "aid", "FD", "FP", "FS")} | {"attack": n(5)}
    monitors = altreal.Monitors(n(20), n(20), n(5))
    fighter = odds.Fighter(n(120), {n(0): n(100), n(100): n(100)})
    action = aeious.Action(name, "Full")

    melee = Fight(period.GAME, rules=rules)
    melee.play(period.add, [period.Character(name=name, slots=n(9), offence=n(90), chions=900)])
    melee.play(period.add, [period.Character(name=name, slots=n(2), luck=300)])
    melee.play(period.attack, n(1), n(2), Dice({"attack": n(12), "dodge": n(80)}), dodge_luck=n(2))
    melee.play(period.activate, n(1), name, "ia", n(100), "Full", Dice({"power": n(3)}))
    melee.play(period.override, n(2), dodge=n(70))
    melee.play(period.change_form, n(1), n(8))
    melee.play(period.set_clock, period=n(3))
    brawl = Fight(combat.GAME)
    brawl.play(combat.add, [combat.Fighter(name=name, iv=n(47)) for _ in range(40)])
    brawl.play(combat.hurt, n(2), Dice(), ph=n(3), pain=n(100), bleeding=n(2))
    brawl.play(combat.hurt, n(2), Dice(), instant_death=True)
    brawl.play(combat.first_aid, n(2), n(127), stop_bleeding=True)
    rivals = [combat.Fighter(name=name, side=side, iv=n(20), weapon=n(90)) for side in (name, "B")]
    return [
        forecast(rivals, fights=n(20), seed=n(1), rules=rules),
        *(rules, rules.aeious, rules.altreal, rules.altreal.chart, check, check.working[0]),
        *(blow, spread, spread.fortes[0], aeious.notes.LUCK, aeious.clash("ia", "sequra")),
        *(aeious.activation(n(120), "omega", racial=True), aeious.turn_off_omega(n(120))),
        *(action, aeious.review_turn([action, action], n(4), n(1))),
        *(altreal.success_chart(n(120), n(100)), altreal.free_dodge(n(120)), attack, defence),
        altreal.resolve_attack(attack, defence, rolls),
        altreal.resolve_attack(attack, defence, {}),
        *(monitors, altreal.wound(monitors, n(100), n(100), n(100))),
        *(odds.damage(attack, defence, armor_as_called=n(1)), odds.grade_matchup(n(9), n(120))),
        *(odds.successes(n(120), check.chance), odds.hits_in_period(blow, n(120), n(3))),
        *(odds.Distribution({n(100): n(100), n(120): n(100)}), fighter),
        odds.Duel(fighter, fighter),
        odds.called_shots(attack, defence, area_armor=n(1), spot_armor=n(0))["spot"],
        *(melee, melee.scene, melee.scene[1], melee.log(n(2), n(1))[0], period.GAME),
        *(period.end_turn(melee.scene, n(1)), brawl, brawl.scene[2], Dice()),
        read_roster(f'Name,IV\n"{" ".join(name.split())}",47', combat.GAME),
    ]
