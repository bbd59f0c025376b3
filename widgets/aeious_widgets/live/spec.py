"""A calculator's function and arguments as JSON, so that a browser can make the same call."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, cast

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious_widgets.live.tree import CalculatorError

_RULES = "$rules"


@dataclass(frozen=True)
class Spec:
    module: str
    """Empty for a widget that a page's own cell shows."""
    name: str
    id: str
    """Unique on its page. It begins the DOM ids and the keys in a share link."""
    arguments: dict[str, Any]

    def to_json(self) -> str:
        return json.dumps(vars(self), default=self._encode, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Spec":
        return cls(**json.loads(text, object_hook=_decode))

    @property
    def function(self) -> Callable[..., widgets.Widget]:
        decorated = getattr(import_module(self.module), self.name)
        return cast(Callable[..., widgets.Widget], decorated.__wrapped__)

    def make_tree(self) -> widgets.Widget:
        return self.function(**self.arguments)

    def _encode(self, argument: object) -> object:
        if isinstance(argument, Ruleset):
            return {_RULES: argument.differences()}
        raise CalculatorError(
            f"{self.name} was given a {type(argument).__name__}, which cannot reach the browser. "
            "Pass numbers, text, lists, dicts or a Ruleset."
        )


def _decode(found: dict[str, Any]) -> object:
    return AS_WRITTEN.changed(found[_RULES]) if _RULES in found else found
