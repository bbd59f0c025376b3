"""A long menu's options are sent to a page once."""

import re

import ipywidgets as widgets

from aeious_widgets.live.session import Session
from aeious_widgets.live.tree import Answer


def test_only_a_list_that_the_page_holds_is_left_out():
    names = [f"Orc {number}" for number in range(1000)]
    long = widgets.Dropdown(description="Who", options=names)
    short = widgets.Dropdown(description="Side", options=["Us", "Them"])
    session = Session(widgets.VBox([Answer(), long, short]), "test")
    held = re.findall('data-options="(.*?)"', session.reply()["html"])

    session.handle([{"key": "who", "value": "Orc 7"}])
    brief = session.reply(held)["html"]
    assert (brief.count("<option"), 'data-value="Orc 7"' in brief) == (2, True)
    assert session.reply()["html"].count("<option") == 1002

    long.options = ["Ana", *names[1:]]
    assert session.reply(held)["html"].count("<option") == 1002
