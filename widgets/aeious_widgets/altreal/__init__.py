"""The calculators and tables of AltReal. The names in `__all__` are public."""

from aeious.core.exports import lazily

__all__, __getattr__ = lazily(
    __name__,
    {
        "action": "action_calculator free_dodge_calculator",
        "background": "background_calculator",
        "blows": "called_shot_odds damage_odds duel_odds",
        "chances": "altreal_curves altreal_reach altreal_tries grade_odds",
        "chart": "chart_calculator",
        "drawings": "ten_steps",
        "figures": "call_figure d20_figure damage_figure grade_figure ladder_figure "
        "mastery_figure wound_figure",
        "health": "health_calculator",
        "key_number": "chart_table key_number_calculator",
        "loop": "loop_calculator",
        "quiz": "altreal_quiz chart_drill",
        "screen": "altreal_screen starter_table",
        "story": "altreal_story",
        "tools": "altreal_blank_sheet altreal_forecast altreal_library altreal_odds altreal_sheet "
        "altreal_archetypes altreal_first_character altreal_workbench",
        "tracker": "combat_tracker",
    },
)
