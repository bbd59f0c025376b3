"""A sheet, as its views see it."""

from collections.abc import Mapping
from typing import Any, Protocol

import ipywidgets as widgets

from aeious.fights.engine.scene import Who
from aeious_widgets.live.markup import Content
from aeious_widgets.tools.table_tool import Action


class Owner(Protocol[Who]):
    @property
    def who(self) -> Who:
        """The character on show, as the table has them now."""

    @property
    def fields(self) -> Mapping[str, Any]:
        """Their record."""

    def keep_build(self, after: Who, said: str) -> Content: ...

    def keep_condition(self, after: Who, said: str) -> Content: ...

    def button(self, text: str, action: Action, style: str = "") -> widgets.Button: ...

    def attempt(self, action: Action) -> None: ...

    def carry_out(self, action: Action) -> None: ...
