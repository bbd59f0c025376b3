"""The book's calculators. The names in `__all__` are public: they make a calculator of your own."""

from aeious_widgets.edition import edition_rules
from aeious_widgets.live.calculator import calculator
from aeious_widgets.live.tree import Answer, name_controls

__all__ = ["Answer", "calculator", "edition_rules", "name_controls"]
