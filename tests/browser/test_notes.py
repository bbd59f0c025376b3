"""A GM's notes from Obsidian or GitHub, built as they are."""

import shutil
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from filelock import FileLock
from playwright.sync_api import expect

from support.browsing import PHONE, follow, watch
from support.host import Host
from support.proofreading import PROOFREAD
from support.vault import PASTED, picture, write_vault
from support.warm import build

pytestmark = pytest.mark.slow

SESSION, VEX = "Vault/Sessions/Session 1", "Vault/People/Dr. Vex"


@pytest.fixture(scope="module")
def vault(shared_folder):
    folder = shared_folder / "vault"
    with FileLock(shared_folder / "vault.lock"):
        if not folder.exists():
            write_vault(folder)
            done = build(folder, "--out", folder / "site")
            assert done.returncode == 0, done.stderr
    return folder / "site"


@pytest.fixture
def host(vault):
    host = Host(rules=vault)
    yield host
    host.close()


def main(site, page):
    whole = BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser")
    for link in whole.select(".headerlink"):
        link.extract()
    return whole.main


def links(site, page):
    return {
        a.text: unquote(a["href"]) for a in main(site, page).select("section a[href]") if a.text
    }


def pictures(site, page):
    return [
        ((site / page).parent.joinpath(unquote(img["src"])).read_text(), img["alt"])
        for img in main(site, page).select("img")
    ]


def test_a_wikilink_finds_its_page_or_file_by_name(vault):
    found = links(vault, SESSION)
    assert (vault / SESSION).parent.joinpath(found.pop("handout.pdf")).read_text() == "%PDF-1.4"
    assert found == {
        "the doctor": "../People/Dr. Vex.html",
        "her desk": "../People/Dr. Vex.html",
        "Saltmarsh > The docks, at night": "../Places/Saltmarsh.html#the-docks-at-night",
        "Saltmarsh": "../Places/Saltmarsh.html",
        "Loot": "#loot",
        "check": "../../aeious/check.html",
    }
    assert "fears The Drowned King. See" in main(vault, SESSION).text
    assert links(vault, VEX) == {"the docks": "../Places/Saltmarsh.html#the-docks-at-night"}
    assert links(vault, "index")["[1]"] == "https://example.org"


def test_pictures_come_from_any_folder_or_from_their_own_cell(vault):
    assert pictures(vault, SESSION) == [(picture("#92c0e8"), "harbour map")]
    assert "300px" in main(vault, SESSION).img["style"]
    assert pictures(vault, VEX) == [(picture("#f3c657"), "Her crest")]
    assert [text for text, _ in pictures(vault, "odds")] == [picture(c) for c in PASTED]


def test_callouts_have_titles_tones_and_folds(vault):
    boxes = main(vault, SESSION).select(".admonition")
    assert [(box.name, box.has_attr("open"), box.find().text) for box in boxes] == [
        ("div", False, "The tide turns at dusk"),
        ("div", False, "Note"),
        ("details", False, "Heard at the inn"),
        ("details", True, "Tip"),
    ]
    assert "warning" in boxes[0]["class"]
    assert "Rope costs $5 or $10." in boxes[1].text
    assert main(vault, SESSION).blockquote.text.strip() == "An ordinary quotation."


def test_text_is_marked_and_code_stays_as_typed(vault):
    page = main(vault, SESSION)
    assert [one.text for one in page.select("s, mark")] == ["dead", "very much alive"]
    assert "#session #arc/smugglers" in page.text
    assert "LIST FROM [[Saltmarsh]] WHERE a ==b== c" in page.text
    assert "[[Saltmarsh]] and a ==b== c are code, and 1 == 1 == 1." in page.text
    assert [word for word in ("a1b2c3", "cssclasses", "2026-03") if word in page.text] == []
    assert "12<br/>\n<strong>Met</strong> <span>{{date}}" in str(main(vault, VEX))
    assert main(vault, "index").br is None  # it is outside the vault


@pytest.mark.parametrize(
    ("page", "headings"),
    [
        (SESSION, ["h1 Session 1", "h2 Loot"]),
        (VEX, ["h1 Dr. Vex", "h2 Stats"]),
        (
            "Vault/Places/Saltmarsh",
            ["h1 Saltmarsh", "h2 Rumours", "h2 The docks, at night", "h3 Fog"],
        ),
        ("Vault/Places/The Inn", ["h1 The inn", "h2 Prices"]),
        ("Vault/Places/keep", ["h1 The Old Keep"]),
        ("Vault/Untitled", ["h1 Untitled"]),
    ],
)
def test_every_note_has_one_title(vault, page, headings):
    assert [f"{h.name} {h.text}" for h in main(vault, page).select("h1, h2, h3, h4")] == headings


def test_the_trash_and_the_gms_callout_are_not_published(vault):
    files = [path for path in vault.rglob("*") if path.is_file()]
    assert [path for path in files if b"hrown away" in path.read_bytes()] == []


def test_only_a_book_and_a_page_with_a_figure_carry_its_scripts(vault, site):
    with_script = {p.stem for p in vault.rglob("*.html") if "figures.js" in p.read_text("utf-8")}
    assert with_script == {"Session 1", "odds", "print"}
    for name in ("figures.js", "mermaid.tiny.js", "plotly.min.js"):
        assert f"_static/{name}" in (vault / "sw.js").read_text()
        assert not (site / "_static" / name).exists()
    assert "\n@mermaid-js/tiny\n=" in (vault / "_static" / "licences.txt").read_text("utf-8")


def test_figures_are_drawn_in_either_theme_and_on_paper_without_leaving_the_document(page, host):
    faults = watch(page, host)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(host.url("index"))
    page.evaluate("window.stayed = true")
    follow(page, host.url(SESSION.replace(" ", "%20")))
    expect(page.locator(".when-dark").get_by_text("The guild")).to_be_visible(timeout=30_000)
    expect(page.locator(".when-light")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    follow(page, host.url("odds"))
    label = page.locator(".plotly-figure").get_by_text("Smugglers")
    expect(label).to_have_css("fill", "rgb(236, 231, 222)", timeout=30_000)
    follow(page, host.url("print"))
    expect(page.locator("[data-drawn=yes]")).to_have_count(2, timeout=30_000)
    expect(page.locator("main")).to_have_attribute("data-pages", "ready", timeout=60_000)
    assert not {"lost", "spilt"} & set(page.evaluate(PROOFREAD))
    page.emulate_media(media="print")
    expect(label).to_have_css("fill", "rgb(38, 33, 43)")
    expect(page.locator(".when-light").get_by_text("The guild")).to_be_visible()
    assert page.evaluate("window.stayed")
    assert faults == []


def test_a_missing_picture_fails_the_build_which_names_page_and_file(vault, tmp_path):
    shutil.copy(vault.parent / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/cellar\n")
    (tmp_path / "book" / "_static").mkdir(parents=True)
    (tmp_path / "book" / "_static" / "there.svg").write_text(picture("red"))
    (tmp_path / "book" / "cellar.md").write_text(
        '<img src="lost.png"> ![[gone away.png]] ![[song.mp3]] <img src="_static/there.svg">'
    )
    done = build(tmp_path, "--out", tmp_path / "site")
    assert done.returncode == 1
    lines = [line for line in done.stderr.splitlines() if "cellar.md" in line]
    names = ("lost.png", "gone away.png", "song.mp3", "there.svg")
    assert [sum(name in line for line in lines) for name in names] == [1, 1, 1, 0]
