"""Import time counts in the browser, so a page loads no tool but its own."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("game", "calculator", "unwanted"),
    [
        ("aeious", "check_calculator", "tools"),
        ("altreal", "chart_calculator", "tools"),
        ("aeious", "aeious_sheet", "tools.bench"),
        ("altreal", "combat_tracker", "tools.bench"),
    ],
)
def test_a_calculator_leaves_other_tools_unloaded(game, calculator, unwanted):
    program = (
        f"from aeious_widgets.{game} import {calculator}; {calculator}(); "
        "import sys; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert f"aeious_widgets.{game}" in loaded
    assert f"aeious_widgets.{unwanted}" not in loaded
