"""Works every control of a calculator. This file runs in CPython and in the browser's Python."""

import re
from importlib import import_module

import ipywidgets as widgets

from aeious.table.ledger.stamps import IDS
from aeious.table.table import Table
from aeious_widgets.kit.inputs import DICE
from aeious_widgets.live import values
from aeious_widgets.live.hosts import PageHost
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec

# A tracker has more to try once it holds a fight, and less after it ends.
# The lines of Python must follow every other control.
# A story hides its later steps once it is read at a slower pace.
# The bench hides its sliders once another part is shown.
FIRST, LAST = ("example", "python"), ("end", "new", "pace", "part")


def play_few_fights(set_attribute=setattr):
    panels = ("panels.curve", "panels.goal", "panels.variants", "panels.what_matters")
    for name in ("before_after", *panels):
        set_attribute(import_module(f"aeious_widgets.tools.bench.{name}"), "FIGHTS", 5)


def work_every_control(spec_json, host=None):
    """Gives each event that was sent, with all that the calculator then says."""
    DICE.seed(1)
    IDS.seed(1)  # a new entry's controls are named after its id
    spec = Spec.from_json(spec_json)
    session, worked, said = Session(spec.make_tree(), spec.id), set(), []
    session.keep_in(host or _host_with_a_stopped_clock())
    session.finish()
    html = session.reply()["html"]
    while waiting := [key for key in _enabled(session, html) if key not in worked]:
        key = min(waiting, key=lambda key: (key not in FIRST, key in LAST))
        worked.add(key)
        for change in changes_to(session.controls[key]):
            session.handle([event := {"key": key, **change}])
            session.finish()
            if host:
                host.collect()  # which is when it stores
            html = session.reply()["html"]
            said.append([event, re.sub(r"<[^>]*>", "", html)])
    return said


def _host_with_a_stopped_clock():
    """A fight's version goes by its time."""
    host = PageHost(site="http://127.0.0.1/rules/")
    host.table = Table(clock=lambda: 1_700_000_000)
    return host


def _enabled(session, html):
    drawn = re.findall(r'data-key="([^"]*)"', html)
    return [key for key in drawn if not session.controls[key].disabled]


def changes_to(control):
    if isinstance(control, widgets.FileUpload):
        return []  # files have tests of their own
    if isinstance(control, widgets.Button):
        return [{}]
    return [{"value": text} for text in _other_values(control)]


def _other_values(control):
    now = values.text_of(control)
    if isinstance(control, widgets.Checkbox):
        return ["0" if control.value else "1"]
    if isinstance(control, widgets.RadioButtons | widgets.ToggleButtons):
        return list(values.options(control))
    if isinstance(control, values.CHOICES):
        return list(values.options(control))[-1:]
    if isinstance(control, widgets.SelectionSlider):
        return [str(control.index + (-1 if now == values.stops(control)[-1] else 1))]
    if isinstance(control, values.NUMBERS):
        up = values.nudged(control, 1)
        return [values.nudged(control, -1) if up == now else up]
    return ["42"]
