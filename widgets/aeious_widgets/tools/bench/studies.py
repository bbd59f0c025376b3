"""The bench's panels, in the order of their buttons."""

from aeious_widgets.tools.bench.study import Study

STUDIES: tuple[type[Study], ...] = ()
