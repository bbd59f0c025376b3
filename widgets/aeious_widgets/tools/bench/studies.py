"""The bench's panels, in the order of their buttons."""

from aeious_widgets.tools.bench.panels.curve import Curve
from aeious_widgets.tools.bench.panels.goal import Goal
from aeious_widgets.tools.bench.panels.variants import Variants
from aeious_widgets.tools.bench.panels.what_matters import WhatMatters
from aeious_widgets.tools.bench.study import Study

STUDIES: tuple[type[Study], ...] = (Variants, Curve, WhatMatters, Goal)
