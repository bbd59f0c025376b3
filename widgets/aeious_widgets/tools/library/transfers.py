"""Rosters and backups, into the library and out of it."""

from collections.abc import Callable

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.fights.engine.fight import MOST_BYTES
from aeious.settings.house_rules import text_of
from aeious.table.backups import read_backup, write_backup
from aeious.table.library import Shelf
from aeious_widgets.kit.files import upload
from aeious_widgets.kit.form_parts import section
from aeious_widgets.kit.inputs import button, fold, pick, row
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import set_shown
from aeious_widgets.tools.library import edits
from aeious_widgets.tools.reference.differences import changes_in_words
from aeious_widgets.tools.reference.rules_link import rules_question
from aeious_widgets.tools.tracker.autosave import STORAGE_ADVICE
from aeious_widgets.tools.tracker.roster import roster_advice, roster_box

Action = Callable[[edits.Kept], str]
_ROSTERS_LACK = "A roster holds the combat numbers. Only a backup holds skills and other lists."
_BACKUPS_HOLD = (
    "A backup holds both games' characters and encounters, and the rules in force. Restoring puts "
    "back what it holds, and keeps whatever else you have."
)


class Transfers(widgets.VBox):
    def __init__(self, kept: edits.Kept, rules: Ruleset, attempt: Callable[[Action], None]) -> None:
        self._rules, self._offered, self._attempt = rules, rules, attempt
        self._typed, self._question = roster_box(kept.game), widgets.HTML()
        self._into = pick("Rows with no Side go to", [("Bestiary", "bestiary"), ("Party", "party")])
        roster = {
            "add": button("Import", lambda: attempt(self._import_typed), "primary"),
            "file": self._opener("Import a CSV file", self._import_file),
            "export": button("Export as CSV", lambda: attempt(self._export)),
        }
        backup = {
            "save": button("Save a backup", lambda: attempt(self._back_up)),
            "open": self._opener("Restore a backup", self._restore),
        }
        choices = {
            "play": button("Play with these rules", lambda: attempt(self._play), "primary"),
            "keep": button("Keep my rules", lambda: attempt(self._decline)),
        }
        self._asking = section("rules", choices, self._question, row(*choices.values()))
        set_shown(self._asking, False)
        importing = section(
            "roster",
            {"text": self._typed, "into": self._into, **roster},
            *(self._typed, self._into, row(*roster.values())),
            _advice(roster_advice(kept.game), _ROSTERS_LACK),
        )
        keeping = section(
            "backup", backup, row(*backup.values()), _advice(_BACKUPS_HOLD, STORAGE_ADVICE)
        )
        super().__init__(
            [
                fold("Import or export a roster", importing),
                fold("Back up the whole table", self._asking, keeping),
            ]
        )

    def withdraw_offer(self) -> None:
        self._offer(self._rules)

    def _opener(self, text: str, take: Callable[[edits.Kept, bytes], str]) -> widgets.FileUpload:
        def chosen(name: str, content: Callable[[], bytes]) -> None:
            def opening(kept: edits.Kept) -> str:
                saved = content()
                try:
                    return take(kept, saved)
                except RulesError as error:
                    raise RulesError(f"{name}: {error} Nothing has changed.") from None

            self._attempt(opening)

        return upload(text, MOST_BYTES, chosen)

    def _import_typed(self, kept: edits.Kept) -> str:
        news = edits.import_roster(kept, self._typed.value, Shelf(self._into.value))
        self._typed.value = ""
        return news

    def _import_file(self, kept: edits.Kept, content: bytes) -> str:
        text = text_of(content, "Save it as CSV, or paste it.")
        return edits.import_roster(kept, text, Shelf(self._into.value))

    def _export(self, kept: edits.Kept) -> str:
        return kept.host.offer(f"{kept.game.name}-roster.csv", edits.export_roster(kept))

    def _back_up(self, kept: edits.Kept) -> str:
        if kept.is_unreadable:
            raise RulesError(kept.warning)
        return kept.host.offer("table-backup.json", write_backup(kept.library, self._rules))

    def _restore(self, kept: edits.Kept, content: bytes) -> str:
        backup = read_backup(content)
        news = edits.restore(kept, backup)
        self._offer(backup.rules or self._rules)
        return news + " It also offers other rules." * (self._offered != self._rules)

    def _offer(self, rules: Ruleset) -> None:
        self._offered, differs = rules, rules != self._rules
        self._question.value = rules_question(self._rules, rules) if differs else ""
        set_shown(self._asking, differs)

    def _play(self, kept: edits.Kept) -> str:
        if self._offered == self._rules:
            return "You already play with these rules."
        said = kept.host.play(self._offered, changes_in_words(self._offered))
        self._rules = self._offered
        self.withdraw_offer()
        return said

    def _decline(self, _: edits.Kept) -> str:
        self.withdraw_offer()
        return "You kept your rules."


def _advice(*sentences: str) -> widgets.HTML:
    return widgets.HTML(tag("p", " ".join(sentences), cls="advice"))
