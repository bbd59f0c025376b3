"""The ogre in the mill: one instant of AltReal. The scene and its people are our own."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Label, Ruleset
from aeious.altreal.attack import Call
from aeious.altreal.blow import ATTACK, EVASION
from aeious.altreal.defence import FreeAction
from aeious.core.working import count, number
from aeious.fights import combat
from aeious.fights.altreal.fighters import CombatClock, Fighter
from aeious.settings.fight_content import CRITICAL, LOCATION
from aeious_widgets.altreal.game import GAME
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.tools.story.scripted_fight import Beat, Die, Script, Telling
from aeious_widgets.tools.story.story import Story

Told = Telling[Fighter, CombatClock]


@calculator
def altreal_story(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return Story(GAME, _script(rules), rules)


def _the_count(told: Told) -> None:
    told.say(
        "The mill wheel has stopped, and the miller is up a tree. Cyra nocks an arrow and Dov "
        "eases the door open. Inside, an ogre looks up from the last sack of flour."
    )
    told.say(
        "A fight runs in *instants*. In each, the *GM*, who runs the game, counts down through "
        f"everyone's *IV*, which says how quick they are. Cyra's is {told['Cyra'].iv}, Dov's "
        f"{told['Dov'].iv} and the ogre's {told['Ogre'].iv}. Each turn drops it by "
        f"{told.scene.rules.altreal.iv_drop}, so the quick come round again."
    )
    turns = ", ".join(f"{one.label} {iv}" for iv, one in combat.turns_to_come(told.scene))
    told.say(f"The order is {turns}." if turns else "Nobody is quick enough to act.", Label.RULING)


def _first_arrow(told: Told) -> None:
    if not _comes_to(told, "Cyra"):
        return
    told.say(
        f"Cyra shoots from the doorway. Her *SC*, or chance of success, is {told['Cyra'].sc}. She "
        "rolls two ten-sided dice as tens and units, and the *Success Chart* turns the roll into "
        "a *grade*, from A down to E, or a miss. Lower is better, and an A is a *critical*."
    )
    told.say(
        "The grade sets how much of the bow's damage she does.",
        Label.HOUSE_RULE,
        " Her own damage bonus (*DB*) and a bow of fine *Quality* would add to it. The ogre gets "
        "a *Free Dodge* (FD), which costs no turn. Its *armor* soaks up some damage, and the "
        "rest comes off its *PH*, or physical health.",
    )
    _blow(told, "Cyra", "Ogre", "The arrow")


def _dov_decides(told: Told) -> None:
    if not _comes_to(told, "Dov"):
        return
    told.say(
        "The ogre gropes for the tree trunk that it uses as a spoon. Dov can swing now, or "
        "*hold* his action and keep it to *evade*: to get out of the way of a blow."
    )
    if told.choose() == "attack":
        _blow(told, "Dov", "Ogre", "The mace")
    elif told.play(combat.hold, told.dice):
        told.say("He plants himself in front of Cyra, and watches its shoulders.")


def _called_shot(told: Told) -> None:
    if not _comes_to(told, "Cyra"):
        return
    calls = told.scene.rules.altreal.calls
    told.say(
        "Cyra has another arrow ready, and may *call* where it goes. An area costs "
        f"{calls.area} of her SC, and a spot costs {calls.spot}.",
        Label.HOUSE_RULE,
        " A call changes her chance, and adds no damage.",
    )
    _blow(told, "Cyra", "Ogre", "The shaft", call=Call[told.choose().upper()])


def _ogre_swings(told: Told) -> None:
    if not _comes_to(told, "Ogre"):
        return
    is_ready = bool(told["Dov"].held)
    told.say(
        "At last the ogre swings, and the trunk comes round at Dov with half a shelf on it. "
        + (
            f"He spends his held action to evade, at SC {told['Dov'].evasion_sc}. "
            if is_ready
            else "He holds no action, so he cannot evade. "
        )
        + "A good evasion or Free Dodge takes away some of a blow, or all of it.",
        Label.HOUSE_RULE,
    )
    _blow(told, "Ogre", "Dov", "The trunk", evade=is_ready)


def _dov_answers(told: Told) -> None:
    if not _comes_to(told, "Dov"):
        return
    told.say(
        f"Dov has {told['Dov'].ph} PH, and flour in his eyes. At 0 PH he would be in a *coma*, "
        "and below that he would be *dying*, with a die to say how many instants he has left.",
        Label.RULING,
        " He steps inside the ogre's reach and swings.",
    )
    _blow(told, "Dov", "Ogre", "The mace")


def _last_turn(told: Told) -> None:
    if not _comes_to(told, "Cyra"):
        return
    bow, knife = told["Cyra"].weapons
    told.say(
        "The count comes back to Cyra. Each weapon has its own SC and *base damage*: "
        f"{bow.sc} and {bow.weapon} for her bow, {knife.sc} and {knife.weapon} for her knife."
    )
    if told.choose() == "bow":
        _blow(told, "Cyra", "Ogre", "The arrow")
    else:
        _blow(told, "Cyra", "Ogre", "The knife", weapon=1)


def _dust_settles(told: Told) -> None:
    told.say(
        "When the count runs out, the instant ends. The next starts from the top, with every IV "
        "and Free Dodge restored.",
        Label.RULING,
    )
    if not told["Ogre"].standing:
        told.say("The flour settles on a fallen ogre. Outside, the miller starts to climb down.")
    elif not told["Dov"].standing:
        told.say("The flour settles on Dov. Cyra is alone with the ogre, and he needs her soon.")
    else:
        told.say("The flour settles. The ogre is still on its feet, and no longer hungry.")
    told.say("The rest is yours. The *tracker* keeps count of a fight, and can take this one up.")


def _comes_to(told: Told, name: str) -> bool:
    """Run the count down to someone's turn, which house rules may have moved or taken away."""
    one, called = told[name], _called(name)
    if not told["Ogre"].standing:
        still = "The ogre does not stir" if name == "Ogre" else f"{name} has nothing left to fight"
        told.say(f"{still}: it is {told['Ogre'].condition}, among the sacks.")
    elif not one.standing:
        told.say(f"This would be {called}'s turn, but {called} is {one.condition}.")
    elif one.first_turn(told.scene.rules) is None:
        told.say(f"With an IV of {one.iv}, {called} gets no turn under these rules.", Label.RULING)
    else:
        passed = 0
        while (actor := combat.acting(told.scene)) is None or actor.id != one.id:
            told.play_unseen(combat.next_turn, told.dice)
            passed += actor is not None
        waited = f" The GM passes over {count(passed, 'turn')} of circling." if passed else ""
        told.say(f"“Instant {told.scene.clock.instant}, IV {actor.next_iv}: {called}.”{waited}")
        return True
    return False


def _blow(
    told: Told,
    who: str,
    whom: str,
    means: str,
    *,
    weapon: int = 0,
    call: Call = Call.NONE,
    evade: bool = False,
) -> None:
    before, name = told[whom], _called(whom)
    row = told[who].striking(weapon, call=call).row(told.scene.rules)
    if not told.play(combat.attack, before.id, told.dice, weapon=weapon, call=call, evade=evade):
        return
    harm = count(before.ph - told[whom].ph, "point")
    if not row.grade(told.dice.used[ATTACK]):
        told.say(f"{means} misses, and a bin of bran pays for it.")
    elif not told[whom].standing:
        told.say(f"{means} does {harm} of damage, and {name} drops, {told[whom].condition}.")
    elif told[whom].ph == before.ph:
        told.say(f"{means} is on its mark, but {name} comes away without a scratch.")
    elif told.scene.clock.critical_on:
        told.say(f"A critical! {means} does {harm} of damage, and the roar shakes the rafters.")
    else:
        told.say(f"{means} catches {name} for {harm} of damage.")


def _called(name: str) -> str:
    return "the ogre" if name == "Ogre" else name


def _script(rules: Ruleset) -> Script[Fighter, CombatClock]:
    def dice(attack: int, dodge: int) -> dict[str, Die]:
        sides = rules.altreal.death_die
        return {
            ATTACK: Die("Attack roll", attack),
            EVASION: Die("Evasion roll", 40),
            FreeAction.FD: Die("Free Dodge roll", dodge),
            LOCATION: Die("Location roll", 50),
            CRITICAL: Die("Critical roll", 50),
            "death": Die(f"Death countdown, d{sides}", 2, sides),
        }

    beats: list[Beat[Fighter, CombatClock]] = [
        Beat("Who goes first", ("loop", "the combat loop"), _the_count),
        Beat("An arrow", ("chart", "the Success Chart"), _first_arrow, dice(23, 58)),
        Beat(
            "Swing, or wait",
            ("loop", "holding an action"),
            _dov_decides,
            dice(30, 64),
            "What does Dov do?",
            {"hold": "Hold", "attack": "Swing his mace"},
        ),
        Beat(
            "A called shot",
            ("action", "one action"),
            _called_shot,
            dice(52, 47),
            "Where does Cyra aim?",
            {"spot": "Its hand, a spot", "area": "Its arm, an area", "none": "Anywhere"},
        ),
        Beat("The ogre's turn", ("defence", "defence"), _ogre_swings, dice(17, 61)),
        Beat("Dov answers", ("health", "health"), _dov_answers, dice(7, 72)),
        Beat(
            "Bow or blade",
            ("action", "damage"),
            _last_turn,
            dice(38, 55),
            "Which does Cyra use?",
            {"bow": "Her bow", "knife": "Her knife"},
        ),
        Beat("The flour settles", ("loop", "the combat loop"), _dust_settles),
    ]
    return Script(
        ("Cyra", "Dov", "Ogre"),
        beats,
        _state,
    )


def _state(one: Fighter) -> str:
    return f"{number(one.ph)} of {one.full('ph')} PH" + f", {one.condition}" * (not one.standing)
