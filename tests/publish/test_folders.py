"""Publishing into a folder that also holds the publisher's own files."""

import itertools
import os
import shutil
from pathlib import Path

import pytest

from aeious_publish.edition.folders import RECORD, ensure_site_or_empty, publish
from aeious_publish.errors import PublishError

OLD = {"index.html": "old", "gone/page.html": "old", "_static/live-0/a.js": "old"}
NEW = {"index.html": "new", "404.html": "new", "more/page.html": "new", "_static/live-1/a.js": ""}
MINE = dict.fromkeys(
    ("README.md", "maps/inn.png", "ours/_toc.yml", "_static/a.css", ".git/HEAD"), "mine"
)
RELEASED_WORKER = """const EDITION = "0";
const PAGES = ["gone/page.html", "index.html"];
const ASSETS = ["_static/live-0/a.js", "../outside.txt"];
"""


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture(params=["this version", "the first release"])
def folder(request, tmp_path):
    if request.param == "this version":
        publish(fill(tmp_path / "old", OLD), tmp_path / "site")
    else:
        fill(tmp_path / "site", OLD | {"sw.js": RELEASED_WORKER})
    return fill(tmp_path / "site", MINE)


@pytest.fixture
def new(tmp_path):
    return fill(tmp_path / "new", NEW)


def test_only_what_a_build_wrote_is_removed(folder, new):
    fill(folder.parent, {"outside.txt": "mine"})
    ensure_site_or_empty(folder)
    publish(new, folder)
    after = files_in(folder)
    del after[RECORD]
    assert after == NEW | MINE
    assert not (folder / "gone").exists()
    assert (folder.parent / "outside.txt").exists()


@pytest.mark.parametrize("name", ["more/page.html", "more", "more/page.html/notes.txt"])
def test_a_file_in_the_way_is_named_and_nothing_changes(folder, new, name):
    before = files_in(fill(folder, {name: "mine"}))
    with pytest.raises(PublishError, match=r"more/page\.html"):
        publish(new, folder)
    assert files_in(folder) == before


def test_the_publishers_own_404_page_stays(folder, new):
    fill(folder, {"404.html": "mine"})
    for _ in range(2):
        publish(new, folder)
    assert (folder / "404.html").read_text() == "mine"


def test_a_built_file_that_was_edited_is_the_publishers(tmp_path, new):
    publish(new, tmp_path / "site")
    before = files_in(fill(tmp_path / "site", {"index.html": "mine"}))
    with pytest.raises(PublishError, match=r"index\.html"):
        publish(new, tmp_path / "site")
    assert files_in(tmp_path / "site") == before


@pytest.mark.parametrize("failure", [PermissionError, KeyboardInterrupt])
@pytest.mark.parametrize("step", range(8))
def test_a_failure_at_any_rename_changes_nothing(folder, new, monkeypatch, step, failure):
    before, rename, steps = files_in(folder), Path.replace, itertools.count()

    def fail_once(source, target):
        if next(steps) == step:
            raise failure
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", fail_once)
    with pytest.raises(failure):
        publish(new, folder)
    assert files_in(folder) == before


def test_at_every_step_the_site_is_whole_and_a_killed_build_can_be_followed(
    folder, new, monkeypatch, tmp_path
):
    rename, moments = Path.replace, []

    def copy_each_moment(source, target):
        rename(source, target)
        moments.append(shutil.copytree(folder, tmp_path / f"moment-{len(moments)}"))

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copy_each_moment)
        publish(new, folder)
    assert len(moments) >= 8
    third = fill(tmp_path / "third", {"index.html": "third"})
    for site in moments:
        needed = {"old": OLD, "new": NEW}[(site / "index.html").read_text()]
        assert needed.keys() <= files_in(site).keys()
        publish(third, site)
        left = {name for name in files_in(site) if not name.startswith(".aeious-")}
        assert left == {"index.html", *MINE}


def test_a_file_that_has_not_changed_is_not_written(tmp_path, new):
    publish(new, site := tmp_path / "site")
    os.utime(site / "more/page.html", (0, 0))
    publish(fill(new, {"index.html": "newer"}), site)
    assert (site / "index.html").read_text() == "newer"
    assert (site / "more/page.html").stat().st_mtime == 0


def test_a_built_file_and_a_built_folder_can_change_places(tmp_path):
    for number, files in enumerate([{"a": "", "b/c": ""}, {"a/c": "", "b": ""}]):
        publish(fill(tmp_path / str(number), files), tmp_path / "site")
        assert files_in(tmp_path / "site").keys() == {RECORD, *files}


def test_a_folder_that_only_looks_used_is_taken(tmp_path, new):
    site = fill(tmp_path / "site", {".git/HEAD": "", "CNAME": "", ".DS_Store": ""})
    ensure_site_or_empty(site)
    publish(new, site)
    assert files_in(site).keys() == {".git/HEAD", "CNAME", ".DS_Store", RECORD, *NEW}
