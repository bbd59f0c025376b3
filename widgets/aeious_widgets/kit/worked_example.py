"""A worked example that changes in place: drag or type its numbers, and the sentence follows."""

from collections.abc import Callable, Mapping, Sequence
from html import unescape
from inspect import signature
from string import Formatter
from typing import Any

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.core.dice import read_roll
from aeious.core.errors import LARGEST
from aeious_widgets.kit.calculator import Calculator, calculator
from aeious_widgets.kit.html_pieces import working
from aeious_widgets.kit.inputs import menu
from aeious_widgets.kit.panel import view_of
from aeious_widgets.live import values
from aeious_widgets.live.abilities import Abilities
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import join, plain_text, tag
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.tree import (
    Answer,
    CalculatorError,
    Detail,
    name_controls,
    set_class,
    set_shown,
)

_AS_WRITTEN = join(" ", tag("span", "as written", cls="badge as-written"))
_RESET = tag("button", "Reset", type="button", data_action="reset")
"""The page's own Reset, which also clears half-typed text and works before Python is up."""


def example(
    of: Callable[..., Calculator],
    sentence: str,
    inputs: Mapping[str, object],
    *,
    rules: Ruleset,
    from_source: bool = False,
    picture: bool = False,
    slider: tuple[str, int, int] | None = None,
) -> Calculator:
    """What the calculator `of` says to these inputs, which go by their names in a share link.

    Each `{name}` in the sentence is that input, for the reader to change. `slider` gives one of
    them a slider too, as its name and ends. The source's own examples keep the rules as written,
    until the reader changes them.
    """
    texts = {name: str(value) for name, value in inputs.items()}
    return worked_example(
        of.__module__,
        of.__name__,
        sentence,
        texts,
        rules=rules,
        from_source=from_source,
        picture=picture,
        slider=slider,
    )


@calculator
def worked_example(
    module: str,
    name: str,
    sentence: str,
    inputs: dict[str, str],
    *,
    rules: Ruleset,
    from_source: bool,
    picture: bool,
    slider: Sequence[Any] | None,
) -> widgets.Widget:
    def opened(under: Ruleset) -> Session:
        spec = Spec(module, name, name, {})
        if "rules" in signature(spec.function).parameters:
            spec.arguments["rules"] = under
        if not (session := Session(spec.make_tree(), name)).follow_link(inputs):
            problem = session.refusal or "it names a control that is not there"
            raise CalculatorError(f"The example “{sentence}” does not load: {problem}")
        return session

    editions = dict.fromkeys((AS_WRITTEN, rules) if from_source else (rules,))
    tree = _Example([*map(opened, editions)], sentence, from_source=from_source, picture=picture)
    if slider:
        tree.add_slider(*slider)
    return tree


class _Example(Abilities, widgets.VBox):
    """The last session is this edition's. One before it has the rules as written."""

    offers_link = False
    opens_on_touch = True

    def __init__(
        self, sessions: Sequence[Session], sentence: str, *, from_source: bool, picture: bool
    ) -> None:
        self._sessions, self._has_picture = sessions, picture
        self._from_source = from_source
        self._answer, self._detail = Answer(), Detail()
        self._reset = widgets.HTML(_RESET, **css("reset"))
        self._blanks: dict[str, widgets.Widget] = {}
        words = []
        for text, key, _, _ in Formatter().parse(sentence):
            words.append(widgets.HTML(join(text)))
            if key:
                self._blanks[key] = _blank(sessions[0].controls[key])
                self._blanks[key].observe(self._refresh, "value")
                words.append(self._blanks[key])
        self.situation = "".join(map(_as_words, words)) + " "
        if from_source:
            words.append(widgets.HTML(_AS_WRITTEN))
        self._start = self._texts()
        name_controls(self._blanks)
        said = widgets.HBox(words, **css("sentence"))
        super().__init__([said, self._answer, self._reset, self._detail], **css("worked"))
        self._refresh()

    def add_slider(self, key: str, low: int, high: int) -> None:
        box = self._blanks[key]
        step = _track_step(low, high)
        track = widgets.IntSlider(box.value, min(low, box.value), max(high, box.value), step)
        track.readout, track.tooltip = False, box.tooltip
        name_controls({f"{key}-slider": track}, in_link=False)

        def follow(change: Any) -> None:
            if change.new != min(max(box.value, track.min), track.max):
                box.value = change.new

        track.observe(follow, "value")
        box.observe(lambda change: track.set_trait("value", change.new), "value")
        sentence, *rest = self.children
        self.set_trait("children", (sentence, track, *rest))

    def _texts(self) -> dict[str, str]:
        return {key: values.text_of(blank) for key, blank in self._blanks.items()}

    def _refresh(self, _: object = None) -> None:
        texts = self._texts()
        is_as_written = self._from_source and texts == self._start
        set_shown(self._reset, texts != self._start)
        set_class(self, "as-written", on=is_as_written)
        sessions = self._sessions if is_as_written else self._sessions[-1:]
        for session in sessions:
            for key, text in texts.items():
                if text != session.shown(key):
                    session.handle([{"key": key, "value": text}])
        self._show(*sessions)

    def _show(self, first: Session, *others: Session) -> None:
        if first.refusal:
            self._answer.refuse(first.refusal)
            self._detail.value = ""
            return
        view = view_of(first.tree)
        here = [
            tag("p", tag("strong", "In this edition: "), plain_text(other.answer.value))
            for other in others
            if other.answer.value != first.answer.value
        ]
        self._answer.show(view.answer)
        steps = view.steps or view.gist
        self._detail.value = join(
            tag("div", view.picture, cls="picture") if self._has_picture else None,
            working(steps) if steps else None,
            here,
        )


def _as_words(part: widgets.Widget) -> str:
    return unescape(part.label if isinstance(part, values.CHOICES) else values.text_of(part))


def _drag_step(value: int) -> int:
    """A drag changes a small number by one, and a larger one in its second digit."""
    size = abs(value)
    return 1 if size < 200 else int(10 ** (len(str(size)) - 2))


def _track_step(low: int, high: int) -> int:
    """The finest of 1, 10, 100 and so on that leaves the build at most 300 steps to prepare."""
    step = 1
    while high - low > 300 * step:
        step *= 10
    return step


def _blank(control: widgets.Widget) -> widgets.Widget:
    """A small twin of a calculator's control, to stand in a sentence."""
    if isinstance(control, values.CHOICES):
        options = [(label, text) for text, label in values.options(control).items()]
        blank = menu("", options, values.text_of(control))
    else:
        is_roll = marks(control).is_roll
        value = read_roll(control.value) if is_roll else int(control.value)
        if isinstance(control, values.BOUNDED):
            low, high = control.min, control.max
        else:
            low, high = marks(control).ends or (-LARGEST, LARGEST)
        blank = widgets.BoundedIntText(value, low, high, _drag_step(value))
        marks(blank).is_roll = is_roll
    blank.tooltip = marks(control).quantity or control.description
    return blank
