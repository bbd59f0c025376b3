"""The ogre in the mill: the start of a fight in AltReal. The scene and its people are our own."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.altreal import notes
from aeious.altreal.attack import Call
from aeious.altreal.blow import ATTACK, EVASION, TABLE_ROLLS
from aeious.altreal.defence import FreeAction
from aeious.core.working import count, number
from aeious.fights import combat
from aeious.fights.altreal.fighters import CombatClock, Fighter
from aeious_widgets.altreal.game import GAME
from aeious_widgets.altreal.story_blows import Strokes, Told, blow, comes_to
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.tools.story.dice import Die, table_dice
from aeious_widgets.tools.story.scripted_fight import Beat, Script
from aeious_widgets.tools.story.story import Story


@calculator
def altreal_story(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return Story(GAME, _script(rules), rules)


def _the_count(told: Told) -> None:
    told.say(
        "The village has one mill, and the mill holds all its flour for the winter. This morning "
        "the wheel has stopped, the miller is up a tree, and something inside is chewing. Only "
        "two people came when he shouted: Cyra, who hunts, and Dov, who sets bones."
    )
    told.say(
        "Cyra nocks an arrow, and Dov eases the door open. An ogre looks up from its third sack, "
        "white to the elbows."
    )
    drop = f"Each turn drops your IV by {told.rules.altreal.iv_drop}."
    told.teach(
        "Cyra and Dov each have a player, and the *GM* plays the ogre. A fight runs in "
        "*instants*. In each, the GM counts down through everyone's *IV*, which says how quick "
        "they are.",
        told.setting("altreal.iv_drop", drop),
        told.ruling(notes.LOWEST_IV),
    )
    cyra, dov, ogre = (
        f"{one.iv}, which gives {count(one.turns_a_round(told.rules), 'turn')}"
        for one in told.scene.combatants
    )
    told.say(f"Cyra's IV is {cyra}. Dov's is {dov}. The ogre's is {ogre}.")
    if turns := ", ".join(f"{one.label} {iv}" for iv, one in combat.turns_to_come(told.scene)):
        keys = ("altreal.iv_drop", "altreal.highest_iv", "altreal.lowest_iv")
        told.working.append(told.rules.step(f"The order is {turns}.", *keys, note=notes.LOWEST_IV))


def _first_arrow(told: Told) -> None:
    if is_her_turn := comes_to(told, "Cyra"):
        told.say("Cyra does not wait to be introduced. She shoots from the doorway.")
    told.teach(
        "Your *SC* is your chance of success. Roll two ten-sided dice, as tens and units, and the "
        "*Success Chart* turns a low enough roll into a *grade* from A to E. An A is the best, "
        "and is called a *critical*.",
        told.ruling(notes.DAMAGE_TABLE, "The grade sets how much damage the weapon does."),
    )
    has_dodge = told["Ogre"].free_left(FreeAction.FD, told.rules)
    told.teach(
        "The ogre may try a *Free Dodge*, which costs it no turn." if has_dodge else "",
        "*Armor* soaks up some damage, and the rest comes off *PH*, or physical health.",
    )
    if is_her_turn:
        strokes = Strokes(
            "The arrow buries itself in a bin of bran.",
            "The arrow thumps into its shoulder, and raises a small white cloud.",
        )
        blow(told, "Cyra", "Ogre", strokes)


def _dov_decides(told: Told) -> None:
    if not comes_to(told, "Dov"):
        return
    told.say(
        "The ogre feels about for the tree trunk that it has been using as a spoon. Dov has set "
        "enough bones to know what that could do to his."
    )
    told.teach(
        "He can swing now, or *hold* his action and use it later to *evade*: to get out of the "
        "way of a blow.",
        told.ruling(notes.HOLDING, "A held action lasts until the instant ends."),
    )
    if told.choose() == "attack":
        strokes = Strokes(
            "He runs in, skids on the flour, and gives the millstone a terrible blow.",
            "He runs in and brings his mace down on its foot.",
        )
        blow(told, "Dov", "Ogre", strokes)
    else:
        told.play(combat.hold, told.dice)
        told.say("He plants himself in front of Cyra, and watches the ogre's shoulders.")


def _called_shot(told: Told) -> None:
    if not comes_to(told, "Cyra"):
        return
    calls = told.rules.altreal.calls
    told.say("Cyra draws her bow, and watches a huge hand close around the trunk.")
    costs = f"Calling an area takes {calls.area} off her SC, and calling a spot {calls.spot}."
    told.teach(
        "She may *call* where the arrow goes, though a call adds no damage of its own.",
        told.ruling(notes.CALL_TABLE, costs),
    )
    call = Call[told.choose().upper()]
    strokes = Strokes(
        "The arrow parts the hair on its knuckles, and leaves by the window.",
        "The arrow strikes, and the bellow brings dust down from the rafters.",
    )
    blow(told, "Cyra", "Ogre", strokes, call=call)


def _ogre_swings(told: Told) -> None:
    if not comes_to(told, "Ogre"):
        return
    whom = "Dov" if told["Dov"].standing else "Cyra"
    is_ready = bool(told[whom].held)
    told.say(
        f"At last the ogre is on its feet. The trunk comes round at {whom}, with half a shelf "
        "on it.",
        f"This is what {whom} held his action for."
        if is_ready
        else f"{whom} holds no action, and so cannot evade.",
    )
    softened = "The grade of an evasion or a Free Dodge sets how much of the blow it takes away."
    told.teach(told.ruling(notes.EVASION_TABLE, softened))
    strokes = Strokes(
        "The trunk sails over {victim}'s head, and the mill has a new door.",
        "The trunk catches {victim} in the ribs, and every jar in the mill rattles.",
    )
    blow(told, "Ogre", whom, strokes, evade=is_ready)


def _dov_answers(told: Told) -> None:
    if is_his_turn := comes_to(told, "Dov"):
        told.say(
            f"Dov has {number(told['Dov'].ph)} PH, and flour in his eyes. The only safe place is "
            "too close for the trunk to reach, so he steps in and swings."
        )
    falling = "At 0 PH you are in a *coma*, and below that you are *dying*."
    told.teach(
        told.ruling(notes.COMA, falling), "A die says how many instants the dying have left."
    )
    if is_his_turn:
        strokes = Strokes(
            "He hits a sack, which bursts over them both.",
            "Dov knows just where a kneecap is weakest, and his mace finds the place.",
        )
        blow(told, "Dov", "Ogre", strokes)


def _last_turn(told: Told) -> None:
    if not comes_to(told, "Cyra"):
        return
    bow, knife = told["Cyra"].weapons
    told.say("The ogre has turned its back on Cyra. She will not get a better chance.")
    told.teach(
        f"Each weapon has its own SC and *base damage*. Her bow has SC {bow.sc} and base damage "
        f"{bow.weapon}. Her knife has {knife.sc} and {knife.weapon}."
    )
    if told.choose() == "bow":
        strokes = Strokes(
            "She cannot see for flour, and the arrow rattles away among the gears.",
            "The arrow takes it between the shoulders, just where it cannot reach.",
        )
        blow(told, "Cyra", "Ogre", strokes)
    else:
        strokes = Strokes(
            "She leaps from the hopper, and stabs nothing but its apron of sacks.",
            "She leaps from the hopper, and drives the knife into its back.",
        )
        blow(told, "Cyra", "Ogre", strokes, weapon=1)


def _dust_settles(told: Told) -> None:
    told.teach(
        "When the count runs out, the instant ends.",
        told.ruling(notes.IV_RESET, "The next one starts with everyone back at their full IV."),
    )
    heroes = [name for name in ("Cyra", "Dov") if told[name].standing]
    if not told["Ogre"].standing:
        ending = "The village will eat this winter, and the miller starts to climb down."
        told.say("The flour settles on the ogre, which does not get up.", ending)
    elif not heroes:
        told.say("The flour settles on Cyra and Dov. Outside, the miller climbs a little higher.")
    elif len(heroes) == 1:
        told.say(
            f"The flour settles. {heroes[0]} is alone with the ogre now, with a friend on the "
            "floor and the door a long way off."
        )
    else:
        told.say(
            "The flour settles. The ogre looks at the sacks that it has not yet eaten, and then "
            "at the two small people in the way. From his tree, the miller asks whether it is over."
        )
    told.say("What happens next is up to you.")
    told.say("The *tracker* can take up the fight from here.", cls="no-print")


def _script(rules: Ruleset) -> Script[Fighter, CombatClock]:
    def dice(attack: int, dodge: int) -> dict[str, Die]:
        sides = rules.altreal.death_die
        return {
            ATTACK: Die("Attack roll", attack),
            EVASION: Die("Evasion roll", 40),
            FreeAction.FD: Die("Free Dodge roll", dodge),
            # A link may name these two, though its reader's rules have no such tables.
            **{name: Die(f"{name.capitalize()} roll", 50) for name in TABLE_ROLLS},
            **table_dice(rules, GAME.name),
            "death": Die(f"Death countdown, d{sides}", 2, sides),
        }

    loop = ("loop", "the combat loop")
    beats: list[Beat[Fighter, CombatClock]] = [
        Beat("Something is chewing", loop, _the_count),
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
            ("action", "called shots"),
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
        Beat("The flour settles", loop, _dust_settles),
    ]
    return Script(("Cyra", "Dov", "Ogre"), beats, _state)


def _state(one: Fighter) -> str:
    health = f"{number(one.ph)} of {one.full('ph')} PH"
    return health if one.standing else f"{health}, {one.condition}"
