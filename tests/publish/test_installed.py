"""The wheel, installed in a clean environment outside the checkout, as a GM would use it."""

import json
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from playwright.sync_api import expect, sync_playwright

from aeious import load_rules
from support.browsing import answer, calculator, follow, launch_chromium, play, settle
from support.editions import PAGES, ROOT, SAMPLES, aeious, write_page
from support.host import Host
from support.installing import install_wheel
from support.servers import running

pytestmark = pytest.mark.slow

ODD = SAMPLES / "odd-rules.toml"
# What the rules as written say, and the odd edition does not.
OLD_NUMBERS = re.compile(
    r"(?<![\d,.–])(9[056789]|1,?000|450|900|1,?350|59|139|140|180|200(?! combatants)|150|125"
    r"|35%|50%|60 seconds|50 points|10 aptitudes|by 10|IV 10|÷ (2|10|15)|(10|25) SC"
    r"|2 actions|d4 instants)(?![\d–]|,\d)"
)
TAKE_NO_RULES = ("clash_calculator", "background_calculator", "your_table")
WHAT_IT_SAYS = """() => {
    const main = document.querySelector("main").cloneNode(true);
    // These speak of the reader's own rule set, which a built site does not have.
    const own = ".safekeeping, [data-calculator=your_table], [data-calculator=rules_in_force]";
    main.querySelectorAll(`.bar, ${own}`).forEach((part) => part.remove());
    for (const bench of main.querySelectorAll(".workbench")) {
        bench.replaceChildren(...bench.querySelectorAll(".headline, .strip, table"));
    }
    const words = (node) => node.textContent.replace(/\\s+/g, "");
    const marked = [...main.querySelectorAll(".changed, .not-followed")].map(words);
    return { title: document.title, marked, text: words(main).split(".") };
}"""


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    return install_wheel(tmp_path_factory.mktemp("installed"))


@pytest.fixture(scope="module")
def edition(command, tmp_path_factory):
    """A new edition with odd rules and the manual's example calculator, built."""
    folder = tmp_path_factory.mktemp("tables") / "our table"
    assert aeious("new", folder, command=command).returncode == 0
    manual = (ROOT / "docs" / "calculators.md").read_text()
    module, cell = re.findall(r"(?s)```python\n(.*?)```", manual)
    (folder / "calculators" / "sneak.py").write_text(module)
    write_page(folder / "book" / "sneak.ipynb", "# Sneaking", cell)
    shutil.copy(ODD, folder / "house-rules.toml")
    built = aeious("build", cwd=folder, command=command)
    assert built.returncode == 0, built.stderr
    return folder


def read(site, page):
    return BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser")


def stated_numbers(site, page):
    """Old numbers in a page's prose. Calculators, computed tables and heroes are not prose."""
    main = read(site, page).main
    meanings = [term["data-meaning"] for term in main.select("a.term")]
    for exempt in main.select(".as-written, .calculator, table.facts, .ready-made"):
        exempt.extract()
    text = " ".join((main.get_text(), *meanings))
    return [
        text[max(0, found.start() - 30) : found.end() + 10] for found in OLD_NUMBERS.finditer(text)
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if page != "reference/api"])
def test_no_page_states_a_number_that_the_edition_changed(edition, page):
    site = edition / "_build" / "site"
    assert stated_numbers(site, page) == []
    for root in read(site, page).select("[data-spec]"):
        if root["data-calculator"] not in TAKE_NO_RULES:
            recorded = json.loads(root["data-spec"])["arguments"]["rules"]["$rules"]
            assert recorded == load_rules(ODD).differences()


def test_the_search_for_old_numbers_finds_them_in_the_book_as_written(site):
    assert sum(bool(stated_numbers(site, page)) for page in PAGES) >= 12


def test_tables_examples_and_the_list_of_differences_follow_the_edition(edition):
    def text(page):
        return read(edition / "_build" / "site", page).main.get_text(" ", strip=True)

    assert "Sequra 7 581" in text("aeious/screen")
    assert "213 01–42 43–84 85–91 92 93 94–00" in text("altreal/screen")
    assert re.search(r"Roll 90 or lower.*In this edition: Roll 83 or lower", text("aeious/check"))
    assert "Ceiling 90 83" in text("reference/edition")


def test_each_page_under_a_readers_rules_reads_as_a_site_built_from_them(edition, site):
    host = Host(rules=site, odd=edition / "_build" / "site")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        played = browser.new_page(service_workers="block")
        built = browser.new_page(java_script_enabled=False)
        played.goto(host.url("reference/sources"))
        play(played, load_rules(ODD))
        for name in PAGES:
            follow(played, host.url(name))
            built.goto(host.url(name, site="odd"))
            settle(played)
            assert played.evaluate(WHAT_IT_SAYS) == built.evaluate(WHAT_IT_SAYS), name
    host.close()


def test_the_title_is_text_and_a_gms_own_calculator_goes_live(edition):
    host, title = Host(rules=edition / "_build" / "site"), load_rules(ODD).title
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.on("dialog", lambda dialog: pytest.fail("The title ran as a script."))
        for name in ("index", "reference/edition", "search", "sneak"):
            page.goto(host.url(name))
            assert page.title().endswith(title)
            expect(page.locator(".brand")).to_have_text(title)
            assert page.locator("script", has_text="alert(1)").count() == 0
        settle(page)
        page.get_by_role("slider", name="Stealth").fill("200")
        expect(answer(calculator(page, "sneak_calculator"))).to_have_text("Sneak on 83 or lower")
    host.close()


def test_the_workflow_installs_a_wheel_that_the_edition_holds(edition, command):
    workflow = yaml.safe_load((edition / ".github/workflows/pages.yml").read_text())
    install = next(step["run"] for step in workflow["jobs"]["publish"]["steps"] if "run" in step)
    [wheel] = edition.glob(install.split()[-1])
    pip = [sys.executable, "-m", "pip", "--quiet", "--python", command.with_name("python")]
    subprocess.run([*pip, "install", "--force-reinstall", "--no-deps", wheel], check=True)
    assert aeious("new", again := edition.with_name("again"), command=command).returncode == 0
    assert aeious("edit", "index", again, command=command).returncode == 0
    assert nbformat.read(again / "book" / "index.ipynb", 4).cells


def test_serve_builds_the_packaged_book_for_one_game(command, tmp_path):
    (tmp_path / "ours.toml").write_text('games = ["AltReal"]')
    arguments = ("serve", "--rules", "ours.toml")
    with running(command, *arguments, cwd=tmp_path) as (origin, _):
        front = BeautifulSoup(urlopen(origin).read(), "html.parser")
    assert [root["id"] for root in front.select(".calculator")] == ["chart_calculator"]
    assert "AEIOUS" not in front.get_text()
    assert not (tmp_path / "_build" / "site" / "aeious").exists()


def test_lab_opens_the_packaged_book_with_the_last_versions_fight(command, tmp_path):
    journal = (
        tmp_path / "XDG_DATA_HOME/aeious/book-0.1.0/book/altreal/combat_tracker.autosave.jsonl"
    )
    journal.parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "altreal-autosave-1.jsonl", journal)
    (saved := journal.parents[2] / "play" / "altreal-fight-1.json").parent.mkdir()
    shutil.copy(SAMPLES / saved.name, saved)
    with running(command, "lab", "--no-browser", cwd=tmp_path) as (origin, token):
        page = json.load(urlopen(f"{origin}/api/contents/book/index.ipynb{token}"))
    assert page["writable"]
    own = tmp_path / "XDG_DATA_HOME/aeious/edition"
    assert not list(own.rglob("*.ipynb"))
    assert (own / "book" / "altreal" / journal.name).read_bytes() == journal.read_bytes()
    assert (own / "play" / saved.name).read_bytes() == saved.read_bytes()
