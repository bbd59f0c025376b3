"""The toll at Heron Bridge: one period of AEIOUS. The scene and its people are our own."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Label, Ruleset
from aeious.core.working import count
from aeious.fights import period
from aeious.fights.aeious.characters import Character, PeriodClock
from aeious_widgets.aeious.game import GAME
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.live.markup import Content
from aeious_widgets.tools.story.scripted_fight import Beat, Die, Script, Telling
from aeious_widgets.tools.story.story import Story

Told = Telling[Character, PeriodClock]
_FOES = {"Bandit": "The bandit", "Captain": "The captain"}
_LUCK_SPENT, _LANCE_HITS = 10, 2
_UNSEEN = "Ana is unseen"


@calculator
def aeious_story(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return Story(GAME, _SCRIPT, rules)


def _creeping(told: Told) -> None:
    ana, rules = told["Ana"], told.scene.rules
    lines = period.skill_lines(ana, rules)
    index = next(place for place, line in enumerate(lines) if line.skill == "STEALTH")
    check = lines[index].attempt(0, 0, rules).check
    told.say(
        "Dusk at Heron Bridge. A captain and his bandit have strung a chain across it, and the "
        "toll is whatever you are carrying. Bor walks up to argue. Ana slips into the reeds."
    )
    told.say(
        "The *GM*, who runs the game, asks her for a *check*: two ten-sided dice, read as tens "
        f"and units. Her *level* at hiding, or how good she is, is {lines[index].level}. That "
        f"gives a *target* of {check.target}, and she must roll that or lower."
    )
    told.play(period.use_skill, ana.id, index, told.dice)
    if check.succeeds(told.dice.used["skill"]):
        told.facts.add(_UNSEEN)
        told.say("Not a reed stirs. She comes up the far bank, right behind them.")
    else:
        told.say("A heron bursts up from under her feet. She is across, but both men have turned.")


def _first_blow(told: Told) -> None:
    told.say(
        "“No,” says Bor, and the captain draws. Ana moves first. An attack is a check too: its "
        f"level is her *offence*, {told['Ana'].offence}, less her foe's *defence*.",
        Label.RULING,
        " If it succeeds, he may *dodge* with a check of his own.",
    )
    told.say(
        "The game gives no rule for wounds, so we count *Hits*: the blows that someone can take.",
        Label.HOUSE_RULE,
    )
    if is_unseen := _UNSEEN in told.facts:
        told.say("Nobody has seen her, so the GM allows no dodge this time.", Label.HOUSE_RULE)
    _blow(told, "Ana", told.choose(), "Her staff", defended=not is_unseen)


def _riposte(told: Told) -> None:
    luck = told["Ana"].luck
    told.say(
        "The GM decides who acts next.",
        Label.RULING,
        f" The captain wheels and cuts at Ana. She has {luck} points of *Luck*, and each one that "
        "she spends raises her target by one.",
        Label.RULING,
    )
    choice = told.choose()
    spent = _LUCK_SPENT if choice == "luck" else 0
    _blow(told, "Captain", "Ana", "His sabre", defended=choice != "stand", dodge_luck=spent)


def _power(told: Told) -> None:
    ana = told["Ana"]
    gale, lance = ana.known_powers
    told.say(
        "Ana reaches for a *power*. It takes a check, and costs *Chions*, her store of energy. "
        f"Gale step is a *Sequra* of level {gale.level}. Sun lance is an *Omega*, a mightier "
        f"kind, of level {lance.level}. Each kind turns levels into a target at its own rate."
    )
    power = lance if told.choose() == "lance" else gale
    if not told.play(period.use_power, ana.id, ana.known_powers.index(power), told.dice):
        return
    if any(done.failed and done.name == power.name for done in told["Ana"].turn):
        told.say("The air tightens around her hand, and lets go. Nothing comes.")
    elif power is gale:
        told.say("A gust sets her on the parapet, with the river at her back.")
    else:
        told.say(
            "For a heartbeat it is noon on the bridge. The GM rules that the lance takes "
            f"{count(_LANCE_HITS, 'Hit')} from the captain.",
            Label.HOUSE_RULE,
        )
        told.play(period.hurt, told["Captain"].id, _LANCE_HITS)


def _bor_joins(told: Told) -> None:
    told.say(
        "Bor steps over the chain. All this is one *period*, about a minute, in which he has "
        f"{count(told['Bor'].slots, '*Action Slot*', '*Action Slots*')}. A *Full action* spends "
        "one, and a dodge is as much a Full action as an attack. So even a blow that is dodged "
        "wears a foe down."
    )
    _blow(told, "Bor", told.choose(), "His hammer")


def _last_slots(told: Told) -> None:
    foe = _leader(told)
    told.say(
        f"Ana has {count(told['Ana'].slots_left, 'slot')} left of her {told['Ana'].slots}. With "
        f"none, she could neither attack nor defend. {_FOES[foe]} is within reach."
    )
    if told.choose() == "attack":
        _blow(told, "Ana", foe, "Her staff")
    else:
        told.say("She gives a step, and keeps her guard up.")


def _reckoning(told: Told) -> None:
    foe = _leader(told)
    guard = "She is ready for him." if told["Ana"].slots_left else "She has nothing left."
    told.say(f"{_FOES[foe]} has been counting too, and he goes for Ana. {guard}")
    _blow(told, foe, "Ana", "His sabre" if foe == "Captain" else "His club")


def _new_period(told: Told) -> None:
    standing = [words.lower() for name, words in _FOES.items() if told[name].standing]
    told.say(
        "The minute is up. A new period gives everyone their slots back, but not their Luck, "
        f"Chions or Hits. Between Ana, Bor and the road there is still {' and '.join(standing)}."
    )
    told.play(period.next_period)
    told.say("The rest is yours. The *tracker* keeps count of a fight, and can take this one up.")


def _leader(told: Told) -> str:
    return "Captain" if told["Captain"].standing else "Bandit"


def _blow(
    told: Told, who: str, whom: str, weapon: str, *, defended: bool = True, dodge_luck: int = 0
) -> None:
    before, name = told[whom], _FOES.get(whom, whom).replace("The", "the")
    options = {"defended": defended, "dodge_luck": dodge_luck}
    if not told.play(period.attack, told[who].id, before.id, told.dice, **options):
        return
    after = told[whom]
    if not after.standing:
        told.say(f"{weapon} lands squarely, and {name} goes down on the planks.")
    elif after.hits_taken > before.hits_taken:
        told.say(f"{weapon} gets through, and {name} staggers against the rail.")
    elif "dodge" in told.dice.used:
        told.say(f"{weapon} is well aimed, but {name} twists away by a finger's width.")
    else:
        told.say(f"{weapon} goes wide, and rings on the chain.")


def _state(one: Character) -> Content:
    hits = f"{one.hits_left} of {one.hits} Hits" if one.standing else "out"
    return f"{count(one.slots_left, 'slot')}, {hits}", badge(Label.HOUSE_RULE)


def _exchange(attack: int, dodge: int) -> dict[str, Die]:
    return {"attack": Die("Attack roll", attack), "dodge": Die("Dodge roll", dodge)}


_SCRIPT = Script(
    ("Ana", "Bor", *_FOES),
    [
        Beat("Through the reeds", ("check", "checks"), _creeping, {"skill": Die("Ana's roll", 58)}),
        Beat(
            "The first blow",
            ("combat", "combat checks"),
            _first_blow,
            _exchange(54, 71),
            "Whom does Ana strike?",
            _FOES,
        ),
        Beat(
            "A little Luck",
            ("check", "checks and Luck"),
            _riposte,
            _exchange(41, 66),
            "What does Ana do?",
            {"luck": f"Dodge with {_LUCK_SPENT} Luck", "dodge": "Dodge", "stand": "Take it"},
        ),
        Beat(
            "A power",
            ("powers", "powers"),
            _power,
            {"power": Die("Power roll", 27)},
            "Which does she try?",
            {"lance": "Sun lance", "gale": "Gale step"},
        ),
        Beat(
            "Bor loses patience",
            ("periods", "periods and actions"),
            _bor_joins,
            _exchange(18, 83),
            "Whom does Bor strike?",
            _FOES,
        ),
        Beat(
            "Strike, or save a slot",
            ("periods", "periods and actions"),
            _last_slots,
            _exchange(62, 12),
            "How does Ana use her slot?",
            {"attack": "Attack", "wait": "Save it"},
        ),
        Beat("The reckoning", ("combat", "combat checks"), _reckoning, _exchange(35, 48)),
        Beat("A new period", ("periods", "periods and actions"), _new_period),
    ],
    _state,
)
