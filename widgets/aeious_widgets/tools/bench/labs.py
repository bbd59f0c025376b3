"""An odds lab that stands under the bench, and answers by the rules that its sliders show."""

import inspect
from collections.abc import Callable, Collection
from functools import partial, wraps
from typing import Any

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.table.ledger.lines import SHELF
from aeious.table.rule_moves import called, set_in_draft
from aeious_widgets.kit.calculator import Calculator, calculator
from aeious_widgets.kit.panel import Panel
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.hosts import Host, PageHost
from aeious_widgets.live.markup import tag
from aeious_widgets.live.session import Session
from aeious_widgets.live.tree import Detail


def lab(function: Callable[..., Any]) -> Callable[..., Calculator]:
    """As `calculator`, for a Panel that takes `rules`. It then takes `on_bench` too."""

    @wraps(function)
    def make(*args: Any, on_bench: bool = False, **kwargs: Any) -> widgets.Widget:
        if not on_bench:
            return function(*args, **kwargs)
        return OnBench(partial(function, *args, **kwargs), kwargs.get("rules", AS_WRITTEN))

    own = inspect.signature(function)
    flag = inspect.Parameter("on_bench", inspect.Parameter.KEYWORD_ONLY, default=False)
    vars(make)["__signature__"] = own.replace(parameters=[*own.parameters.values(), flag])
    return calculator(make)


class OnBench(Abilities, widgets.VBox):
    """A lab's very controls depend on the rules, so it is made again when the draft changes."""

    role = Role.TOOL
    keeps = (SHELF,)

    def __init__(self, make: Callable[..., Panel], rules: Ruleset) -> None:
        self._make, self._rules, self._panel = make, rules, make()
        self._host: Host = PageHost()
        self._host.table.published = rules
        self._under = Detail("under-draft")
        super().__init__([self._under, self._panel])
        self.prepared = self._panel.prepared
        if self.prepared is True:  # the usual ones are only for those that keep nothing
            first = Session(self._panel, "lab")
            self.prepared = [[first.controls[first.lead]]] if first.lead else []

    @property
    def filled_from_table(self) -> Collection[widgets.Widget]:
        return self._panel.filled_from_table

    @property
    def unfinished(self) -> bool:
        return self._panel.unfinished

    def go_on(self) -> None:
        self._panel.go_on()

    def keep_in(self, host: Host) -> None:
        self._host = host
        self._panel.keep_in(host)
        self.follow_table()

    def follow_table(self) -> None:
        table = self._host.table
        draft = set_in_draft(table)
        rules = table.rules if draft.unsettled else draft.rules
        if rules != self._rules:
            self._remake(rules)
        self._panel.follow_table()
        said = f"This uses your draft, {called(draft)}, which you do not play with yet."
        self._under.value = tag("p", said) if rules != table.rules else ""

    def _remake(self, rules: Ruleset) -> None:
        old, new = self._panel, self._make(rules=rules)
        new.keep_in(self._host)
        with new.changing_many():
            Session(new, "lab").take_up(Session(old, "lab").inputs())
            new.take_place_of(old)
        self._rules, self._panel, self.children = rules, new, (self._under, new)
