"""An edition holds only what differs, and the stock book is laid under it."""

import json
import os
import shutil
import tarfile
from importlib.metadata import version

import pytest

from aeious_publish.edition.config import read_config
from aeious_publish.edition.contents import ensure_pages_exist, pages, read_toc
from aeious_publish.edition.edit import copy_out
from aeious_publish.edition.new import new_edition
from aeious_publish.edition.personal import personal_edition
from aeious_publish.edition.stock import ORIGIN, page_fingerprint, stock_pages
from aeious_publish.errors import PublishError
from support.editions import ROOT, SAMPLES, write_page
from support.warm import build


@pytest.fixture
def edition(tmp_path):
    (tmp_path / "_config.yml").write_text("# nothing differs yet")
    return tmp_path


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_new_edition_holds_one_page_and_lists_them_all(tmp_path):
    new_edition(tmp_path)
    assert [path.name for path in (tmp_path / "book").iterdir()] == ["our-table.md"]
    root, *stock = pages(read_toc(ROOT))
    assert list(pages(read_toc(tmp_path))) == [root, "book/our-table", *stock]
    assert {root, *stock} == stock_pages().keys()


def test_own_pages_join_in_reading_order_and_hidden_ones_do_not(edition):
    own = ["Zoo", "docs/Inn", "Log/Session 1.5", "Log/Session 2", "Log/Session 10"]
    hidden = [".trash/a", "_drafts/a", "Log/_part", "GM/plot", "aeious/check"]
    put(edition, {f"book/{name}.md": "" for name in own + hidden})
    put(edition, {"_config.yml": "exclude_patterns: [GM]"})
    assert list(pages(read_toc(edition)["parts"][0])) == [f"book/{name}" for name in own]
    put(edition, {"book/Zoo.ipynb": ""})
    with pytest.raises(PublishError, match="would be one page"):
        read_toc(edition)


def test_a_listed_page_that_nobody_holds_is_blamed_on_the_contents(edition):
    put(edition, {"_toc.yml": "root: book/index\nchapters: [{file: book/aeious/chek}]"})
    with pytest.raises(PublishError, match=r"_toc\.yml lists .* mean book/aeious/check\?"):
        ensure_pages_exist(edition)


def test_the_contents_can_be_copied_out_once_and_are_then_the_whole(edition):
    put(edition, {"book/Café.md": ""})
    before = read_toc(edition)
    copy_out("_toc.yml", edition)
    put(edition, {"book/later.md": ""})
    assert read_toc(edition) == before
    with pytest.raises(PublishError, match="already yours"):
        copy_out("_toc.yml", edition)


def test_an_editions_settings_win_over_the_stock_ones(edition):
    put(edition, {"_config.yml": "title: Ours\nhtml:\nexecute: {timeout: 5}"})
    config = read_config(edition)
    assert (config["title"], config["sphinx"]["config"]["html_theme"]) == ("Ours", "aeious")
    assert "nb_execution_timeout" not in config["sphinx"]["config"]


@pytest.mark.parametrize(
    "typed", ["aeious/check", "book\\aeious\\check.ipynb", "./AEIOUS/check.html", "check"]
)
def test_edit_copies_a_page_out_once_and_notes_where_from(edition, typed):
    copy = copy_out(typed, edition)
    assert copy == edition / "book/aeious/check.ipynb"
    notebook = json.loads(copy.read_bytes())
    origin = {"version": version("aeious"), "fingerprint": page_fingerprint(notebook)}
    assert notebook["metadata"][ORIGIN] == origin
    copy.write_text("mine")
    with pytest.raises(PublishError, match="already yours"):
        copy_out(typed, edition)
    assert copy.read_text() == "mine"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("aeious/chek", "mean aeious/check"),
        ("traker", "mean aeious/tracker or altreal/tracker"),
        ("../../_config", "The pages are"),
    ],
)
def test_a_slip_in_the_name_gets_the_nearest(edition, typed, said):
    with pytest.raises(PublishError, match=said):
        copy_out(typed, edition)


def test_the_labs_own_edition_takes_up_the_work_in_the_last_versions_copy(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with tarfile.open(SAMPLES / "edition-2.tar.xz") as sample:
        sample.extractall(tmp_path / "sample", filter="data")
    copy = tmp_path / "aeious" / "book-0.2.0"
    shutil.copytree(next((tmp_path / "sample").rglob("_config.yml")).parent, copy)
    write_page(copy / "book/altreal/loop.ipynb", "# Our loop")
    work = {"book/notes.md": "mine", "book/aeious/fight-1.json": "{}", "house-rules.toml": "# ours"}
    put(copy, work)
    folder = personal_edition()
    assert {name: (folder / name).read_text() for name in work} == work
    assert "Our loop" in (folder / "book/altreal/loop.ipynb").read_text()
    assert (copy / "book/altreal/chart.ipynb").exists()
    assert not (folder / "book/altreal/chart.ipynb").exists()
    (folder / "book/notes.md").unlink()
    assert not (personal_edition() / "book/notes.md").exists()


@pytest.mark.slow
def test_own_and_stock_pages_build_as_one_book_and_follow_their_files(edition):
    listed = ("Our Log/Session 1.5", "menu", "aeious/check")
    toc = "format: jb-book\nroot: book/index\nchapters:\n"
    note = "# Session\n[check](../aeious/check.ipynb) ![map](<old map.svg>)"
    files = {
        "_toc.yml": toc + "".join(f"- file: book/{page}\n" for page in listed),
        "house-rules.toml": "aeious.ceiling = 71",
        "book/index.md": "# Home\n[note](Our%20Log/Session%201.5.md)",
        "book/Our Log/Session 1.5.md": note,
        "book/Our Log/old map.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
        "book/menu.csv": "turnips",
    }
    put(edition, files)
    write_page(
        edition / "book/menu.ipynb",
        "# Menu\n[home](index.md) {eval}`1`",
        "print(open('menu.csv').read())",
    )

    def pages_built():
        built = build(edition)
        assert built.returncode == 0, built.stderr
        return {line.split("] ")[1] for line in built.stdout.splitlines() if line.startswith("[")}

    def shown(page):
        return (edition / f"_build/site/{page}.html").read_text()

    copy = copy_out("aeious/check", edition)
    write_page(copy, "# Wyvern checks")
    pages_built()
    assert "Wyvern" in shown("aeious/check")

    copy.unlink()
    put(edition, {"book/menu.csv": "parsnip"})
    os.utime(edition / "book/menu.csv", (0, 0))
    assert pages_built() == {"menu", "aeious/check"}
    assert "parsnip" in shown("menu")
    assert "Wyvern" not in shown("aeious/check")
    assert "71%" in shown("aeious/check")
    assert 'href="../aeious/check.html"><span' in shown("Our Log/Session 1.5")
    assert not (edition / "_build/site/altreal").exists()

    put(edition, {"play/backup.json": "{}", "book/Our Log/Session 1.5.md": "# S\n[a](gone.md)"})
    failed = build(edition)
    assert failed.returncode == 1
    assert "[1/1] Our Log/Session 1.5" in failed.stdout
    assert f"{edition}/book/Our Log/Session 1.5.md:2" in failed.stderr
