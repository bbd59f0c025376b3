"""The one control that opens every file and link, on a tool that has nothing else."""

import json
import textwrap
from dataclasses import replace
from html import unescape
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from aeious import AS_WRITTEN
from aeious.fights import combat, period
from aeious.fights.engine.abilities import Knack
from aeious.table import moves, samples
from aeious.table.characters import Shelf
from aeious.table.rule_moves import adding_rules, playing
from aeious.table.shared_character import write_character
from aeious_widgets.altreal import altreal_sheet
from aeious_widgets.kit.link_text import pack, unpack
from aeious_widgets.live.tree import Answer
from aeious_widgets.tools.arrivals import sending
from aeious_widgets.tools.arrivals.control import Arrivals
from aeious_widgets.tools.table_tool import TableTool
from support.devices import SITE, Device
from support.editions import SAMPLES
from support.links import character_link, night_link, rules_link

GAME = combat.GAME
ANA = combat.Fighter(name="Ana", sc=75, ph=50, skills=(Knack("Climbing", 70),))
THURSDAY = AS_WRITTEN.changed({"title": "Thursday", "aeious.ceiling": 95})
FRIDAY = AS_WRITTEN.changed({"title": "Friday", "aeious.ceiling": 80})


class Bare(TableTool):
    def __init__(self, **options):
        super().__init__("bare")
        self.answer, self.arrivals = Answer(), Arrivals(self, **options)
        self.children = [self.answer, self.undo_button, self.arrivals]
        self.refresh()

    def draw(self):
        self.answer.show(self.news())
        self.arrivals.draw()


def tab_on(device, link=None, **options):
    return device.open(SimpleNamespace(__wrapped__=Bare), link=link, **options)


def paste(device, link):
    return tab_on(device).set(paste=link).click("open-link")


def sample(name):
    return (SAMPLES / name).read_bytes()


def link_to(device, record):
    table = device.table
    return character_link(table, GAME, table.thing(record), SITE)


def rebuild(device, record, **stats):
    device.edit(moves.new_build, replace(device.table.thing(record), **stats))


def wound(device, record, left):
    device.edit(moves.new_condition, replace(device.table.thing(record), ph=left, most_ph=50))


def play(device, rules):
    device.edit(playing, device.edit(adding_rules, rules))


def kept(device):
    records = device.table.ledger.records
    return {name: one.values for name, one in records.items() if name != "device"}


@pytest.fixture
def pair():
    """A player's phone and a GM's table that both have Ana, and her id."""
    phone, gm = Device(), Device()
    ana = phone.edit(moves.adding_character, GAME, Shelf.PARTY, ANA)
    assert "Ana has joined your AltReal party." in paste(gm, link_to(phone, ana)).answer
    return phone, gm, ana


def test_an_update_merges_by_field_and_one_undo_takes_it_back(pair):
    phone, gm, ana = pair
    rebuild(phone, ana, sc=80, skills=(*ANA.skills, Knack("Swimming", 40)))
    rebuild(gm, ana, notes="Cursed")
    wound(gm, ana, 12)
    before = gm.table.thing(ana)
    tab = paste(gm, link_to(phone, ana))
    assert "Updated Ana: SC, Swimming." in tab.answer
    merged = replace(before, sc=80, skills=(*ANA.skills, Knack("Swimming", 40)))
    assert gm.table.thing(ana) == merged
    tab.click("undo")
    assert gm.table.thing(ana) == before
    paste(gm, link_to(phone, ana))
    assert gm.table.thing(ana) == merged


def test_an_old_or_repeated_link_undoes_nothing(pair):
    phone, gm, ana = pair
    old = link_to(phone, ana)
    rebuild(phone, ana, sc=80, skills=())
    paste(gm, link_to(phone, ana))
    for link in (old, link_to(phone, ana)):
        assert "There is nothing new for Ana." in paste(gm, link).answer
    [one] = gm.table.party("altreal")
    assert (one.sc, one.skills, len(gm.table.ledger.history)) == (80, (), 2)


def contest(phone, gm, ana):
    rebuild(phone, ana, sc=80, armor=3, skills=(Knack("Climbing", 75),))
    wound(phone, ana, 45)
    rebuild(gm, ana, sc=70, skills=())
    wound(gm, ana, 12)
    return {"link": link_to(phone, ana).partition("link=")[2]}


def test_only_what_both_changed_is_asked_and_only_once(pair):
    _, gm, ana = pair
    link = contest(*pair)
    tab = tab_on(gm, link)
    assert "Ana's SC Yours: 70 Theirs: 80" in tab.text
    assert "Ana's Climbing Yours: removed Theirs: Climbing (SC 75)" in tab.text
    assert "Ana's PH left Yours: 12 of 50 Theirs: 45 of 50" in tab.text
    assert ("Armor" in tab.text, gm.table.thing(ana).armor) == (False, 0)
    reloaded = tab_on(gm, tab.session.link()).set(**{"choice-0": "theirs"}).click("merge", "merge")
    one = gm.table.thing(ana)
    assert (one.sc, one.armor, one.skills, one.ph) == (80, 3, (), 12)
    assert reloaded.session.link() == {}
    assert "Yours" not in tab.look().text
    assert "nothing new" in tab_on(gm, link).answer


def test_leaving_an_update_changes_nothing(pair):
    link, before = contest(*pair), kept(pair[1])
    tab = tab_on(pair[1], link).click("leave")
    assert (kept(pair[1]), tab.session.link()) == (before, {})


def test_a_question_that_another_tab_has_outdated_is_put_again(pair):
    _, gm, ana = pair
    tab = tab_on(gm, contest(*pair)).set(**{"choice-0": "theirs"})
    rebuild(gm, ana, sc=99)
    assert "Yours: 99" in tab.click("merge").text
    assert gm.table.thing(ana).sc == 99


def test_after_taking_theirs_their_next_edit_is_not_questioned(pair):
    phone, gm, ana = pair
    rebuild(gm, ana, sc=70)
    rebuild(phone, ana, sc=80)
    paste(gm, link_to(phone, ana)).set(**{"choice-0": "theirs"}).click("merge")
    rebuild(phone, ana, sc=85)
    assert "Updated Ana: SC." in paste(gm, link_to(phone, ana)).answer


@pytest.mark.parametrize("name", ["character-1.json", "character-link-1.txt", "character-2.json"])
def test_each_released_character_opens_whole_and_once(name):
    gm = Device()
    for _ in range(2):
        if name.endswith(".txt"):
            paste(gm, sample(name).decode())
        else:
            tab_on(gm).upload("open", sample(name), "no-suffix")
    [one] = gm.table.party("altreal") + gm.table.party("aeious")
    assert one.skills
    if name.endswith(".json"):
        assert (one.name, one.ph, one.most_ph, one.skills[1].sc) == ("Zoë", 41, 50, 70)


def test_format_1_merges_with_what_the_gm_has_added():
    gm, document = Device(), json.loads(sample("character-1.json"))
    tab_on(gm).upload("open", sample("character-1.json"))
    [(zoe, item)] = document["items"].items()
    rebuild(gm, zoe, notes="Cursed", skills=(*gm.table.thing(zoe).skills, Knack("Riding", 30)))
    wound(gm, zoe, 5)
    item["stats"]["skills"] += [{"name": "Riding", "sc": 30}, {"name": "Lore", "sc": 20}]
    tab = tab_on(gm).upload("open", json.dumps(document).encode())
    assert "Updated Zoë: Lore." in tab.answer
    one = gm.table.thing(zoe)
    assert (one.notes, one.ph, len(one.skills)) == ("Cursed", 5, 4)


@pytest.mark.parametrize("game", [period.GAME, combat.GAME], ids=lambda game: game.name)
def test_a_sample_that_is_sent_joins_once_as_the_tables_own(game):
    gm, hero = Device(), samples.heroes(game)[0]
    for _ in range(2):
        paste(gm, character_link(Device().table, game, hero, SITE))
    [one] = gm.table.party(game.name)
    assert replace(one, record=hero.record, side=hero.side) == hero
    assert not one.record.startswith(samples.SAMPLE)


def test_a_much_edited_characters_link_fits_a_chat_message(pair):
    phone, gm, ana = pair
    skills = "Acrobatics Bartering Climbing Disguise Etiquette Fishing Gambling Herbs Insight"
    for number, name in enumerate([*skills.split(), "Juggling", "Knots", "Lore", "Masonry"]):
        rebuild(phone, ana, skills=(*phone.table.thing(ana).skills, Knack(name, 31 + 3 * number)))
    for number, stat in enumerate(["iv", "sc", "weapon", "mh", "agility", "armor", "evasion_sc"]):
        rebuild(gm, ana, **{stat: 41 + number})
    rebuild(phone, ana, notes="Owes the miller forty crowns, and will not cross running water.")
    paste(phone, link_to(gm, ana))
    assert len(link_to(phone, ana)) < 1500


@pytest.mark.parametrize(
    "mangle",
    [
        lambda link: link.partition("link=")[2],
        lambda link: link.replace(SITE, "https://rules1.example.org/book/"),
        lambda link: f"Here she is: <{link}>. See you on Thursday",
        lambda link: f"{link}.",
        lambda link: "\r\n> ".join(textwrap.wrap(link, 30, break_on_hyphens=False)),
        lambda link: f"https://mail.example.org/?url={quote(link, safe='')}&data=05",
    ],
    ids=["parcel", "other host", "in a sentence", "full stop", "quoted mail", "inside a link"],
)
def test_a_link_opens_however_it_was_pasted(pair, mangle):
    other = Device()
    tab = paste(other, mangle(link_to(pair[0], pair[2])))
    assert [one.name for one in other.table.party("altreal")] == ["Ana"]
    assert tab.session.shown("paste") == ""
    assert f'href="{SITE}altreal/library.html"' in tab.html


def test_a_link_cut_anywhere_is_called_cut_off(pair):
    link, other = link_to(pair[0], pair[2]), Device()
    tab, start = tab_on(other), link.index("link=") + len("link=")
    for end in range(start, len(link)):
        assert "cut off" in tab.set(paste=link[:end]).click("open-link").answer
    assert "cut off" in tab_on(other, {"link": link[start:-20]}).answer
    assert kept(other) == kept(Device())


def test_a_calculators_link_leads_to_its_page_on_this_site():
    ending = "aeious/check.html?v=1&check_calculator.level=1500#check_calculator"
    tab = paste(Device(), f"https://example.org/book/{ending}.")
    assert "a calculator's inputs" in tab.answer
    assert f'href="{SITE}{ending}"' in unescape(tab.html)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not house rules"),
        (b"Name,SC\nAna,50", "Open a roster in"),
        (b"%PDF-1.7", "is not house rules"),
        (b'{"name": "left-pad"}', "not made by this book"),
        (sample("character-1.json")[:-20], "cut off"),
        (b'{"format":3,"kind":"character"}', "newer version of the book"),
        (b'{"format":2,"kind":"night"}', "newer version of the book"),
        (b'{"format":1,"kind":"spellbook"}', "cannot read"),
        (b'{"format":' + b"[" * 500_000, "nested more deeply"),
        (b'"$"' + b".a" * 20_000 + b" = 1", "is not house rules"),
        (b'format = 1\n"$"' + b".a" * 20_000 + b" = 1", "too many parts"),
        (b"title = {'%'" + b".'%'" * 20_000 + b" = 1}", "too many parts"),
    ],
    ids=lambda given: given[:20] if isinstance(given, str) else "",
)
def test_a_wrong_file_is_named_and_changes_nothing(pair, content, cause):
    before = kept(gm := pair[1])
    said = tab_on(gm).upload("open", content, "mine").answer
    assert cause in said
    assert said.count("mine") == 1
    assert kept(gm) == before


@pytest.mark.parametrize(
    "spoil",
    [
        {"record": "table"},
        {"record": "device"},
        {"record": "a/b"},
        {"game": "chess"},
        {"fields": []},
        {"fields": {"name": ["Ana", {"x": "soon"}]}},
        {"fields": {"name": ["Ana", {}], "wings": [None, {"x": 1}]}},
        {"fields": {"name": ["Ana", {}], "sc": ["high", {"x": 1}]}},
        {"fields": {"name": ["Ana", {}], "sc/x": [None, {"x": 1}]}},
        {"fields": {"name": ["Ana", {}], "skills": [None, {"x": 1}]}},
    ],
    ids=str,
)
def test_a_character_that_is_not_sound_is_refused(pair, spoil):
    phone, gm, ana = pair
    document = json.loads(write_character(phone.table, GAME, phone.table.thing(ana))) | spoil
    for device in (gm, Device()):
        before = kept(device)
        tab = tab_on(device).upload("open", json.dumps(document).encode())
        assert ('class="refusal"' in tab.html, tab.session.refusal) == (True, "")
        assert kept(device) == before


def test_a_page_reads_the_files_that_are_its_own():
    tab = tab_on(Device(), other=lambda name, content: f"{name} has {len(content)} bytes.")
    assert tab.upload("open", b"[Boss] Ogre,50", "foes.csv").answer == "foes.csv has 14 bytes."


@pytest.mark.parametrize("name", ["house-rules-1.toml", "house-rules-2.toml", "rules-link-1.txt"])
def test_rules_are_played_at_once_by_a_table_with_none(name):
    device = Device()
    for _ in range(2):
        tab = tab_on(device).upload("open", sample(name), "download")
    assert tab.answer == "You already play with these rules."
    [one] = device.table.rule_sets()
    assert device.table.rules == one.rules != AS_WRITTEN


def test_rules_never_replace_a_set():
    play(gm := Device(), THURSDAY)
    tab = paste(gm, rules_link(FRIDAY, SITE))
    assert "You still play with “Thursday”." in tab.answer
    tab.click("play-arrived")
    assert gm.table.rules == FRIDAY
    assert [one.rules for one in gm.table.rule_sets()] == [THURSDAY, FRIDAY]


def test_the_news_outlives_the_tool_being_made_anew_for_new_rules():
    device = Device()
    inputs = paste(device, rules_link(FRIDAY, SITE)).session.inputs()
    (anew := tab_on(device)).session.take_up(inputs)
    assert "Added “Friday”" in anew.answer


def test_the_night_brings_a_phone_its_own_condition_and_the_rules(pair):
    phone, gm, ana = pair
    gm.edit(moves.adding_character, GAME, Shelf.PARTY, replace(ANA, name="Bor"))
    rebuild(gm, ana, notes="Cursed", sc=1)
    rebuild(phone, ana, armor=3)
    wound(gm, ana, 12)
    play(gm, THURSDAY)
    link = night_link(gm.table, GAME, SITE)
    assert link.startswith(f"{SITE}altreal/sheet.html#v=1&altreal_sheet.link=night1.")
    text = unpack("night", link.partition("link=")[2])
    assert not [word for word in ("Cursed", "Climbing", "Bor", '"sc"') if word in text]
    before, tab = kept(phone), paste(phone, link)
    assert "Ana: 12 of 50 PH left. Every page now follows “Thursday”." in tab.answer
    [one] = phone.table.party("altreal")
    assert (one.ph, one.sc, one.armor, one.notes, phone.table.rules) == (12, 75, 3, "", THURSDAY)
    tab.click("undo")
    assert {name: fields for name, fields in kept(phone).items() if fields} == before


def test_an_earlier_night_undoes_neither_healing_nor_newer_rules(pair):
    phone, gm, ana = pair
    nights = []
    for left, rules in ((12, THURSDAY), (50, FRIDAY)):
        wound(gm, ana, left)
        play(gm, rules)
        nights.append(night_link(gm.table, GAME, SITE))
    for link in (*nights, nights[0]):
        tab = paste(phone, link)
    assert "nothing new for Ana" in tab.answer
    assert (phone.table.thing(ana).ph, phone.table.rules) == (50, FRIDAY)


def test_a_phone_with_none_of_the_party_is_told_so_and_gets_the_rules():
    tab = tab_on(phone := Device()).upload("open", sample("night-1.json"))
    assert "None of this party's characters is on this device." in tab.answer
    assert (phone.table.party("altreal"), phone.table.rules) == ([], THURSDAY)


def test_the_released_night_reaches_the_released_character():
    tab = tab_on(phone := Device())
    tab.upload("open", sample("character-2.json")).upload("open", sample("night-1.json"))
    assert [one.ph for one in phone.table.party("altreal")] == [12]


def test_a_long_link_comes_with_a_warning_and_every_link_with_its_file(pair):
    phone, _, ana = pair
    host = tab_on(phone).host
    short = sending.sending_character(host, GAME, host.table.thing(ana))
    noise = pack("x", str(3**5000))
    rebuild(phone, ana, notes=noise[:1000], skills=[Knack(noise[n::30], n) for n in range(30)])
    host = tab_on(phone).host
    long = sending.sending_character(host, GAME, host.table.thing(ana))
    assert ["Chat programs refuse" in one for one in (short, long)] == [False, True]
    assert all('download="Ana.character.json"' in one for one in (short, long))


@pytest.mark.parametrize("game", ["aeious", "altreal"])
@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_fight_goes_to_its_tracker_once(game, version):
    device, content = Device(), sample(f"{game}-fight-{version}.json")
    tab = tab_on(device).upload("open", content)
    assert "Opened the fight with" in tab.answer
    assert f'href="{SITE}{game}/tracker.html"' in tab.html
    assert "You have this fight already." in tab_on(device).upload("open", content).answer
    assert len(device.table.fights(game)) == 1


def test_a_calculators_long_link_opens_from_its_file():
    content = b"https://example.org/aeious/odds.html#v=1&lab.level=" + b"1" * 3000 + b"\n"
    assert "a calculator's inputs" in tab_on(Device()).upload("open", content, "link.txt").answer


def test_a_night_with_no_news_leaves_the_history_alone(pair):
    phone, gm, _ = pair
    tab = paste(phone, night_link(gm.table, GAME, SITE))
    assert (tab.answer.startswith("There is nothing new"), len(phone.table.ledger.history)) == (
        True,
        1,
    )


def test_a_backup_is_restored_wherever_no_fight_could_be_doubled():
    device, content = Device(), sample("table-backup-1.json")
    for _ in range(2):
        tab_on(device).upload("open", content)
    assert [one.name for one in device.table.party("aeious")].count("Ana") == 1
    before = kept(tab_on(device).upload("open", sample("aeious-fight-2.json")).device)
    assert f'href="{SITE}reference/table.html"' in tab_on(device).upload("open", content).html
    assert kept(device) == before


def test_the_nights_link_lands_on_the_sheet(pair):
    phone, gm, ana = pair
    wound(gm, ana, 12)
    parcel = night_link(gm.table, GAME, SITE).partition("altreal_sheet.link=")[2]
    tab = phone.open(altreal_sheet, link={"link": parcel})
    assert tab.link_is_sound
    assert "Updated Ana: 12 of 50 PH left." in tab.answer
    assert "link" not in tab.session.link()


def test_the_nights_link_says_how_a_wound_now_stands(pair):
    phone, gm, ana = pair
    for bleeding in (3, 0):
        gm.edit(moves.new_condition, replace(gm.table.thing(ana), bleeding=bleeding))
        tab = paste(phone, night_link(gm.table, GAME, SITE))
        assert f"Updated Ana: Bleeding is now {bleeding}." in tab.answer
