"""How a pasted table was read, and the effects of any one of its rows."""

import ipywidgets as widgets

from aeious import RulesError
from aeious.core.working import count
from aeious.settings.d100_rows import Reading, TableRow, read_table, rolls_on
from aeious.settings.effect_reading import respelt, words_and_effects
from aeious.settings.effects import Effect, in_words
from aeious.settings.entry import read_text
from aeious.settings.fight_content import LONGEST_TABLE
from aeious.settings.pasted_rows import without_emphasis
from aeious_widgets.kit.effect_builder import EffectBuilder
from aeious_widgets.kit.form_parts import offer
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.kit.inputs import menu
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import name_controls, set_shown

_MOST_REMARKS = 8


class RowsPreview(widgets.VBox):
    """The box of rows holds the table. The builder only writes in that box."""

    def __init__(self, rows: widgets.Textarea, die: widgets.Dropdown, game: str) -> None:
        self._rows, self._die, self._kept = rows, die, set(rows.value.splitlines())
        self._reading: Reading | None = None
        self.builder, self._row = EffectBuilder(game), menu("Effects of the row", [])
        self._shown, self._choosing = widgets.HTML(), widgets.VBox([self._row, self.builder])
        name_controls({"row": self._row, "effects": self.builder}, in_link=False)
        super().__init__([self._shown, self._choosing], **css("rows-preview"))
        marks(self.builder).take = self._put
        rows.continuous_update = True
        for box in (rows, die):
            box.observe(lambda _: self.draw(), "value")
        self._row.observe(lambda _: self._draw_row(), "value")

    def draw(self) -> None:
        self._reading, self._shown.value = None, ""
        try:
            if lines := self.lines():
                reading = read_table(lines, int(self._die.value or 0))
                self._shown.value, self._reading = self._as_read(reading), reading
        except RulesError as error:
            self._shown.value = tag("p", str(error), cls="refused")
        set_shown(self._choosing, self._reading is not None)
        if self._reading:
            offer(self._row, [(self._label(one), one.rolls[0]) for one in self._reading.rows])
            self._draw_row()

    def lines(self) -> list[str]:
        """Bold is taken off what is pasted. A row that was kept with stars in it still has them."""
        lines = read_text(self._rows.value, "The table", 2 * LONGEST_TABLE).splitlines()
        return [line if line in self._kept else without_emphasis(line) for line in lines]

    def add_what_is_made(self) -> None:
        """An effect on show is meant to be kept, even if nobody has pressed Add."""
        if self._reading and (effects := self.builder.read()) != self.builder.value:
            self._put(effects)
            self.builder.clear_new()

    def _parts(self, row: TableRow) -> tuple[str, tuple[Effect, ...]]:
        try:
            return words_and_effects(row.text, self.builder.game)
        except RulesError as error:
            raise RulesError(f"The row for {rolls_on(row.die, row.rolls)}: {error}") from None

    def _label(self, row: TableRow) -> str:
        return f"{rolls_on(row.die, row.rolls)} {self._parts(row)[0][:40]}"

    def _as_read(self, reading: Reading) -> Content:
        lines = []
        for row in reading.rows:
            words, effects = self._parts(row)
            does = tag("strong", in_words(effects)) if effects else None
            lines.append((rolls_on(row.die, row.rolls), join(words, " ", does)))
        caption = f"Read as a d{reading.die} table of {count(len(lines), 'row')}"
        remarks = reading.remarks[:_MOST_REMARKS]
        if more := len(reading.remarks) - len(remarks):
            remarks.append(f"And {more} more like these.")
        return join(
            table(caption, ("Roll", "Result"), lines, cls="wordy"),
            tag("ul", [tag("li", remark) for remark in remarks]) if remarks else None,
        )

    def _draw_row(self) -> None:
        for row in self._reading.rows if self._reading else ():
            if row.rolls[0] == self._row.value:
                self.builder.value = self._parts(row)[1]

    def _put(self, effects: tuple[Effect, ...]) -> None:
        rows = []
        for row in self._reading.rows if self._reading else ():
            if row.rolls[0] == self._row.value:
                row = row._replace(text=respelt(self._parts(row)[0], effects) or "Nothing more")
            rows.append(str(row))
        self._rows.value, marks(self._rows).is_draft = "\n".join(rows), True
