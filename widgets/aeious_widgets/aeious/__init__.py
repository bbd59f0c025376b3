"""The calculators and tables of AEIOUS. The names in `__all__` are public."""

from aeious.core.exports import lazily

__all__, __getattr__ = lazily(
    __name__,
    {
        "chances": "activation_odds aeious_curves aeious_reach aeious_tries",
        "check": "check_calculator",
        "combat": "attack_calculator",
        "expertise": "expertise_calculator thresholds_table",
        "parties": "party_matrix period_odds",
        "powers": "clash_calculator power_calculator turn_off_calculator",
        "quiz": "aeious_quiz",
        "screen": "aeious_screen",
        "skills": "skill_calculator",
        "story": "aeious_story",
        "tools": "aeious_blank_sheet aeious_forecast aeious_library aeious_odds aeious_sheet "
        "aeious_archetypes aeious_first_character aeious_workbench",
        "tracker": "period_tracker",
        "turn": "turn_calculator turn_shape",
    },
)
