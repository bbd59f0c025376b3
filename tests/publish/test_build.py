"""`aeious build` on small books."""

import os
import shutil
import subprocess

import pytest
from filelock import FileLock

from aeious_publish.cache import cache_folder
from aeious_publish.runtime.bundle import Runtime
from aeious_publish.runtime.npm import node_modules
from support.editions import COMMAND, aeious, one_page_book, write_page
from support.warm import build

pytestmark = pytest.mark.slow


def test_a_bad_page_fails_every_time_and_leaves_the_last_good_site(tmp_path):
    site = tmp_path / "site"
    (site / "_static" / "live-0").mkdir(parents=True)
    (site / "index.html").write_text("the last good site")
    book = one_page_book(tmp_path / "book", "# Title\n[nowhere](missing.ipynb)", "1 / 0")
    for _ in range(2):
        built = build(book, "--out", site)
        assert built.returncode == 1
        assert "WARNING: Line 1 of a cell failed:\n    1 / 0\nZeroDivisionError" in built.stderr
        assert "missing.ipynb" in built.stderr
    assert (site / "index.html").read_text() == "the last good site"


def test_a_cells_widget_that_cannot_work_fails_the_build_by_name(tmp_path):
    cells = ("import ipywidgets as w", "w.Tab()", "import pandas\nw.IntSlider()")
    built = build(one_page_book(tmp_path, "# Title", *cells))
    assert built.returncode == 1
    assert "Tab does not work on the static site" in built.stderr
    assert "No module named 'pandas'" in built.stderr


def test_a_draft_shows_the_changed_page_and_the_whole_build_follows(tmp_path):
    book, site = one_page_book(tmp_path, "# Wyvern"), tmp_path / "_build" / "site"

    def pages_with(word):
        return {page.stem for page in site.glob("*.html") if word in page.read_text()}

    assert build(book, "--draft").returncode == 0
    assert {"index", "print"} <= pages_with("Wyvern")  # there was nothing to draft over
    write_page(book / "book" / "index.ipynb", "# Basilisk")
    assert build(book, "--draft").returncode == 0
    assert "index" in pages_with("Basilisk")
    assert "print" in pages_with("Wyvern")
    assert (site / "_static" / "search" / "words.json").exists()
    assert "[1/1]" not in build(book).stdout
    assert not pages_with("Wyvern")


def test_numbered_chapters_are_read_in_parallel_with_no_warning(tmp_path):
    book, numbers = one_page_book(tmp_path, "# Title"), range(6)  # Sphinx reads fewer in turn
    for number in numbers:
        (book / "book" / f"{number}.md").write_text(f"# Chapter {number}")
    chapters = "".join(f"- file: book/{number}\n" for number in numbers)
    with (book / "_toc.yml").open("a") as toc:
        toc.write(f"options:\n  numbered: true\nchapters:\n{chapters}")
    config = book / "_config.yml"
    config.write_text(config.read_text().replace("numbering: false", "numbering: true"))
    built = build(book)
    assert built.returncode == 0, built.stderr


def test_two_builds_of_one_book_take_turns(tmp_path):
    cell = "from aeious_widgets import edition_rules; edition_rules().aeious.ceiling"
    book = one_page_book(tmp_path, "# Title", cell)

    def start(ceiling):
        (rules := tmp_path / f"{ceiling}.toml").write_text(f"aeious.ceiling = {ceiling}")
        command = [COMMAND, "build", book, "--rules", rules, "--out", tmp_path / str(ceiling)]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    with FileLock(book / "_build" / "work" / "build.lock"):  # so that they set off together
        builds = {ceiling: start(ceiling) for ceiling in (71, 72)}
        for process in builds.values():
            assert any("Waiting for another build" in line for line in process.stdout)
    for ceiling, process in builds.items():
        process.communicate()
        assert process.returncode == 0
        assert f"{ceiling}\n</pre>" in (tmp_path / str(ceiling) / "index.html").read_text()


def test_the_site_cannot_go_where_the_build_clears_its_scratch(tmp_path):
    built = build(one_page_book(tmp_path, "# T"), "--out", tmp_path / "_build/work/html")
    assert "scratch folder" in built.stderr


def test_the_cache_may_have_parentheses_in_its_path(tmp_path, monkeypatch):
    packages, cache = node_modules(), tmp_path / "Ana (GM)"
    copy = cache / "aeious" / packages.parent.name / packages.name
    shutil.copytree(packages / "pyodide", copy / "pyodide")
    shutil.copytree(packages / "ws", copy / "ws")
    Runtime(tmp_path).precompile()
    bytecode = f"bytecode-{packages.parent.name}"  # or every module is compiled again
    shutil.copytree(cache_folder() / bytecode, cache / "aeious" / bytecode)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    compiled = Runtime(tmp_path).precompile() / "start.bin"
    assert compiled.is_relative_to(cache)
    assert compiled.stat().st_size > 100_000


def test_a_folder_of_other_things_is_never_replaced(tmp_path):
    built = build(one_page_book(tmp_path, "# Title"), "--out", tmp_path)
    assert "something other than a built book" in built.stderr
    assert (tmp_path / "_toc.yml").exists()


def test_without_npm_the_build_says_what_to_install(tmp_path):
    bare = os.environ | {"PATH": "", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    built = aeious("build", one_page_book(tmp_path, "# Title"), env=bare)
    assert "Install Node.js" in built.stderr
    assert "Traceback" not in built.stderr
