"""What pages and calculators of either game are made with. The names in `__all__` are public."""

import sys

from aeious.core.exports import lazily
from aeious_widgets.edition import edition_rules, published_rules
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.live.tree import Answer, name_controls

_for_pages, __getattr__ = lazily(
    __name__,
    {
        "tools.reference.differences": "edition_differences edition_notice",
        "tools.reference.rules_in_force": "rules_in_force",
        "tools.table_page.page": "your_table",
        "kit.chance_plot": "chance_plot",
        "kit.examples": "Example Examples",
        "kit.worked_example": "example",
        "kit.printed": "Printed callouts labelled rulings starter_effects table_rules",
        "side_by_side": "comparison_calculator games_compared",
    },
)
__all__ = ["Answer", "calculator", "edition_rules", "name_controls", "published_rules"]
__all__ += _for_pages

if "IPython.core.formatters" in sys.modules:  # never in a browser
    from aeious_widgets.formatters import draw_results

    draw_results()
