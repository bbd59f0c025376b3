"""A table's own content: the notes that it can reword or fill, and its dice and effects."""

from aeious.core.dice import Amount
from aeious.outcomes import Carried
from aeious.settings.content import notes_of
from aeious.settings.effect_reading import read_effect

__all__ = ["Amount", "Carried", "notes_of", "read_effect"]
