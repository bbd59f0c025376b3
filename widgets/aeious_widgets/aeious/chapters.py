"""Where the AEIOUS rules are written, with the chapters that a fight needs most first."""

from aeious import notes
from aeious_widgets.tools.game_parts import Chapter

CHAPTERS = (
    Chapter(
        "periods",
        "Periods and actions",
        (
            notes.WHO_ACTS,
            notes.NO_SLOTS,
            notes.TURN,
            notes.TURN_SPAN,
            notes.REFLEX_ROUNDING,
            notes.REFLEX_KINDS,
            notes.NO_CHARACTERS,
            notes.FORM_CHANGE,
        ),
    ),
    Chapter(
        "combat",
        "Combat checks",
        (
            notes.COMBAT_VALUES,
            notes.LANDING,
            notes.NO_DAMAGE,
            notes.NO_COMBOS,
            notes.STARTER_WOUNDS,
            notes.AMBUSHES,
            notes.CRITICALS,
            notes.EFFECTS_END,
            notes.EFFECTS_STACK,
        ),
    ),
    Chapter(
        "check",
        "The percentile check",
        (
            notes.READING_DICE,
            notes.LEVEL_ROUNDING,
            notes.MODIFIERS,
            notes.LUCK,
            notes.LOWEST_TARGET,
        ),
    ),
    Chapter(
        "powers",
        "Activating powers",
        (
            notes.COST_PER_ATTEMPT,
            notes.RACIAL_ROUNDING,
            notes.NO_SEQURA_COST,
            notes.FAILED_SLOT,
            notes.TURNING_OFF,
            notes.NO_IA_TURN_OFF,
        ),
    ),
    Chapter(
        "expertise",
        "High-level expertise",
        (
            notes.BONUS_ROUNDING,
            notes.FORGOTTEN_SUBTRACTION,
            notes.HUNDREDS,
            notes.OMEGA_SUBTRACTION,
            notes.NO_MODE_UP,
        ),
    ),
    Chapter(
        "skills",
        "Skills, aptitudes and fortes",
        (notes.SPECIALISATION, notes.FORTE_DIVISION, notes.FIRST_CHARACTER),
    ),
)
SHORT_FORMS = {"A#": "slot", "IA": "Innate Ability", "e#": "Efficiency number"}
