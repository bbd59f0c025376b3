"""The errata, rulings, starter tables and gaps of AltReal, read by working and pages alike."""

from functools import partial

from aeious.core.working import Label, Note

ERRATUM, RULING, HOUSE_RULE, MISSING = Label.ERRATUM, Label.RULING, Label.HOUSE_RULE, Label.MISSING
_note = partial(Note, game="altreal")

ROW_157 = _note(
    ERRATUM,
    "A gap in the source's SC 157 example",
    "As written, the source prints D as 96 alone, which leaves 94 and 95 with no grade. "
    "D is 94–96.",
    "In its other examples each grade starts where the one before ends.",
    id="row_157",
    as_written="text",
)
LOWEST_ROW = _note(
    ERRATUM,
    "A slip in the source about the lowest SCs",
    "As written, the source says that the pattern breaks below 4, then lists 4 among the "
    "exceptions. It breaks below 5.",
    "Its rule is that anyone who may try has a chance.",
    id="lowest_row",
    as_written="text",
)

MODIFIERS_FIRST = _note(
    RULING,
    "Modifiers come before rounding",
    "Apply every modifier to your SC before you round it down.",
    "The source settles the SC before it turns to the chart.",
    id="modifiers_first",
)
NO_EMPTY_GRADE = _note(
    RULING,
    "No grade is ever empty",
    "When a grade ends exactly on the key number, each later grade gets one roll.",
    "As written and read literally, SC 160 would have no D.",
    id="no_empty_grade",
    as_written="why",
)
NO_CHANCE = _note(
    RULING,
    "An SC of 0 or less",
    "If modifiers bring your SC to 0 or less and the GM still lets you try, use the lowest row.",
    "The source gives a chance to anyone who may try.",
    id="no_chance",
)
PAST_THE_CHART = _note(
    RULING,
    "Past the top of the chart",
    "An SC above {s.chart.top_sc} uses the row for {s.chart.top_sc}.",
    "The source stops at its top row.",
    id="past_the_chart",
)
HIGHEST_IV = _note(
    RULING,
    "A very high IV",
    "An IV above {s.highest_iv} counts as {s.highest_iv}.",
    "The source starts its count no higher.",
    id="highest_iv",
)
LOWEST_IV = _note(
    RULING,
    "When turns run out",
    "You take turns for as long as your IV is {s.lowest_iv} or more. Someone who starts below that "
    "never acts.",
    "The source ends the instant there.",
    ("altreal.everyone_acts",),
    id="lowest_iv",
    otherwise=(
        (
            True,
            "You take turns for as long as your IV is {s.lowest_iv} or more. Someone who starts "
            "below that still gets one turn.",
        ),
    ),
)
IV_RESET = _note(
    RULING,
    "IVs reset each instant",
    "Everyone begins each instant at their starting IV.",
    "The source lowers IVs and never says when they recover.",
    id="iv_reset",
)
TIES = _note(
    RULING,
    "Equal IVs",
    "Characters on the same IV act at the same moment. Resolve whoever has the highest starting IV "
    "first, and after that go by who joined the fight first.",
    "The source allows simultaneous turns and gives no order for them.",
    id="ties",
)
HOLDING = _note(
    RULING,
    "Holding an action",
    "Holding drops your IV as any turn does. You keep that one action until you use it or the "
    "instant ends. An evasion that you declare in advance lasts just as long.",
    "The source lets you hold and says no more.",
    id="holding",
)
AMBUSHES = _note(
    HOUSE_RULE,
    "Ambushes and waves",
    "Someone hidden acts as usual, and is revealed by attacking or being attacked. Someone "
    "surprised has no turns in their first instant, and no evasion or free actions. "
    "Someone due later takes no part until the start of that instant.",
    "The source has no rule for surprise or for a foe who is unseen.",
    id="ambushes",
)
EVADING_SPENDS = _note(
    RULING,
    "Evading spends the action",
    "If you evade with your own turn on the same IV, that turn is gone.",
    "The source asks for an available action in order to evade.",
    id="evading_spends",
)
JOINING = _note(
    RULING,
    "Joining in mid-instant",
    "A newcomer takes only those of their turns that the count has not yet passed.",
    "The source lists everyone before the count begins.",
    id="joining",
)
FALLING = _note(
    RULING,
    "The fallen do not act",
    "Anyone in a coma or dying takes no more turns and cannot defend. A turn on the very IV of "
    "their fall still happens.",
    "The source is silent, and turns on one IV are simultaneous.",
    id="falling",
)
HARM_BY_HAND = _note(
    RULING,
    "Harm entered by hand",
    "Harm that the GM enters belongs to the action just taken: to its IV, and to its instant.",
    "The source applies a critical's effects within the action that struck it.",
    id="harm_by_hand",
)
HEALING = _note(
    RULING,
    "Healing the fallen",
    "Healing to 0 PH or more stops a death countdown. Above 0 you stand, and act again from the "
    "next instant to begin. The dead stay dead.",
    "The source has first aid, but no rule for regaining PH.",
    id="healing",
)
FREE_DODGE = _note(
    RULING,
    "Reading a Free Dodge",
    "Read a Free Dodge's chance on the Success Chart, where it rounds down like any other SC.",
    "The source counts free actions as OSTs, which need a grade.",
    ("altreal.free_dodge_on_chart",),
    id="free_dodge",
    otherwise=(
        (
            False,
            "A Free Dodge keeps its exact chance. Grade it on the Success Chart, but let E run up "
            "to that chance, as far as the key number.",
        ),
    ),
)
FUMBLED_EVASION = _note(
    RULING,
    "A fumbled evasion",
    "A fumbled evasion or free action adds {s.fumbled_evasion} points to the damage percentage.",
    "The source gives a percentage without saying of what.",
    id="fumbled_evasion",
)
DAMAGE_ROUNDING = _note(
    RULING,
    "Damage rounds down",
    "Round damage down. Armor can bring it to 0, but no lower.",
    "The source lists the steps and no arithmetic.",
    id="damage_rounding",
)
PAIN = _note(
    RULING,
    "Pain past PR",
    "Pain comes off PR until that is empty, and the rest comes off MH.",
    "The source names the two monitors in that order.",
    ("altreal.pain_overflows",),
    id="pain",
    otherwise=((False, "Pain comes off PR until that is empty, and the rest is ignored."),),
)
COMA = _note(
    RULING,
    "Any loss of PH can kill",
    "Any loss of PH can bring a coma or death, however small the wound.",
    "As written, the source states this under one entry, “−50 PH”, which we read as a loss of 50.",
    id="coma",
    as_written="why",
)
COUNTDOWN = _note(
    RULING,
    "When a countdown starts",
    "A death countdown does not start to fall until the end of the next instant, which leaves time "
    "for first aid.",
    "The source does not say, and it treats the damage from a fresh critical in this way.",
    id="countdown",
)
PSI_FACES = _note(
    RULING,
    "The last four faces",
    "The faces 17–18 and 19–20 stand for two more psi attributes, whose names are lost.",
    "The source gives two faces to each psi attribute and names only the first two.",
    id="psi_faces",
)
D20 = _note(
    RULING,
    "Which faces add ten",
    "The second d10 adds ten when it shows 6 or more.",
    "The source points to a section on dice that has not survived.",
    id="d20",
)

FUMBLES = _note(
    HOUSE_RULE,
    "Starter table: fumbles",
    "The highest {s.chart.fumble_percent}% of the failing rolls, rounded up, are fumbles.",
    "The game has fumbles, but its split of the failures is missing.",
    id="fumbles",
)
DAMAGE_TABLE = _note(
    HOUSE_RULE,
    "Starter table: damage",
    "B does {s.damage.b}% of base damage, C {s.damage.c}%, D {s.damage.d}% and E {s.damage.e}%.",
    "The source gives a figure for A alone.",
    id="damage_table",
)
DAMAGE_SUM = _note(
    HOUSE_RULE,
    "Starter table: the damage sum",
    "Damage is (weapon base + DB + Quality) × the percentage, plus a critical's extra, less armor.",
    "The source gives these steps in this order, but not how each one modifies the last.",
    id="damage_sum",
)
EVASION_TABLE = _note(
    HOUSE_RULE,
    "Starter table: evasion",
    "An evasion takes points off the damage percentage: {s.evasion.a} for A, {s.evasion.b} for B, "
    "{s.evasion.c} for C, {s.evasion.d} for D and {s.evasion.e} for E. A hit evaded down to 0% "
    "is no critical.",
    "It stands in for the missing OST.",
    id="evasion_table",
)
AID_TABLE = _note(
    HOUSE_RULE,
    "Starter table: aid",
    "An aider adds points to a success: {s.aid.a} for A, {s.aid.b} for B, {s.aid.c} for C, "
    "{s.aid.d} for D and {s.aid.e} for E.",
    "It stands in for the missing AST.",
    id="aid_table",
)
CALL_TABLE = _note(
    HOUSE_RULE,
    "Starter table: called shots",
    "Calling an area costs {s.calls.area} SC and lands as called on {s.calls.area_lands} or "
    "better. Calling a spot costs {s.calls.spot} SC and needs {s.calls.spot_lands} or better.",
    "The source has calls but none of their numbers.",
    id="call_table",
)
EFFECTS_END = _note(
    HOUSE_RULE,
    "When an effect ends",
    "An effect lasts for a number of its bearer's turns, or for a number of instants. Count one "
    "off as each ends, but skip the one that is already under way. A turn counts even if it is "
    "held, spent evading or lost.",
    "The source has no conditions. Counting the bearer's own time keeps the end clear, whatever "
    "becomes of whoever caused it.",
    id="effects_end",
)
EFFECTS_STACK = _note(
    HOUSE_RULE,
    "How effects stack",
    "Different conditions add up. Getting the same one twice adds nothing, but you keep whichever "
    "lasts longer. When effects change damage, add first, then multiply, round down, and take off "
    "armor last.",
    "The source has no conditions, and without one order two GMs would get two answers.",
    id="effects_stack",
)

NO_FAILURE_GRADES = _note(
    MISSING,
    "Grades F to J",
    "The source does not say which failing rolls are F, G, H, I or J, so our chart shows failure "
    "as one band.",
    id="no_failure_grades",
    chapter="chart",
)
NO_TABLES = _note(
    MISSING,
    "The OST, the AST and most damage",
    "The tables for evasion and aid, the damage of grades B to E and the penalties for calls are "
    "all lost. Our starter tables stand in for them.",
    id="no_tables",
    chapter="action",
)
NO_WOUNDS = _note(
    MISSING,
    "Locations, criticals and equipment",
    "The source has no tables for hit location, critical effects, armor, DB, Quality, pain, "
    "bleeding rates or health modifiers. The GM supplies them, and until then they count for "
    "nothing.",
    id="no_wounds",
    chapter="action",
)
FIRST_CHARACTER = _note(
    HOUSE_RULE,
    "A first character",
    "A new hero starts from an archetype, and a few choices then raise some of its numbers.",
    "The source has no character creation, so the archetypes and the choices are ours. "
    "The Background roll is the game's own, but what each attribute gives you is ours.",
    id="first_character",
)
NO_CHARACTERS = _note(
    MISSING,
    "IV and the monitors",
    "The source does not say how to work out a character's IV, or how much harm they can take: "
    "their PH, MH and PR.",
    id="no_characters",
    chapter="loop",
)
NO_MIND = _note(
    MISSING,
    "When MH runs out",
    "The source says what happens at 0 PH, but not at 0 MH.",
    id="no_mind",
    chapter="health",
)
NO_FREE_SCS = _note(
    MISSING,
    "The chances of FP and FS",
    "The source gives a chance for the Free Dodge only. Your table sets the SCs of FP and FS, and "
    "how many of each an instant allows.",
    id="no_free_scs",
    chapter="defence",
)
NO_FIRST_AID = _note(
    MISSING,
    "How much first aid helps",
    "The source does not say how much time first aid buys.",
    id="no_first_aid",
    chapter="health",
)
NO_OPTIONS = _note(
    MISSING,
    "Four optional rules",
    "The source names four optional rules without explaining them: Adrenaline Rush, the "
    "Desperation Table, Berzerkers and Fear Reactions.",
    id="no_options",
    chapter="action",
)

ALL = tuple(note for note in globals().copy().values() if isinstance(note, Note))
