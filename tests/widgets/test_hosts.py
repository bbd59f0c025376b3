"""The two ends of the table's store: a page's requests, and a notebook's folder."""

import json
import shutil

import ipywidgets as widgets
import pytest

from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change
from aeious.table.moves import noting
from aeious_widgets import browser
from aeious_widgets.jupyter.view import View
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.live.marks import marks
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.tree import Answer, name_controls
from aeious_widgets.tools.table_tool import TableTool
from support.devices import Device
from support.editions import SAMPLES

ADD = {"key": "add"}


class Tally(TableTool):
    def __init__(self):
        super().__init__("tally")
        self.answer, self.box, search = Answer(), widgets.IntText(), widgets.Text()
        marks(self.box).take = lambda number: self.carry_out(lambda: self.setting(number))
        add = self.button("Add", lambda: self.setting(self.box.value + 1))
        save = self.button("Save", lambda: self.host.offer("tally.json", str(self.box.value)))
        name_controls({"add": add, "save": save, "box": self.box, "search": search})
        marks(self.box).in_link = False
        self.children = [self.answer, add, save, self.box, search]
        self.refresh()

    def setting(self, number):
        return Change("Counted.", noting({"tally": number}))

    def draw(self):
        self.box.value = self.table.fields(ABOUT).get("tally", 0)
        self.answer.value = f"{self.news()}The tally is {self.box.value}."


@calculator
def tally():
    return Tally()


def opened_on(device, *events):
    """The first reply of a new Python."""
    browser._table.cache_clear()
    spec = Spec(__name__, "tally", "tally", {}).to_json()
    request = {"spec": spec, "link": {}, "events": events, "lines": device.lines}
    request |= {"earlier": {}, "posted": device.posted, "isStorageKept": True}
    return json.loads(browser.respond("tally", json.dumps(request)))


def noted(**fields):
    (device := Device()).edit(lambda _: noting(fields))
    return device


@pytest.mark.parametrize("event", [ADD, {"key": "box", "value": "9"}])
def test_what_was_done_before_the_table_showed_is_not_applied_to_it(event):
    typing = {"key": "search", "value": "rat", "early": True}
    reply = opened_on(noted(tally=5), event | {"early": True}, typing)
    assert (reply["unseen"], reply["inputs"]["search"]) == (True, "rat")
    assert "The tally is 5." in reply["html"]
    assert "table" not in reply


@pytest.mark.parametrize("fields", [{}, {"other": 1}])
def test_it_is_applied_if_the_screen_showed_what_the_table_does(fields):
    reply = opened_on(noted(**fields) if fields else Device(), ADD | {"early": True})
    assert "The tally is 1." in reply["html"]
    assert reply["table"]["add"]


class Notebook:
    def __init__(self):
        [self.view] = tally().children
        assert isinstance(self.view, View)
        self.view.send = lambda message: setattr(self, "reply", message["reply"])

    def ask(self, *events):
        self.view._respond(1, {"events": events})
        return self.reply


@pytest.fixture
def edition(tmp_path, monkeypatch, comms):
    (tmp_path / "_config.yml").touch()
    (tmp_path / "book").mkdir()
    monkeypatch.chdir(tmp_path / "book")
    monkeypatch.delenv("AEIOUS_AUTOSAVE", raising=False)
    return tmp_path


def test_notebooks_share_the_table_and_save_only_into_the_play_folder(edition):
    first, second = Notebook(), Notebook()
    assert first.ask(ADD)["wrote"]
    assert "The tally is 1." in second.ask()["html"]
    assert not second.reply["wrote"]
    assert "play/tally-2.json" in second.ask({"key": "save"}, ADD, {"key": "save"})["html"]
    assert [path.read_text() for path in sorted(edition.glob("play/*.json"))] == ["1", "2"]
    assert not list((edition / "book").iterdir())


def test_a_folder_that_cannot_be_written_is_reported_and_made_good_later(edition):
    (edition / "play").touch()
    notebook = Notebook()
    assert "not being saved" in notebook.ask(ADD)["trouble"]
    assert "cannot be saved in play" in notebook.ask({"key": "save"})["html"]
    (edition / "play").unlink()
    assert "trouble" not in notebook.ask()
    assert "The tally is 1." in Notebook().ask()["html"]


def test_a_notebook_takes_up_the_released_journals_and_leaves_them_as_they_are(edition):
    journal = shutil.copy(SAMPLES / "library-1.jsonl", edition / "library.autosave.jsonl")
    Notebook().ask()
    assert journal.read_bytes() == (SAMPLES / "library-1.jsonl").read_bytes()
    journal.unlink()
    assert [one.name for one in tally().session.tree.table.party("altreal")] == ["Mira"]
