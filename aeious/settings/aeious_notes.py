"""The errata, rulings and gaps of AEIOUS. Working, chapters and the reference all read these."""

from functools import partial

from aeious.core.working import Label, Note

ERRATUM, RULING, HOUSE_RULE, MISSING = Label.ERRATUM, Label.RULING, Label.HOUSE_RULE, Label.MISSING
_note = partial(Note, game="aeious")

OMEGA_SUBTRACTION = _note(
    ERRATUM,
    "A slip in the source's Omega example",
    "As written, the source gives 3,500 − 1,350 as 1,850. It is 2,150.",
    "Both round to a bonus of 2, so the printed target stands.",
    id="omega_subtraction",
    as_written="text",
)
FORGOTTEN_SUBTRACTION = _note(
    ERRATUM,
    "A skipped step in the source's climbing example",
    "As written, the source divides all of level 1,100 by 1,000. Only the 1,010 levels above 90 "
    "should count.",
    "Either way the bonus is 1, so the printed target stands.",
    id="forgotten_subtraction",
    as_written="text",
)
HUNDREDS = _note(
    ERRATUM,
    "A slip in the source's note on rounding",
    "As written, the source's remark on rounding speaks of hundreds. It means thousands.",
    "Its own example, 1.6 becoming 2, rounds a number of thousands.",
    id="hundreds",
    as_written="text",
)
FORTE_DIVISION = _note(
    ERRATUM,
    "A slip in the source's forte example",
    "As written, the source gives 1,660 ÷ 1,000 as 1.6. It is 1.66.",
    "Both round to 2, so the printed target stands.",
    id="forte_division",
    as_written="text",
)

READING_DICE = _note(
    RULING,
    "Reading two d10",
    "One die gives the tens and the other gives the units. Two zeros make 100.",
    "The source does not say how to read them, and this is the usual way.",
    id="reading_dice",
)
LEVEL_ROUNDING = _note(
    RULING,
    "Rounding a divided level",
    "When you divide a level, round down.",
    "As written, 90 is first reached at 450, 900 and 1,350, which only rounding down gives.",
    ("aeious.level_rounds_up",),
    id="level_rounding",
    as_written="why",
    otherwise=((True, "When you divide a level, round up."),),
)
BONUS_ROUNDING = _note(
    RULING,
    "Rounding the expertise bonus",
    "Round the bonus to the nearest point, and round a half up.",
    "Rounding down would miss six printed results, and the one printed half goes up.",
    ("aeious.expertise_rounding",),
    id="bonus_rounding",
    otherwise=(
        ("down", "Round the bonus down, so that only whole points count."),
        ("up", "Round the bonus up, so that even one spare level earns a point."),
    ),
)
LOWEST_TARGET = _note(
    RULING,
    "The lowest target",
    "However bad the modifiers, the target never falls below {s.lowest_target}.",
    "The source treats 01 as a sure success in most cases.",
    ("aeious.lowest_target",),
    id="lowest_target",
)
MODIFIERS = _note(
    RULING,
    "When a modifier applies",
    "Multiply a modifier by the divisor, and add it to your level before you find the target. "
    "Levels past the ceiling can then soak up a penalty.",
    "The source's dodge example subtracts first and applies the ceiling afterwards.",
    ("aeious.modifier_on_target",),
    id="modifiers",
    otherwise=(
        (
            True,
            "For a skill or a power, find the target first and then add the modifier to it. In "
            "combat, the opponent's value still comes off before the ceiling.",
        ),
    ),
)
LUCK = _note(
    RULING,
    "Luck raises the final target",
    "Each point of Luck that you tap adds 1 to the target, up to {s.expertise_cap}.",
    "The source says that Luck adjusts a check, but not by how much.",
    id="luck",
)
COMBAT_VALUES = _note(
    RULING,
    "Which way combat subtracts",
    "An attack is a check on your offence minus your opponent's defence. A dodge is a check on "
    "your dodge value, less the attack form's minuses.",
    "The source names the subtraction but not its direction.",
    id="combat_values",
)
LANDING = _note(
    RULING,
    "When an attack lands",
    "An attack lands if its roll succeeds and the defence, when one is made, fails.",
    "The source does not say how the two rolls meet.",
    id="landing",
)
SPECIALISATION = _note(
    RULING,
    "A specialisation's share",
    "Your specialisation gets {s.skills.specialisation_percent}% of the Skill's levels, and the "
    "other aptitudes share the rest. Round each share down.",
    "As written there is one example, in which 10,000 becomes 3,500 and 722.",
    ("aeious.skills.specialisation_percent",),
    id="specialisation",
    as_written="why",
)
RACIAL_ROUNDING = _note(
    RULING,
    "Rounding a racial cost",
    "Round a racial power's cost up to a whole Chion.",
    "The source reduces the cost and is silent on fractions.",
    ("aeious.chions.racial_rounds_up",),
    id="racial_rounding",
    otherwise=((False, "Round a racial power's cost down to a whole Chion."),),
)
COST_PER_ATTEMPT = _note(
    RULING,
    "When Chions are paid",
    "You pay before you roll, so a failed activation costs as much as a successful one.",
    "The source gives a cost but not when it falls due.",
    ("aeious.chions.paid_on_failure",),
    id="cost_per_attempt",
    otherwise=(
        (False, "You pay only if the power works, so a failed activation costs no Chions."),
    ),
)
FAILED_SLOT = _note(
    RULING,
    "A failed power and its slot",
    "A failed FULL power still spends its slot. A failed REFLEX or SPECIAL power spends none.",
    "The source says that a failure uses the slot, and only a Full action has one to use.",
    id="failed_slot",
)
TURNING_OFF = _note(
    RULING,
    "Expertise and turning an Omega off",
    "The check to turn an Omega off has the usual ceiling and earns expertise above it.",
    "The source applies expertise to checks of every sort.",
    ("aeious.turn_off_expertise",),
    id="turning_off",
    otherwise=(
        (False, "The check to turn an Omega off stops at the ceiling, and earns no expertise."),
    ),
)
REFLEX_ROUNDING = _note(
    RULING,
    "Rounding the number of Reflex actions",
    "Round the number of Reflex actions down.",
    "The source does not cover an odd A#.",
    ("aeious.reflex_rounds_up",),
    id="reflex_rounding",
    otherwise=((True, "Round the number of Reflex actions up."),),
)
TURN = _note(
    RULING,
    "What a turn is",
    "A turn is one Full action together with its Reflex actions. Any Full action other than a "
    "defence counts as being on offence.",
    "The source limits Reflex actions by the turn, and never defines one.",
    id="turn",
)
TURN_SPAN = _note(
    RULING,
    "When a turn opens and closes",
    "Your turn opens with your first Full or Reflex action. After its Full action, it closes when "
    "you take another Full action or somebody else goes on the offensive. It also closes when the "
    "period ends, or when the GM says so.",
    "The source has no turn order, so nothing in it says when the limits of a turn start afresh.",
    id="turn_span",
)
REFLEX_KINDS = _note(
    RULING,
    "Different powers are different kinds",
    "Two different REFLEX powers may share a turn. The same power may not appear twice.",
    "The source lets a character try other powers after one fails.",
    id="reflex_kinds",
)
NO_SLOTS = _note(
    RULING,
    "Out of slots",
    "With no slots left, you can take only Special actions. A defence that spends your last slot "
    "still gets its Reflex actions.",
    "Reflex actions go with a Full action, and there is none to go with.",
    ("aeious.reflex_without_slots",),
    id="no_slots",
    otherwise=((True, "With no slots left, you can still take Reflex and Special actions."),),
)
FORM_CHANGE = _note(
    RULING,
    "Changing form in mid-period",
    "Slots already spent stay spent, and come off the new form's A#.",
    "The source goes by the present form, and does not say what a change does to spent slots.",
    id="form_change",
)
WHO_ACTS = _note(
    RULING,
    "Who acts next",
    "The GM decides who acts next.",
    "The source has no turn order.",
    id="who_acts",
)

STARTER_WOUNDS = _note(
    HOUSE_RULE,
    "Starter wounds",
    "A character may have a number of Hits. Each attack that lands takes one away, or more if the "
    "attacker deals more. A character with none left is out, and can neither act nor defend. If "
    "you leave Hits blank, nothing is counted.",
    "The source has no damage, and without any a fight cannot end.",
    id="starter_wounds",
)
CRITICALS = _note(
    HOUSE_RULE,
    "Criticals and fumbles",
    "An attack that lands on a roll of 01 is a critical, and an attack roll of 00 is a fumble. "
    "Neither does anything more unless you have a table for it.",
    "The source has neither, but 01 is its best roll and 00 always fails.",
    id="criticals",
)
EFFECTS_END = _note(
    HOUSE_RULE,
    "When an effect ends",
    "An effect lasts for a number of its bearer's turns, or for a number of periods. Count one off "
    "as each ends, but skip the turn or period that is already under way.",
    "The source has no conditions. Counting the bearer's own time keeps the end clear, whatever "
    "becomes of whoever caused it.",
    id="effects_end",
)
EFFECTS_STACK = _note(
    HOUSE_RULE,
    "How effects stack",
    "Different conditions add up. Getting the same one twice adds nothing, but you keep whichever "
    "lasts longer. When effects change the Hits that a blow deals, add first, then multiply, and "
    "round down at the end.",
    "The source has no conditions, and without one order two GMs would get two answers.",
    id="effects_stack",
)

AMBUSHES = _note(
    HOUSE_RULE,
    "Ambushes and waves",
    "Someone hidden acts as usual, and is revealed by attacking or being attacked. Someone "
    "surprised has no slots in their first period, and so cannot dodge. "
    "Someone due later takes no part until the start of that period.",
    "The source has no rule for surprise or for a foe who is unseen.",
    id="ambushes",
)

NO_DAMAGE = _note(
    MISSING,
    "Damage, health and turn order",
    "The source stops at the moment when an attack lands. It does not say what the attack does, "
    "how much a character can take, or who goes first.",
    id="no_damage",
    chapter="combat",
)
FIRST_CHARACTER = _note(
    HOUSE_RULE,
    "A first character",
    "A new hero starts from an archetype, and a few choices then raise some of its numbers.",
    "The source has no character creation, so the archetypes and the choices are ours. "
    "The spread of a Skill is the game's own.",
    id="first_character",
)
NO_CHARACTERS = _note(
    MISSING,
    "Making a character",
    "The source does not say how to work out A#, SAVE, e# or Movement Rate, or how much Luck and "
    "how many Chions a character has.",
    id="no_characters",
    chapter="periods",
)
NO_SEQURA_COST = _note(
    MISSING,
    "What a Sequra costs",
    "The source gives no Chion cost for a Sequra, so your table sets its own.",
    id="no_sequra_cost",
    chapter="powers",
)
NO_IA_TURN_OFF = _note(
    MISSING,
    "The check to turn an IA off",
    "The source gives no check for turning an Innate Ability off.",
    id="no_ia_turn_off",
    chapter="powers",
)
NO_MODE_UP = _note(
    MISSING,
    "Mode-up values",
    "The source does not say how far a mode-up raises your levels. Use the level that you have in "
    "your present form.",
    id="no_mode_up",
    chapter="expertise",
)
NO_COMBOS = _note(
    MISSING,
    "Combos and transevasion",
    "The source names the Combo and the transevasion as Full actions, but explains neither.",
    id="no_combos",
    chapter="combat",
)

ALL = tuple(note for note in globals().copy().values() if isinstance(note, Note))
