"""The one form, worked by a page's own events."""

from dataclasses import replace

import ipywidgets as widgets
import pytest

from aeious import RulesError
from aeious.core.stats import stats_of
from aeious.fights.engine.abilities import Arm
from aeious_widgets.kit.forms import Form
from aeious_widgets.live.session import Session
from aeious_widgets.live.tree import Answer


class Armoury:
    def __init__(self, subject="axe", *, commits=True):
        self.kept = {"axe": Arm("Axe", 50), "bow": Arm("Bow", 50)}
        self.form = Form(stats_of(Arm), self._take if commits else None)
        self.session = Session(widgets.VBox([*self.form.named.values(), Answer()]), "test")
        self.show(subject)

    def show(self, subject):
        self.subject = subject
        self.form.show(subject, self.kept[subject])

    def enter(self, key, value, **more):
        self.session.handle([{"key": key, "value": value, **more}])

    def _take(self, name, value):
        if name == "sc" and value > 200:
            raise RulesError("That is too high.")
        self.kept[self.subject] = replace(self.kept[self.subject], **{name: value})
        self.show(self.subject)


def test_a_refused_box_keeps_its_text_and_its_message_until_it_is_mended():
    armoury = Armoury()
    armoury.enter("sc", "250")
    assert armoury.session.refusal == "That is too high."
    armoury.enter("weapon", "1,200")
    html = armoury.session.reply()["html"]
    assert armoury.kept["axe"] == Arm("Axe", 50, 1200)
    assert armoury.session.shown("sc") == "250"
    assert 'class="refused">That is too high.' in html
    assert html.count("data-on-change") == len(stats_of(Arm))
    armoury.enter("sc", "50")
    assert "refused" not in armoury.session.reply()["html"]


def test_a_draft_survives_other_edits_and_the_other_boxes_follow_them():
    armoury = Armoury(commits=False)
    armoury.enter("sc", "7")
    armoury.kept["axe"] = Arm("Great axe", 60)
    armoury.show("axe")
    assert Arm(**armoury.form.read()) == Arm("Great axe", 7)


def test_a_draft_that_has_been_kept_is_a_draft_no_more():
    armoury = Armoury(commits=False)
    armoury.enter("sc", "7")
    for sc in (7, 50):
        armoury.kept["axe"] = Arm("Axe", sc)
        armoury.show("axe")
    assert armoury.session.shown("sc") == "50"


def test_reading_marks_every_refused_box():
    armoury = Armoury(commits=False)
    armoury.enter("sc", "lots")
    armoury.enter("weapon", "")
    with pytest.raises(RulesError, match="SC must"):
        armoury.form.read()
    assert armoury.session.reply()["html"].count('class="refused"') == 2


def test_input_never_goes_to_another_subject():
    armoury = Armoury()
    armoury.enter("sc", "250")
    armoury.show("bow")
    armoury.enter("sc", "25", subject="axe")
    assert (armoury.kept["bow"].sc, armoury.session.shown("sc")) == (50, "50")


@pytest.mark.parametrize(("subject", "sc"), [("axe", 7), ("bow", 50)])
def test_a_new_session_takes_up_only_the_drafts_and_only_for_their_subject(subject, sc):
    old, new = Armoury(commits=False), Armoury(subject, commits=False)
    old.enter("sc", "7")
    new.kept[subject] = Arm("Renamed", 50)
    new.show(subject)
    new.session.take_up(old.session.inputs())
    assert Arm(**new.form.read()) == Arm("Renamed", sc)
