"""The one control that opens any of our files or links, on any page of the table."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import ipywidgets as widgets

from aeious import RulesError
from aeious.table.arrival import Arrival
from aeious.table.backup_file import MOST_BYTES
from aeious.table.ledger.changes import Change
from aeious.table.night import night_arriving
from aeious.table.questions import Question
from aeious.table.shared_character import character_arriving
from aeious_widgets.kit.files import upload
from aeious_widgets.kit.inputs import fold
from aeious_widgets.kit.link_text import pack
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.state import State, unheard
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.arrivals import taking
from aeious_widgets.tools.arrivals.questions import Questions
from aeious_widgets.tools.arrivals.recognising import Kind, Recognised, in_file, in_link, in_parcel
from aeious_widgets.tools.table_tool import Action, TableTool

_MERGED = {Kind.CHARACTER: character_arriving, Kind.NIGHT: night_arriving}

Outcome = Change | Content


class Arrivals(widgets.VBox):
    """Put it among a tool's children, unnamed, and call its `draw` from the tool's."""

    def __init__(
        self,
        tool: TableTool,
        *,
        arrived: Callable[[Sequence[str]], object] = lambda _: None,
        other: Callable[[str, bytes], Outcome] | None = None,
        other_name: str = "",
        offers_play: bool = True,
        plays_rules: bool = True,
    ) -> None:
        """`arrived` is told the records' ids. `other` reads a file that is none of ours.

        A tool with a Play button of its own turns off `offers_play`. One that edits rules turns off
        `plays_rules`, and rules that arrive are then only added.
        """
        self._tool, self._arrived, self._other = tool, arrived, other
        kinds = ["house rules", "a character", "the end of the night", "a saved fight", "a backup"]
        *most, last = filter(None, [other_name, *kinds])
        self._kinds = f"{', '.join(most)} or {last}"

        self.link = State("link", in_link=True)
        """It holds a parcel only while that waits for answers, so a reload takes nothing twice."""
        marks(self.link).take = self._follow
        # New rules make the tool anew, and only what its controls hold comes through.
        self._news = State("arrived", in_link=False)
        self._news.observe(self._repeat_news, "value")
        self._to_play, self._offers_play = "", offers_play and plays_rules
        self._plays_rules = plays_rules
        self._play = tool.button("Play with these rules", self._play_rules, "primary")
        merge = tool.button("Take the update", self._answer, "primary")
        leave = tool.button("Ignore it", self._leave)
        self._questions = Questions(merge, leave)
        self._paste = widgets.Text(description="Or paste a link")
        opener = upload("Open a file", MOST_BYTES, self._file_chosen)
        take = tool.button("Open the link", partial(self._afresh, self._open_pasted), "primary")
        named = {"open": opener, "paste": self._paste, "open-link": take}
        name_controls(named | {"merge": merge, "leave": leave}, in_link=False)
        name_controls({"play-arrived": self._play}, in_link=False)
        hint = widgets.HTML(tag("p", f"It can be {self._kinds}.", cls="remark"))
        pasting = widgets.HBox([self._paste, take], **css("wrapping", "submits", "pasting"))
        ways = fold("Open a file or paste a link", hint, opener, pasting)
        children = [self._questions, self._play, ways, self.link, self._news]
        super().__init__(children, **css("arrivals"))
        set_shown(self._play, False)

    def draw(self) -> None:
        table, questions = self._tool.table, []
        if self.link.value:
            with suppress(RulesError):  # another tab has made it unfit, so there is nothing to ask
                questions = self._arrival(in_parcel(self.link.value)).questions
        if not questions:
            self.link.value = ""
        self._questions.ask(questions)
        offered = table.thing(self._to_play) if self._offers_play else None
        set_shown(self._play, offered is not None and offered is not table.in_force)

    def _follow(self, parcel: str) -> None:
        if parcel:
            self._tool.attempt(lambda: self._afresh(lambda: self._take(in_parcel(parcel))))

    def _file_chosen(self, name: str, content: Callable[[], bytes]) -> None:
        self._tool.attempt(lambda: self._afresh(lambda: self._open_file(name, content())))

    def _afresh(self, action: Action) -> Outcome:
        """What was offered before is withdrawn, so that no button acts on an earlier arrival."""
        self.link.value = self._to_play = ""
        return action()

    def _open_file(self, name: str, content: bytes) -> Outcome:
        try:
            if found := in_file(name, content):
                return self._take(found, name)
        except RulesError as error:
            is_named = str(error).startswith(name)
            raise RulesError(str(error) if is_named else f"{name}: {error}") from None
        if self._other:
            return self._other(name, content)
        raise RulesError(
            f"{name} is not {self._kinds}. Open a roster in a game's library or tracker."
        )

    def _open_pasted(self) -> Outcome:
        if not (pasted := self._paste.value.strip()):
            raise RulesError("Paste a link into the box first.")
        outcome = self._take(in_link(pasted))
        self._paste.value = ""
        return outcome

    def _take(self, found: Recognised, name: str = "The link") -> Outcome:
        table = self._tool.table
        if found.kind in _MERGED:
            if not (arrival := self._arrival(found)).questions:
                return self._merge(arrival)
            self.link.value = pack(found.kind, found.text)
            return "An update is waiting. Choose what to keep."
        if found.kind is Kind.PAGE:
            return taking.way_to_page(self._tool.host, found.text)
        if found.kind is Kind.BACKUP:
            outcome = taking.backup(self._tool, found.text)
            return self._make(outcome, ()) if isinstance(outcome, Change) else outcome
        if found.kind is Kind.FIGHT:
            return self._make(*taking.fight(self._tool, found.text, name))
        change, self._to_play = taking.rules(table, found.text, name, play=self._plays_rules)
        return self._make(change, [self._to_play] if self._to_play else [])

    def _arrival(self, found: Recognised) -> Arrival:
        return _MERGED[found.kind](self._tool.table, found.document)

    def _answer(self) -> Content:
        if not self.link.value:
            return "That update has been dealt with."
        arrival = self._arrival(in_parcel(self.link.value))
        if not set(arrival.questions) <= set(self._questions.asked):
            raise RulesError("Your own copy has changed meanwhile. Check the choices again.")
        return self._merge(arrival, self._questions.theirs)

    def _leave(self) -> Content:
        self.link.value = ""
        return "You ignored the update, and nothing has changed."

    def _merge(self, arrival: Arrival, theirs: Collection[Question] = ()) -> Content:
        change = arrival.change(theirs)
        if not arrival.alters_anything(theirs):
            self._tool.table.apply(replace(change, text=""))
        return self._make(change, arrival.records)

    def _play_rules(self) -> Content:
        said = self._tool.play(self._to_play)
        self._note_news()
        return said

    def _make(self, change: Change, records: Sequence[str]) -> Content:
        before, said = self._newest(), self._tool.make(change)
        if self._newest() == before:  # no value moved, so "Saved." and Undo have nothing to mean
            said = change.text
        else:
            self._note_news()
        self._arrived(records)
        return [said, taking.way_to_records(self._tool, records)]

    def _newest(self) -> str:
        return next((change.id for change in self._tool.table.ledger.history), "")

    def _note_news(self) -> None:
        with unheard(self._news, self._repeat_news):
            self._news.value = self._newest()

    def _repeat_news(self, _: object) -> None:
        change = self._tool.table.ledger.history.get(self._news.value)
        if change and change.id == self._newest():
            self._tool.attempt(lambda: change.text)
