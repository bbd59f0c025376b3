"""Every change in a draft, of both games, each beside the button that takes it back."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from zlib import crc32

import ipywidgets as widgets

from aeious import AS_WRITTEN
from aeious.settings.changes_in_words import setting_value
from aeious.settings.content import LISTS
from aeious.settings.content_lists import read_lists
from aeious.settings.ruleset import GAMES, SETTINGS
from aeious.table.rule_sets import Changes
from aeious_widgets.kit.inputs import button
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import name_controls

Line = tuple[str, str, Content, Callable[[], None]]
"""A stable key, a name, what to show, and what its button does."""


class Lines(widgets.VBox):
    """Lines of text, each with one button. Their widgets are reused, since making one is slow."""

    def __init__(self, prefix: str, verb: str) -> None:
        super().__init__(**css("lines"))
        self._prefix, self._verb = prefix, verb
        self._rows: dict[str, widgets.HBox] = {}
        self._actions: dict[str, Callable[[], None]] = {}

    def show(self, lines: Iterable[Line]) -> None:
        self._actions = {}
        for key, name, text, action in lines:
            if key not in self._rows:
                act = button(self._verb, partial(self._act, key))
                act.tooltip = f"{self._verb}: {name}"
                name_controls({f"{self._prefix}-{key}": act})
                self._rows[key] = widgets.HBox([widgets.HTML(), act])
            self._rows[key].children[0].value = tag("p", text)
            self._actions[key] = action
        self.children = tuple(self._rows[key] for key in self._actions)

    def _act(self, key: str) -> None:
        self._actions[key]()


def change_lines(changes: Changes, reset: Callable[[str, Changes], None]) -> Iterator[Line]:
    def line(key: str, name: str, about: str, detail: str, values: Changes) -> Line:
        text = join(tag("strong", name), detail, tag("small", about))
        return key, name, text, partial(reset, f"“{name}” is reset.", values)

    for key, setting in SETTINGS.items():
        if key in changes:
            was, now = setting_value(AS_WRITTEN.value(key)), setting_value(changes[key])
            game = GAMES[key.partition(".")[0]]
            yield line(key, setting.title, game, f": {was} → {now}", {key: None})
    for key, entries in read_lists({key: changes.get(key, ()) for key in LISTS}).items():
        for place, entry in enumerate(entries):
            rest = {key: [*changes[key][:place], *changes[key][place + 1 :]]}
            about = f"{GAMES[entry.game]}, {entry.called.lower()}"
            yield line(
                f"{key}-{crc32(ascii(entry.identity).encode())}", entry.heading, about, "", rest
            )
    if "title" in changes:
        yield line("title", "Title", "The edition", f": {changes['title']}", {"title": None})
    if "games" in changes:
        alone = f": {GAMES[changes['games'][0]]} alone"
        yield line("games", "Games", "The edition", alone, {"games": None})
