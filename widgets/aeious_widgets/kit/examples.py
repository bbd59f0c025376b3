"""Worked examples. The calculator itself computes each one, and one tap loads it there."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN
from aeious_widgets.kit.calculator import Calculator
from aeious_widgets.kit.html_pieces import working
from aeious_widgets.kit.inputs import button
from aeious_widgets.kit.panel import View, view_of
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import join, plain_text, tag
from aeious_widgets.live.session import LINK_VERSION, Session
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.styles import for_site
from aeious_widgets.live.tree import CalculatorError

_LOAD = "Load in the calculator"


@dataclass(frozen=True)
class Example:
    situation: str
    inputs: dict[str, object]
    """By control name, as a share link holds them."""
    from_source: bool = False
    """The source's own examples keep the rules as written in every edition."""

    @property
    def link(self) -> dict[str, str]:
        return {key: str(value) for key, value in self.inputs.items()}


class Examples(widgets.VBox):
    def __init__(self, calculator: Calculator, *examples: Example) -> None:
        self._id = calculator.spec.id
        self._cards = [(example, *_worked(example, calculator.spec)) for example in examples]
        shown = [
            widgets.VBox(
                [
                    widgets.HTML(card),
                    button(_LOAD, partial(calculator.session.start_again, example.link)),
                ],
                **css("example"),
            )
            for example, _, card in self._cards
            if not for_site()
        ]
        super().__init__(shown, **css("printed"))
        marks(self).is_printed = True  # on the site it has links for buttons

    def __repr__(self) -> str:
        return " | ".join(plain_text(view.answer) for _, view, _ in self._cards)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if for_site():
            cards = [
                tag("div", card, self._loader(example), cls="example")
                for example, _, card in self._cards
            ]
            return {"text/plain": repr(self), "text/html": tag("div", cards, cls="examples")}
        lines = (f"- {one.situation} **{plain_text(view.answer)}**" for one, view, _ in self._cards)
        bundle = dict(super()._repr_mimebundle_(**options))
        return bundle | {"text/plain": repr(self), "text/markdown": "\n".join(lines)}

    def _loader(self, example: Example) -> Markup:
        inputs = {f"{self._id}.{key}": text for key, text in example.link.items()}
        address = f"?{urlencode({'v': LINK_VERSION} | inputs)}#{self._id}"
        name = f"{_LOAD}: {example.situation}"
        return tag("a", _LOAD, href=address, cls="button", data_loads=self._id, aria_label=name)


def _worked(example: Example, spec: Spec) -> tuple[View, Markup]:
    here = view = _solved(example, spec)
    if example.from_source and spec.arguments.get("rules", AS_WRITTEN) != AS_WRITTEN:
        view = _solved(example, replace(spec, arguments=spec.arguments | {"rules": AS_WRITTEN}))
    mark = tag("span", "as written", cls="badge as-written") if example.from_source else None
    worked = tag(
        "div",
        tag("p", example.situation, " ", mark, cls="situation"),
        tag("div", view.answer, cls="result"),
        working(steps) if (steps := view.steps or view.gist) else None,
        cls="as-written" if example.from_source else None,
    )
    if here.answer == view.answer:
        return view, worked
    return view, join(worked, tag("p", tag("strong", "In this edition: "), plain_text(here.answer)))


def _solved(example: Example, spec: Spec) -> View:
    session = Session(spec.make_tree(), spec.id)
    if not session.follow_link(example.link):
        problem = session.refusal or "it names a control that is not there"
        raise CalculatorError(f"The example “{example.situation}” does not load: {problem}")
    return view_of(session.tree)
