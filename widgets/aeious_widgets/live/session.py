"""One calculator in use on a page: it takes the page's events and gives back HTML."""

import traceback
from base64 import b64decode
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

import ipywidgets as widgets

from aeious import RulesError
from aeious_widgets.live import internals, values
from aeious_widgets.live.abilities import abilities_of
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.marks import marks
from aeious_widgets.live.render import Renderer, ensure_supported
from aeious_widgets.live.tree import Answer, CalculatorError, controls_by_key, walk

LINK_VERSION = 1

Event = Mapping[str, Any]
"""{"key"} with a "value" as text, "steps" of an arrow key, "files", or nothing for a click.

It is "early" if the reader made it on the page as it was built, before Python had drawn anything.
It has a "subject" too, if the control had one when the reader used it.
"""


class Session:
    def __init__(self, tree: widgets.Widget, page_id: str, *, in_cell: bool = False) -> None:
        """A tree `in_cell` needs no Answer: the first thing that it shows will do."""
        everything = list(walk(tree))
        for widget in everything:
            ensure_supported(widget, in_cell=in_cell)
        answers = [widget for widget in everything if isinstance(widget, Answer)]
        if in_cell and not answers:
            kinds = (widgets.Output, widgets.HTML)
            answers = [
                widget for kind in kinds for widget in everything if isinstance(widget, kind)
            ][:1]
            if not answers:  # a refusal needs somewhere to stand
                answers = [widgets.HTML()]
                tree = widgets.VBox([tree, *answers])
        if len(answers) != 1:
            raise CalculatorError(f"{page_id} needs exactly one Answer, not {len(answers)}.")
        self.tree, self.answer = tree, answers[0]
        self.abilities = abilities_of(tree)
        self.controls = controls_by_key(tree)
        self._renderer = Renderer(page_id, self.answer)
        self._defaults = self._linked_values()
        self._typed: dict[str, values.Typed] = {}
        self._failure = ""

    @property
    def refusal(self) -> str:
        """Why there is no answer, if there is none."""
        return self._ousting or (self.answer.refusal if isinstance(self.answer, Answer) else "")

    @property
    def _ousting(self) -> str:
        refusals = (typed.refusal for typed in self._typed.values())
        return next(filter(None, refusals), self._failure)

    @property
    def lead(self) -> str | None:
        """The key of the first slider: the one that the page is about."""
        return next((k for k, c in self.controls.items() if isinstance(c, values.SLIDERS)), None)

    @property
    def saves(self) -> bool:
        return bool(self.abilities.keeps)

    def keep_in(self, host: Host) -> None:
        if self.saves:
            self.abilities.keep_in(host)
            self.controls = controls_by_key(self.tree)

    def follow_table(self) -> None:
        self.abilities.follow_table()
        self._take_stock()

    @property
    def has_link(self) -> bool:
        return bool(self._defaults) and self.abilities.offers_link

    def fragments(self, menus: Collection[str] = ()) -> list[str]:
        return self._renderer.fragments(self.tree, self.controls, self._typed, self._ousting, menus)

    def reply(self, menus: Collection[str] = ()) -> dict[str, Any]:
        """How it stands, as a page wants it. `menus` names the long lists that the page holds."""
        # A link to a refusal would open as damaged, so the page keeps its last good one.
        link = None if self.refusal else self.link()
        html, inputs = "".join(self.fragments(menus)), self.inputs()
        reply = {"html": html, "link": link, "inputs": inputs, "unfinished": self.unfinished}
        return reply | {"awake": True} if self.abilities.keeps_screen_awake else reply

    @property
    def unfinished(self) -> bool:
        return self.abilities.unfinished and not self._ousting

    def go_on(self) -> None:
        if self.unfinished:
            self.abilities.go_on()
            self.controls = controls_by_key(self.tree)

    def finish(self) -> None:
        while self.unfinished:
            self.go_on()

    def link(self) -> dict[str, str]:
        """The inputs that differ from their defaults."""
        linked = self._linked_values().items()
        return {key: text for key, text in linked if text != self._defaults.get(key)}

    def follow_link(self, link: Mapping[str, str]) -> bool:
        """Set the inputs that a link carries. False means that the link is damaged."""
        if not link.keys() <= self._defaults.keys() and self.abilities.keeps:
            return False  # before anything is kept
        try:
            singly = self.abilities.take_link(link)
        except RulesError:
            return False
        for key in self._defaults:
            if key in singly:
                self.handle([{"key": key, "value": singly[key]}])
        self.abilities.link_followed(link)
        self._take_stock()
        self._unfold(set(link))
        return link.keys() <= self._defaults.keys() and not self.refusal

    def inputs(self) -> dict[str, str]:
        """What every control shows, in a link or not, and refused or not."""
        inputs = {}
        for key, control in self.controls.items():
            noted = marks(control)
            # The table has a newer word on whatever it has taken.
            is_own = not noted.take or noted.is_draft or key in self._typed
            if is_own and isinstance(control, values.VALUED):
                inputs[f"{key} {noted.subject}" if noted.subject else key] = self.shown(key)
        return inputs

    def take_up(self, inputs: Mapping[str, str]) -> None:
        """Go on from the `inputs` of a session that was lost."""
        filled = self.abilities.filled_from_table
        # Those with a subject come last, since another input may choose that subject.
        for name, text in sorted(inputs.items(), key=lambda pair: " " in pair[0]):
            key, _, subject = name.partition(" ")
            control = self.controls.get(key)
            if control is not None and control not in filled and self.shown(key) != text:
                self.handle([{"key": key, "value": text, "subject": subject}])

    def shown(self, key: str) -> str:
        return self._typed[key].text if key in self._typed else values.text_of(self.controls[key])

    def start_again(self, link: Mapping[str, str]) -> None:
        self.follow_link({**self._defaults, **link})

    def acts_on_table(self, event: Event) -> bool:
        """Whether it is a tap, or input to a control that shows a kept value."""
        control = self.controls.get(event["key"])
        if control is None:
            return bool(event["key"])
        is_kept = bool(marks(control).take) and "files" not in event
        return is_kept or isinstance(control, widgets.Button)

    def handle(self, events: Iterable[Event]) -> None:
        for event in events:
            control = self.controls.get(event["key"])
            # A second tap may arrive for a control that the first one removed or disabled.
            if control is None or control.disabled:
                continue
            if event.get("subject", marks(control).subject) != marks(control).subject:
                continue
            self._failure = ""
            try:
                self._apply(control, event)
            except RulesError as error:
                self._failure = str(error)
            except Exception as error:
                traceback.print_exc()
                self._failure = f"This calculator failed: {type(error).__name__}: {error}"
            self._take_stock()

    def _take_stock(self) -> None:
        self.controls = controls_by_key(self.tree)
        self._typed = {
            key: typed
            for key, typed in self._typed.items()
            if key in self.controls and values.text_of(self.controls[key]) == typed.held
        }

    def _apply(self, control: widgets.Widget, event: Event) -> None:
        if isinstance(control, widgets.Button):
            internals.click(control)
        elif isinstance(control, widgets.FileUpload):
            control.value = tuple(_uploaded(file) for file in event["files"])
        elif "steps" in event:
            self._enter(event["key"], values.nudged(control, event["steps"]))
        else:
            self._enter(event["key"], event["value"])

    def _enter(self, key: str, text: str) -> None:
        control = self.controls[key]
        self._typed.pop(key, None)
        try:
            trait, value = values.trait_for(control, text)
            if take := marks(control).take:
                take(values.chosen(control, value) if trait == "index" else value)
                self._failure = marks(control).refusal
                return
        except RulesError as error:
            self._typed[key] = values.Typed(text, values.text_of(control), str(error))
            return
        if isinstance(control, values.NUMBERS):  # "1," is on its way to "1,500"
            self._typed[key] = values.Typed(text, values.spelt(control, value))
        setattr(control, trait, value)

    def _linked_values(self) -> dict[str, str]:
        return {
            key: values.text_of(control)
            for key, control in self.controls.items()
            if isinstance(control, values.VALUED) and marks(control).in_link
        }

    def _unfold(self, keys: set[str]) -> None:
        """Open the folds that hide these controls, so that no input in force is out of sight."""
        changed = {self.controls[key] for key in keys & self.controls.keys()}
        for fold in walk(self.tree):
            if isinstance(fold, widgets.Accordion):
                for place, child in enumerate(fold.children):
                    if not changed.isdisjoint(walk(child)):
                        fold.selected_index = place


def _uploaded(file: Mapping[str, Any]) -> dict[str, object]:
    """A file as FileUpload holds one."""
    return {
        "name": file["name"],
        "type": file["type"],
        "size": file["size"],
        "content": memoryview(b64decode(file["content"])),
        "last_modified": datetime.fromtimestamp(file["modified"] / 1000, UTC),
    }
