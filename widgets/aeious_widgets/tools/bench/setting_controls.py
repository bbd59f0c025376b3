"""A control for each of a game's settings, with its effect beside it."""

import re
from collections.abc import Sequence

import ipywidgets as widgets

from aeious.core.setting import Setting
from aeious.settings.ruleset import SETTINGS
from aeious.table.rule_sets import Changes
from aeious.tuning.balance import Effect
from aeious_widgets.kit.inputs import LevelInput, fold, pick, slider, switch
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import Detail
from aeious_widgets.tools.bench.change_report import effect_text


class SettingControls:
    def __init__(self, game: str) -> None:
        settings = [setting for key, setting in SETTINGS.items() if key.startswith(f"{game}.")]
        self.by_key = {setting.key: _control(setting) for setting in settings}
        self._effects = {key: Detail("effect") for key in self.by_key}
        self._told: dict[str, str] = {}
        self._folds: dict[str, widgets.Accordion] = {}
        self._pointed_at: str | None = None

    def laid_out(self, keys: Sequence[str]) -> list[widgets.Widget]:
        return [part for key in keys for part in (self.by_key[key], self._effects[key])]

    def folds(self, without: Sequence[str]) -> list[widgets.Accordion]:
        groups: dict[str, list[str]] = {}
        for key in self.by_key:
            if key not in without:
                groups.setdefault(SETTINGS[key].group, []).append(key)
        self._folds = {group: fold(group, *self.laid_out(keys)) for group, keys in groups.items()}
        return list(self._folds.values())

    def point_at(self, key: str | None) -> None:
        """Open its fold, and have the page scroll to it."""
        if self._pointed_at:
            self.by_key[self._pointed_at].remove_class("comes-into-view")
        self._pointed_at = key
        if key:
            self.by_key[key].add_class("comes-into-view")
            if group := self._folds.get(SETTINGS[key].group):
                group.selected_index = 0

    def tell_effects(self, changes: Changes, found: Sequence[Effect], otherwise: str) -> None:
        """Beside each changed setting, the effect in which the fewest other changes have a part."""
        told = {}
        for key in self.by_key.keys() & changes.keys():
            own = [effect for effect in found if key in effect.measure.keys]
            own.sort(key=lambda effect: len(changes.keys() & effect.measure.keys))
            told[key] = tag("p", effect_text(own[0]) if own else otherwise)
        for key in self._told | told:
            self._effects[key].value = told.get(key, "")
        self._told = dict(told)


def in_plain_words(message: str) -> str:
    """The message with each key as the control that sets it is labelled."""
    return re.sub(
        r"\w+(?:\.\w+)+",
        lambda key: f"“{SETTINGS[key[0]].title}”" if key[0] in SETTINGS else key[0],
        message,
    )


def _control(setting: Setting) -> widgets.Widget:
    if setting.choices:
        return pick(setting.title, setting.choices, setting.default)
    if isinstance(setting.default, bool):
        return switch(setting.title, setting.default)
    if setting.high > 1000:
        return LevelInput(setting.title, int(setting.default))
    return slider(setting.title, int(setting.default), setting.low, setting.high)
