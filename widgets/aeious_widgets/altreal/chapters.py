"""Where the AltReal rules are written, with the chapters that a fight needs most first."""

from aeious.altreal import notes
from aeious_widgets.tools.game_parts import Chapter

CHAPTERS = (
    Chapter(
        "loop",
        "The combat loop",
        (
            notes.IV_RESET,
            notes.HIGHEST_IV,
            notes.LOWEST_IV,
            notes.NO_CHARACTERS,
            notes.TIES,
            notes.HOLDING,
            notes.AMBUSHES,
            notes.JOINING,
            notes.FALLING,
        ),
    ),
    Chapter(
        "action",
        "One action, from intent to damage",
        (
            notes.CALL_TABLE,
            notes.NO_TABLES,
            notes.DAMAGE_SUM,
            notes.EFFECTS_END,
            notes.EFFECTS_STACK,
            notes.DAMAGE_ROUNDING,
            notes.NO_WOUNDS,
            notes.NO_OPTIONS,
            notes.DAMAGE_TABLE,
            notes.AID_TABLE,
        ),
    ),
    Chapter(
        "defence",
        "Defence and free actions",
        (
            notes.FREE_DODGE,
            notes.EVADING_SPENDS,
            notes.EVASION_TABLE,
            notes.FUMBLED_EVASION,
            notes.NO_FREE_SCS,
        ),
    ),
    Chapter(
        "health",
        "Damage, coma and death",
        (
            notes.PAIN,
            notes.NO_MIND,
            notes.COMA,
            notes.COUNTDOWN,
            notes.NO_FIRST_AID,
            notes.HARM_BY_HAND,
            notes.HEALING,
        ),
    ),
    Chapter(
        "chart",
        "The Success Chart",
        (
            notes.NO_FAILURE_GRADES,
            notes.FUMBLES,
            notes.MODIFIERS_FIRST,
            notes.LOWEST_ROW,
            notes.NO_CHANCE,
        ),
    ),
    Chapter("above-100", "Above 100", (notes.ROW_157, notes.NO_EMPTY_GRADE, notes.PAST_THE_CHART)),
    Chapter(
        "no-charts", "Playing without charts", (notes.PSI_FACES, notes.D20, notes.FIRST_CHARACTER)
    ),
)
SHORT_FORMS = {
    "FD": "Free Dodge",
    "FP": "Free Parry",
    "FS": "Free Shield",
    "OST": "Opposed Success Table",
    "AST": "Aider's Success Table",
    "IV": "initiative",
    "SC": "Success Chance",
    "PH": "Physical Health",
    "MH": "Mental Health",
    "PR": "Pain Resistance",
    "DB": "Damage Bonus",
    "AGL": "agility",
}
