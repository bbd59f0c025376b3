"""The vocabulary of effects: its spelling, its words and what it refuses."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from aeious import RulesError
from aeious.core.dice import Amount, read_amount
from aeious.core.stats import stats_of
from aeious.fights import combat, period
from aeious.settings.effect_reading import read_effects, words_and_effects
from aeious.settings.effects import STATS, Does, Duration, Effect, Unit


@pytest.mark.parametrize(
    ("game", "typed", "spelling", "words"),
    [
        ("altreal", "{DAMAGE × 2}", "{damage x2}", "damage ×2"),
        ("altreal", "{damagex1/2}", "{damage x0.5}", "damage ×0.5"),
        ("altreal", "{ damage + D6 }", "{damage +1d6}", "damage +1d6"),
        ("altreal", "{damage −1d4+1}", "{damage -1d4+1}", "damage −1d4+1"),
        ("altreal", "{bleed2}", "{bleed 2}", "bleeds 2"),
        ("altreal", "Bleed d6", "{bleed 1d6}", "bleeds 1d6"),
        ("altreal", "{pain: 1d4}", "{pain 1d4}", "1d4 pain"),
        ("altreal", "{lose 3 PH}", "{drain 3 ph}", "loses 3 PH"),
        ("altreal", "{lose 2 turn}", "{lose 2 turns}", "loses 2 turns"),
        ("altreal", "{attack-10for2turns}", "{sc -10 for 2 turns}", "SC −10 for 2 turns"),
        ("altreal", "{Armour +2 on self}", "{armor +2 on self}", "Armor +2 on the attacker"),
        ("aeious", "{drain 1,200 Chions}", "{drain 1200 chions}", "loses 1200 Chions"),
        ("aeious", "{drain 1 hit}", "{drain 1 hits}", "loses 1 Hit"),
        ("aeious", "{A# -1 Until Removed}", "{a# -1 until removed}", "A# −1 until removed"),
        ("aeious", "{checks –5 for 1 period}", "{checks -5 for 1 period}", None),
        ("aeious", "{condition Out for blood}", "{condition Out for blood}", "Out for blood"),
        ("aeious", "{CONDITION Dazed FOR 1 TURNS}", "{condition Dazed for 1 turn}", None),
    ],
)
def test_an_effect_has_one_spelling_which_reads_back(game, typed, spelling, words):
    [effect] = read_effects(typed, game)
    assert str(effect) == spelling
    assert read_effects(spelling, game) == (effect,)
    assert words in (None, effect.in_words())


def test_an_effect_is_plain_data():
    assert read_effects("damage x1.5, evade -10 for 2 instants", "altreal") == (
        Effect(Does.MULTIPLY, factor=Fraction(3, 2)),
        Effect(Does.STAT, Amount(-10), "evasion_sc", duration=Duration(Unit.INSTANT, 2)),
    )


@pytest.mark.parametrize(
    ("game", "typed", "message"),
    [
        ("altreal", "{damge x2}", "{damge x2}: There is no effect 'damge'. Did you mean damage?"),
        ("altreal", "{bled 2}", "no effect 'bled'. Did you mean bleed?"),
        ("altreal", "{conditon Dazed}", "Did you mean condition?"),
        ("altreal", "{sc -5 for 2 truns}", "Did you mean turn?"),
        ("altreal", "{sc -5 until remove}", "Did you mean until removed?"),
        ("altreal", "{sc -5 for 1d4 turns}", "is no duration"),
        ("altreal", "{sc -5 for 0 turns}", "from 1 to 100"),
        ("altreal", "{sc -5 for 1 period}", "AltReal has no periods"),
        ("altreal", "{sc}", "must be a whole number"),
        ("altreal", "{sc 5}", "needs a sign"),
        ("altreal", "{sc -1d6}", "takes a whole number"),
        ("altreal", "{ph -5}", "{drain 2 ph}"),
        ("altreal", "{dodge -5}", "dodge belongs to AEIOUS"),
        ("altreal", "{drain 5 chions}", "AltReal has ph, mh, pr"),
        ("altreal", "{bleed 2 for 3 turns}", "put it in a condition"),
        ("altreal", "{bleed -2}", "above 0"),
        ("altreal", "{bleed 1 2}", "two numbers"),
        ("altreal", "{damage x11}", "0 to 10"),
        ("altreal", "{damage +21d6}", "from 1 to 20"),
        ("altreal", "{damage +2 on self}", "cannot be on self"),
        ("altreal", "{bleed 1}" * 13, "the most is 12"),
        ("altreal", "{bleed 1", "has no partner"),
        ("altreal", "{bleed 1} and more", "outside the braces"),
        ("altreal", "{}", "starts with what it changes"),
        ("aeious", "{pain 2}", "AEIOUS has no pain"),
        ("aeious", "{lose 1 turn}", "loses slots, not turns"),
        ("aeious", "{drain 2 chons}", "Did you mean chions?"),
    ],
)
def test_a_slip_is_refused_with_its_reason(game, typed, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        read_effects(typed, game)


@pytest.mark.parametrize("game", STATS)
def test_any_jumble_is_refused_or_reads_back(game):
    pieces = (
        "damage bleed pain drain lose checks condition sc dodge ph hits turn slots for until "
        "removed on self x + - 1 20 0 d d6 % . , / : ² ٣"
    )
    random, read = Random(0), 0
    for _ in range(4000):
        typed = random.choice(["", " "]).join(
            random.choices(pieces.split(), k=random.randint(1, 5))
        )
        try:
            effects = read_effects(f"{{{typed}}}", game)
        except RulesError:
            continue
        read += 1
        assert read_effects(str(effects[0]), game) == effects
    assert read > 40


@pytest.mark.parametrize("game", [period.GAME, combat.GAME], ids=lambda game: game.name)
def test_a_stat_goes_by_its_roster_title_and_aliases(game):
    stats = stats_of(game.combatant)
    for name, titles in STATS[game.name].items():
        # As an effect, "damage" is the blow's and not the weapon's.
        assert titles == (stats[name].title, *(it for it in stats[name].aliases if it != "damage"))
        for title in titles:
            assert read_effects(f"{title} +1", game.name)[0].name == name


def test_a_rows_words_are_kept_apart_from_its_effects():
    words, effects = words_and_effects("A cut {bleed 2}, {{p. 4}}", "altreal")
    assert (words, effects) == ("A cut, {p. 4}", (Effect(Does.BLEED, Amount(2)),))


@pytest.mark.parametrize(("typed", "sign", "plus"), [("3d4+1", 1, 1), ("-3D4 - 2", -1, -2)])
def test_dice_give_the_totals_of_every_throw(typed, sign, plus):
    amount, random = read_amount(typed), Random(0)
    totals = Counter(sign * sum(throw) + plus for throw in product(range(1, 5), repeat=3))
    assert amount.ways() == totals
    assert (amount.lowest, amount.highest) == (min(totals), max(totals))
    assert amount.mean == Fraction(sum(totals.elements()), 64)
    assert {amount.roll(random) for _ in range(1000)} == totals.keys()
