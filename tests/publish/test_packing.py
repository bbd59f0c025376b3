"""Which of the browser's modules travel together."""

from aeious_publish.runtime.node.packing import STEP, packs, reached_from


def test_a_module_brings_its_packages_and_all_that_they_import():
    imports = {"a": ["b.c"], "b": ["d"], "d": ["a"], "e": ["f"]}
    assert reached_from(["a"], imports) == {"a", "b", "b.c", "d"}


def test_a_module_goes_with_the_lightest_use_that_needs_it():
    sizes = {"boot": 9 * STEP, "dice": 1, "engine": STEP, "tool": STEP, "form": 1, "unused": 1}
    uses = [{"dice", "engine", "tool", "form"}, {"boot", "dice", "built-in"}, {"dice", "engine"}]
    wanted = [{"boot", "dice"}, {"engine"}, {"tool", "form"}, {"unused"}]
    assert packs({"boot", "built-in"}, uses, sizes) == wanted
