"""Names the options of a long menu, so that a page is sent them once. See scripts/menus.js."""

import json
from weakref import WeakKeyDictionary
from zlib import adler32, crc32

import ipywidgets as widgets

from aeious_widgets.live import values

_LONG = 100
_names: WeakKeyDictionary[widgets.Widget, tuple[object, str]] = WeakKeyDictionary()


def long_list(control: widgets.Widget) -> str:
    """The same for the same options, in any Python. It is "" for all but a long menu."""
    if not isinstance(control, widgets.Dropdown | widgets.Select):
        return ""
    if len(options := values.options(control)) < _LONG:
        return ""
    if (known := _names.get(control)) is None or known[0] is not options:
        spelt = json.dumps(options).encode()
        known = _names[control] = options, f"{crc32(spelt):x}-{adler32(spelt):x}"
    return known[1] + ("-unchosen" if control.index is None else "")  # which adds a blank option
