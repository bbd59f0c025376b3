"""Divides the browser's modules into packs, so that a page fetches little that it does not import.

A use is the set of modules that one thing needs, such as a calculator. A module goes with the
lightest use that needs it, so code that only a heavier use imports never reaches a lighter one.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

STEP = 300_000
"""Uses share a pack if their weights round down to the same multiple of this.

A weight is bytes of bytecode beyond the start's, and shrinks to under a third on the way.
"""


def reached_from(modules: Iterable[str], imports: Mapping[str, Iterable[str]]) -> set[str]:
    """These modules, their packages, and all that they import in turn."""
    reached: set[str] = set()
    waiting = list(modules)
    while waiting:
        if (module := waiting.pop()) and module not in reached:
            reached.add(module)
            waiting += [module.rpartition(".")[0], *imports.get(module, ())]
    return reached


def packs(start: set[str], uses: Iterable[set[str]], sizes: Mapping[str, int]) -> list[set[str]]:
    """Every module that has a size, once. Python starts with the first pack."""
    needs_by_step = defaultdict(set, {0: start & sizes.keys()})
    for use in uses:
        need = (use & sizes.keys()) - start
        needs_by_step[sum(sizes[module] for module in need) // STEP] |= need
    packed: list[set[str]] = []
    for need in (*(needs_by_step[step] for step in sorted(needs_by_step)), set(sizes)):
        if new := need.difference(*packed):
            packed.append(new)
    return packed
