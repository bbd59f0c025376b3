"""The notes that a table's own content can reword or fill."""

from aeious.settings.content import notes_of

__all__ = ["notes_of"]
