"""The toll at Heron Bridge: one period of AEIOUS. The scene and its people are our own."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Label, Ruleset, notes
from aeious.core.working import count, number, with_capital
from aeious.fights import period
from aeious.fights.aeious.attempts import activating
from aeious.fights.aeious.characters import Character, PeriodClock
from aeious.fights.engine.abilities import KnownPower
from aeious.fights.engine.conditions import check_modifier
from aeious.fights.engine.deeds import Outcome
from aeious_widgets.aeious.game import GAME
from aeious_widgets.aeious.story_blows import (
    CALLED,
    Strokes,
    Told,
    blow,
    can_act,
    close_turn,
    wounds,
)
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.tools.story.dice import Die, table_dice
from aeious_widgets.tools.story.scripted_fight import Beat, Script, labelled
from aeious_widgets.tools.story.story import Story

_LANCE_HITS = 2
_UNSEEN = "Ana is unseen"


@calculator
def aeious_story(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return Story(GAME, _script(rules), rules)


def _creeping(told: Told) -> None:
    told.say(
        "There is fever in the village across the river, and Ana and Bor have walked for three "
        "days with the cure. They reach Heron Bridge at dusk and find a chain across it. Behind "
        "the chain stand a deserter who still calls himself a captain, and the one bandit who "
        "still agrees. The toll, says the captain, is whatever they are carrying."
    )
    told.say(
        "Bor sets down the medicine chest and starts to argue, as slowly as he can. Ana slips "
        "down the bank, to wade round behind them."
    )
    told.teach(
        "Ana and Bor each have a player, and the *GM* plays everyone else. When something might "
        "not work, the GM asks for a *check*: roll your *target* or lower. The target comes from "
        "your *level*, which says how good you are.",
        told.ruling(notes.READING_DICE, "Roll two ten-sided dice, as tens and units."),
    )
    lines = period.skill_lines(told["Ana"], told.rules)
    index = next(place for place, line in enumerate(lines) if line.skill == "STEALTH")
    target = lines[index].attempt(0, 0, told.rules).check.target
    told.play(period.use_skill, told["Ana"].id, index, told.dice)
    if told.deed.outcome is Outcome.SUCCESS:
        told.facts.add(_UNSEEN)
        ending = "Not a reed stirs, and she climbs the far bank right behind them."
    else:
        ending = "A heron bursts up from under her feet. She gets across, but both men have turned."
    told.say(
        f"Ana's level at hiding is {lines[index].level}, and her target is {target}.",
        f"She rolls {told.rolled('skill')}.",
        ending,
    )


def _first_blow(told: Told) -> None:
    told.say(
        "The captain has heard enough. He draws his sabre and tells Bor to step away from the "
        "chest. Ana comes over the rail, dripping, with her staff already swinging."
    )
    told.teach(
        "An attack is a check too.",
        told.ruling(notes.COMBAT_VALUES, "Its level is your *offence* less your foe's *defence*."),
        told.ruling(notes.LANDING, "If it succeeds, your foe may still *dodge* with a check."),
    )
    hits = "The game has no rule for wounds, so we count *Hits*: the blows that someone can take."
    told.teach(told.ruling(notes.STARTER_WOUNDS, hits))
    if is_unseen := _UNSEEN in told.facts:
        told.say(labelled("Neither man has seen her, so the GM allows no dodge.", Label.HOUSE_RULE))
    strokes = Strokes(
        "Her wet hands slip, and the staff rings on the chain.",
        "{victim} ducks, and loses nothing but his hat.",
        "The staff cracks across {victim}'s shoulders.",
    )
    blow(told, "Ana", told.choose(), strokes, defended=not is_unseen)


def _riposte(told: Told) -> None:
    ana, settings = told["Ana"], told.rules.aeious
    foe = _assailant(told)
    if foe:
        told.say(
            f"{with_capital(CALLED[foe])} forgets about the chest, and backs Ana against the rail."
        )
    told.teach(
        told.setting(
            "aeious.period_seconds",
            f"A fight runs in *periods* of about {count(settings.period_seconds, 'second')}.",
        ),
        f"In each, Ana has {ana.slots_now} *Action Slots*. A skill, an attack and a dodge each "
        f"spend one, and she has {ana.slots_left} left.",
    )
    if not foe:
        return
    told.teach(
        f"She also has {count(ana.luck or 0, 'point')} of *Luck*.",
        told.ruling(notes.LUCK),
    )
    choice = told.choose() if ana.slots_left else "dodge"
    luck = (ana.luck or 0) if choice == "luck" else 0
    if choice == "stand":
        told.say("She saves her slot, and hopes that he is as tired as he looks.")
    elif luck:
        told.say("She stakes all her Luck on getting out of the way.")
    strokes = Strokes(
        "His {weapon} bites into the rail, a hand's width from her hip.",
        "Her heel finds the one dry plank on the bridge, and the {weapon} whistles past her ear.",
        "The {weapon} catches her under the ribs.",
    )
    blow(told, foe, "Ana", strokes, defended=choice != "stand", luck=luck)


def _power(told: Told) -> None:
    if not (_has_a_foe(told) and can_act(told, "Ana")):
        return
    close_turn(told, "Ana")
    gale, lance = told["Ana"].known_powers
    told.say("The village cannot wait all night, and Ana has more than a staff to fight with.")
    told.teach(
        "A *power* takes a check, and costs *Chions*, her store of energy. Sun lance is an "
        "*Omega*, the mightiest kind, and spends a slot. Gale step is a *Sequra* that only moves "
        "her, but it is a *Reflex action*, which spends none."
    )
    if told.choose() == "lance":
        if _calls_on(told, lance):
            _lance_strikes(told)
    elif not told["Ana"].reflexes_left(told.rules):
        told.say("She feels for the wind, but this table's rules leave her no Reflex action.")
    elif _calls_on(told, gale):
        told.say("A gust lifts her off the planks and sets her down beside Bor and the chest.")
    close_turn(told, "Ana")


def _calls_on(told: Told, power: KnownPower) -> bool:
    """Whether the power works."""
    ana = told["Ana"]
    attempt = activating(power, check_modifier(ana, told.rules), 0, told.rules)
    if attempt.chions > (ana.chions or 0):
        told.say(
            f"{power.name} costs {count(attempt.chions, 'Chion')} at this table, and she has only "
            f"{number(ana.chions or 0)}. She thinks better of it."
        )
        return False
    told.play(period.use_power, ana.id, ana.known_powers.index(power), told.dice)
    works = told.deed.outcome is Outcome.SUCCESS
    told.say(
        f"She knows {power.name} at level {power.level}, and needs {attempt.check.target} or "
        f"lower. She rolls {told.rolled('power')}, and has {number(told['Ana'].chions or 0)} of "
        f"her {number(ana.chions or 0)} Chions left.",
        "" if works else "The air tightens around her hand, and lets go. Nothing comes.",
    )
    return works


def _lance_strikes(told: Told) -> None:
    foe = _foes(told)[0]
    told.play(period.hurt, told[foe].id, _LANCE_HITS)
    ruled = f"The GM rules that the lance deals {count(_LANCE_HITS, 'Hit')}."
    told.say(
        f"For one heartbeat it is noon on the bridge, and {CALLED[foe]}'s coat is smoking.",
        labelled(ruled, Label.HOUSE_RULE),
        wounds(told[foe]),
    )


def _bor_joins(told: Told) -> None:
    if not (_has_a_foe(told) and can_act(told, "Bor")):
        return
    told.say(
        "Bor is a smith, and a patient man, but he carried that chest the whole way. He unhooks "
        "the hammer from his belt and steps over the chain."
    )
    told.teach(
        told.ruling(notes.WHO_ACTS, "The GM decides who acts next."),
        "Since a dodge spends a slot, even a blow that is dodged wears a foe down.",
    )
    foes = _foes(told)
    strokes = Strokes(
        "The hammer goes through a plank, and Bor has to tug it free.",
        "{victim} throws himself flat, and the hammer takes the top off a post.",
        "The hammer meets {victim} with a sound that carries to the village.",
    )
    blow(told, "Bor", told.choose() if len(foes) > 1 else foes[0], strokes)


def _last_slots(told: Told) -> None:
    if not (_has_a_foe(told) and can_act(told, "Ana")):
        return
    foe, ana = _foes(told)[0], told["Ana"]
    told.say(f"Ana's arms are trembling, but for a moment {CALLED[foe]} has dropped his guard.")
    told.teach(
        f"She has {count(ana.slots_left, 'slot')} left. With none, she can neither attack nor "
        "dodge until the next period."
    )
    if told.choose() == "wait":
        told.say("It looks too much like an invitation. She gives a step, and keeps her staff up.")
        return
    strokes = Strokes(
        "She lunges, and comes up short.",
        "It was a feint. He sways aside, and he is smiling.",
        "She drives the end of her staff into {victim}'s belt.",
    )
    blow(told, "Ana", foe, strokes)


def _reckoning(told: Told) -> None:
    if not (foe := _assailant(told)):
        return
    told.say(
        f"{with_capital(CALLED[foe])} has been counting her breaths, and now he comes at Ana.",
        "She is ready for him." if told["Ana"].slots_left else "She can barely lift her staff.",
    )
    strokes = Strokes(
        "He is in too much of a hurry, and trips on his own chain.",
        "She steps inside the swing, and his {weapon} finds only river mist.",
        "His {weapon} comes down, and she feels it to her heels.",
    )
    blow(told, foe, "Ana", strokes)


def _new_period(told: Told) -> None:
    told.teach(
        "The period ends, and a new one gives everyone their slots back. The game does not say "
        "when Luck and Chions return, so that is up to the GM."
    )
    told.play(period.next_period, told.dice)
    foes = [CALLED[name] for name in _foes(told)]
    if not (told["Ana"].standing or told["Bor"].standing):
        ending = "Ana and Bor are both down, and the chest is a long way from anyone who needs it."
    elif not foes:
        ending = "The chain splashes into the river. The cure will be there before dark."
    else:
        still = "still stands" if len(foes) == 1 else "still stand"
        ending = f"But {' and '.join(foes)} {still} between that window and the cure."
    told.say("Across the river, somebody lights a lamp in a sickroom window.", ending)
    told.say("What happens next is up to you.")
    told.say("The *tracker* can take up the fight from here.", cls="no-print")


def _foes(told: Told) -> list[str]:
    """Those still standing, with their leader first."""
    return [name for name in ("Captain", "Bandit") if told[name].standing]


def _has_a_foe(told: Told) -> bool:
    if not _foes(told):
        told.say("Neither man gets up. There is nobody left to fight.")
    return bool(_foes(told))


def _assailant(told: Told) -> str | None:
    """Whoever goes for Ana. If nobody does, the story says why."""
    if not _has_a_foe(told):
        return None
    foe = _foes(told)[0]
    if not told["Ana"].standing:
        told.say(f"Ana is down, and {CALLED[foe]} has eyes only for the chest.")
        return None
    return foe if can_act(told, foe) else None


def _script(rules: Ruleset) -> Script[Character, PeriodClock]:
    def dice(attack: int, dodge: int) -> dict[str, Die]:
        rolls = {"attack": Die("Attack roll", attack), "dodge": Die("Dodge roll", dodge)}
        return rolls | table_dice(rules, GAME.name)

    foes = {"Bandit": "The bandit", "Captain": "The captain"}
    combat, periods = ("combat", "combat checks"), ("periods", "periods and actions")
    beats: list[Beat[Character, PeriodClock]] = [
        Beat("Through the reeds", ("check", "checks"), _creeping, {"skill": Die("Ana's roll", 58)}),
        Beat("The first blow", combat, _first_blow, dice(54, 71), "Whom does Ana strike?", foes),
        Beat(
            "A little Luck",
            ("check", "checks and Luck"),
            _riposte,
            dice(41, 66),
            "What does Ana do about the blow?",
            {"luck": "Dodge with Luck", "dodge": "Dodge", "stand": "Take it"},
        ),
        Beat(
            "Sun or wind",
            ("powers", "powers"),
            _power,
            {"power": Die("Power roll", 27)},
            "Which power does she try?",
            {"lance": "Sun lance", "gale": "Gale step"},
        ),
        Beat("Bor loses patience", periods, _bor_joins, dice(18, 83), "Whom does he strike?", foes),
        Beat(
            "An opening",
            periods,
            _last_slots,
            dice(62, 12),
            "What does Ana do with her next slot?",
            {"attack": "Attack", "wait": "Save it"},
        ),
        Beat("The reckoning", combat, _reckoning, dice(35, 48)),
        Beat("A lamp in the window", periods, _new_period),
    ]
    footnote = labelled("Hits are not part of the game.", Label.HOUSE_RULE)
    return Script(("Ana", "Bor", *foes), beats, _state, footnote)


def _state(one: Character) -> str:
    if not one.standing:
        return "out of the fight"
    return f"{count(one.slots_left, 'slot')}, {one.hits_left} of {one.hits} Hits"
