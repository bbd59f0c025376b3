"""`aeious build` on small books."""

import os

import pytest

from support.editions import aeious, one_page_book


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("# Title\n[nowhere](missing.ipynb)", "missing.ipynb"),
        ("import ipywidgets; ipywidgets.IntSlider()", "IntSlider is shown outside a calculator"),
    ],
)
def test_a_bad_page_fails_every_time_and_leaves_the_last_good_site(tmp_path, cell, cause):
    site = tmp_path / "site"
    (site / "_static" / "live-0").mkdir(parents=True)
    (site / "index.html").write_text("the last good site")
    book = one_page_book(tmp_path / "book", "# Title", cell)
    for _ in range(2):
        built = aeious("build", book, "--out", site)
        assert built.returncode == 1
        assert cause in built.stderr
    assert (site / "index.html").read_text() == "the last good site"


def test_a_build_shows_progress_and_keeps_the_publishers_own_files(tmp_path):
    book, site = one_page_book(tmp_path, "# Title"), tmp_path / "site"
    assert "[1/1] index" in aeious("build", book, "--out", site).stdout
    (site / "CNAME").write_text("rules.example")
    (site / "removed.html").touch()
    assert aeious("build", book, "--out", site).returncode == 0
    assert {"CNAME", ".nojekyll", "index.html"} <= {path.name for path in site.iterdir()}
    assert not (site / "removed.html").exists()


def test_a_folder_of_other_things_is_never_replaced(tmp_path):
    built = aeious("build", one_page_book(tmp_path, "# Title"), "--out", tmp_path)
    assert "something other than a built book" in built.stderr
    assert (tmp_path / "_toc.yml").exists()


def test_without_npm_the_build_says_what_to_install(tmp_path):
    bare = os.environ | {"PATH": "", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    built = aeious("build", one_page_book(tmp_path, "# Title"), env=bare)
    assert "Install Node.js" in built.stderr
    assert "Traceback" not in built.stderr


def test_the_site_carries_the_licences_of_what_it_bundles(site):
    licences = (site / "_static" / "licences.txt").read_text(encoding="utf-8-sig")
    for text in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Open Font License"):
        assert text in licences
    for name in ("idiomorph", "ipywidgets", "traitlets", "comm", "markupsafe"):
        assert f"\n{name}\n=" in licences
