import ipywidgets as widgets
import pytest

from aeious.core.stats import Stat
from aeious.settings.effect_reading import check_borne
from aeious.settings.effects import ON_THE_BLOW, Effect, spelt
from aeious_widgets import Answer, calculator
from aeious_widgets.kit.effect_builder import EffectBuilder, On
from aeious_widgets.kit.forms import Form
from aeious_widgets.live import values
from support.driving import Driver


@calculator
def holder(*parts):
    return widgets.VBox([Answer(), *parts])


def opened(game="altreal", on=On.BLOW):
    builder = EffectBuilder(game, on, ["Dazed"])
    return builder, Driver(holder, builder)


@pytest.mark.parametrize("on", On)
@pytest.mark.parametrize("game", ["aeious", "altreal"])
def test_all_that_is_offered_can_be_added_as_it_stands(game, on):
    builder, page = opened(game, on)
    made = []
    for what in filter(None, values.options(page.session.controls["what"])):
        page.set(what=what, lasts="turn").click("add")
        [effect] = builder.value
        made.append(effect)
        page.click("remove1")
    assert len(set(made)) == len(made) > 12
    assert any(one.does in ON_THE_BLOW for one in made) == (on is not On.ANYBODY)
    if on is On.BEARER:
        check_borne(made, "condition")


def test_an_effect_is_shown_in_words_as_it_is_made():
    builder, page = opened()
    page.set(what="sc", amount="−10", lasts="turn", lasts_count=2)
    assert "SC −10 for 2 turns" in page.text
    page.click("add", "add").set(what="condition Dazed", lasts="", attacker=1).click("add")
    assert spelt(builder.value) == "{sc -10 for 2 turns} {condition Dazed on self}"
    page.click("remove1")
    assert spelt(builder.value) == "{condition Dazed on self}"


def test_a_slip_is_named_without_the_spelling_and_adds_nothing():
    builder, page = opened()
    page.set(what="checks", amount="+1d6").click("add")
    assert "It takes a whole number" in page.text
    assert "{" not in page.text
    assert builder.value == ()


def test_a_form_keeps_each_change_and_drops_a_half_made_effect_with_its_subject():
    kept = {"does": "{bleed 2}"}

    def take(name, value):
        kept[name] = value
        form.show("Ana", kept)

    form = Form({"does": Stat(str, "Does")}, take, builders={"does": EffectBuilder("altreal")})
    form.show("Ana", kept)
    page = Driver(holder, *form.named.values()).set(does_what="multiply").click("does-add")
    assert kept == {"does": "{bleed 2} {damage x2}"}
    page.click("does-remove1").set(does_what="pain")
    assert kept == {"does": "{damage x2}"}
    form.show("Bor", {"does": ""})
    assert form.read() == {"does": ""}


def test_a_form_that_is_read_at_a_button_counts_the_effect_on_show():
    stats = {"does": Stat(tuple[Effect, ...], "Does")}
    form = Form(stats, builders={"does": EffectBuilder("aeious")})
    page = Driver(holder, *form.named.values())
    page.set(does_what="lose").click("does-add").set(does_what="chions", does_amount="2d6")
    assert spelt(form.read()["does"]) == "{lose 1 slot} {drain 2d6 chions}"
