"""`aeious upgrade`, on editions that 0.1 and 0.2 made."""

import io
import re
import shutil
from functools import cache
from importlib.metadata import version
from itertools import count
from pathlib import Path

import nbformat
import pytest
import yaml

from aeious_publish.cli import main
from aeious_publish.edition.contents import pages, read_toc
from aeious_publish.edition.new import new_edition
from aeious_publish.edition.upgrading import planning
from aeious_publish.edition.upgrading.changes import carry_out, plan_undo, undo
from aeious_publish.edition.upgrading.records import WORKFLOW, release_of, releases
from support.editions import ROOT, SAMPLES, write_page
from support.released import released_edition
from support.warm import build

WHEEL = f"tools/aeious-{version('aeious')}-py3-none-any.whl"


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    new_edition(folder := tmp_path_factory.mktemp("fresh"))
    return folder


@pytest.fixture(autouse=True)
def _one_wheel(monkeypatch):
    """Packing a wheel for each plan would be most of these tests' time."""
    monkeypatch.setattr(planning, "_today", _packed)


_packed = cache(planning._today)


def upgrade(edition, *options):
    return main(["upgrade", str(edition), "--yes", *options])


def files(edition):
    found = {p.relative_to(edition).as_posix(): p for p in edition.rglob("*") if p.is_file()}
    own = (name for name in found if not name.startswith(("play/upgrades/", "play/.gitignore")))
    return {name: found[name].read_bytes() for name in own}


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def worked_on(edition):
    replace(edition / "book/aeious/check.ipynb", "# The percentile check", "# Our check")
    write_page(edition / "book/inn.ipynb", "# The inn", "from calculators.inn import price\nprice")
    (edition / "calculators/inn.py").write_text(
        "from aeious.working import percent\n\nprice = percent(1)\n"
    )
    with (edition / "_toc.yml").open("a") as contents:
        contents.write("      - file: book/inn  # ours\n")
    shutil.copy(SAMPLES / "table-backup-1.json", edition / "book/aeious")
    return edition


@pytest.mark.parametrize("minor", [1, 2])
def test_an_untouched_edition_becomes_a_new_one(minor, tmp_path, fresh):
    edition = released_edition(minor, tmp_path)
    rules = (edition / "house-rules.toml").read_bytes()
    assert upgrade(edition) == 0
    got, new = files(edition), files(fresh)
    assert got.keys() == {name for name in new if not name.startswith("book/")}
    assert got.pop("house-rules.toml") == rules
    assert [name for name in got if got[name] != new[name] and name != WHEEL] == []


def test_every_release_is_recorded_as_its_sample_is(tmp_path):
    released = re.findall(r"(?m)^## ([\d.]+)$", (ROOT / "CHANGELOG.md").read_text())
    assert [release.version for release in releases()] == released[::-1]
    assert releases()[:2] == [release_of(released_edition(n, tmp_path / str(n))) for n in (1, 2)]


def test_running_a_page_is_no_edit_but_a_tag_or_a_setting_is(tmp_path):
    edition = released_edition(2, tmp_path)
    edits = {
        "tracker": lambda page: page.cells.append(nbformat.v4.new_code_cell(execution_count=9)),
        "skills": lambda page: page.cells[2].metadata.update(tags=["remove-cell"]),
        "powers": lambda page: page.metadata.update(nosearch=True),
    }
    for name, edit in edits.items():
        edit(page := nbformat.read(path := edition / f"book/aeious/{name}.ipynb", 4))
        nbformat.write(page, path)
    upgrade(edition)
    assert {path.stem for path in edition.rglob("*.ipynb")} == {"skills", "powers"}


def test_changed_pages_stay_and_are_told_what_has_moved_on(tmp_path, capsys):
    edition = worked_on(released_edition(1, tmp_path))
    upgrade(edition)
    said = capsys.readouterr().out
    assert "Your book/aeious/check.ipynb stays, but our page of that name has moved on in" in said
    [report] = edition.glob("play/upgrades/*.diff")
    assert re.search(r"(?m)^\+.*table_rules", report.read_text())
    assert "Our check" not in report.read_text()
    page = (edition / "book/aeious/check.ipynb").read_text()
    assert "# Our check" in page
    assert "from aeious_widgets.aeious import aeious_quiz" in page
    assert (edition / "calculators/inn.py").read_text().startswith("from aeious import percent\n")
    assert set(pages(read_toc(edition))) == {*pages(read_toc(ROOT)), "book/inn"}
    assert "book/inn  # ours" in (edition / "_toc.yml").read_text()


def test_a_game_that_was_left_out_stays_out(tmp_path, capsys):
    edition = released_edition(1, tmp_path)
    contents = read_toc(edition)
    contents["parts"] = [part for part in contents["parts"] if "altreal/" not in str(part)]
    (edition / "_toc.yml").write_text(yaml.safe_dump(contents))
    upgrade(edition)
    listed = list(pages(read_toc(edition)))
    assert set(listed) == {page for page in pages(read_toc(ROOT)) if "altreal" not in page}
    assert listed.index("book/aeious/play") + 1 == listed.index("book/aeious/check")
    assert "leaves out: book/altreal/first-character" in capsys.readouterr().out


def test_an_unlisted_page_is_not_published(tmp_path):
    edition = released_edition(2, tmp_path)
    (edition / "book/plot.md").write_text("# The duke did it")
    upgrade(edition)
    assert read_toc(edition) == read_toc(ROOT)


@pytest.mark.parametrize("minor", [1, 2])
def test_the_authors_own_lines_stay(minor, tmp_path, fresh):
    edition = released_edition(minor, tmp_path)
    replace(edition / WORKFLOW, "[main, master]", "[live]")
    replace(edition / WORKFLOW, "*.whl\n", "*.whl\n      - run: pip install pandas\n")
    replace(edition / "_config.yml", "The d100 Rulebook", "Ours")
    (edition / ".gitignore").write_bytes(b"_build/\r\nmaps/")
    with (edition / "constraints.txt").open("a") as pins:
        pins.write("hexmap==1.0\n")
    config = (edition / "_config.yml").read_bytes()
    upgrade(edition)
    expected = yaml.safe_load((fresh / WORKFLOW).read_text())["jobs"]["publish"]["steps"]
    steps = yaml.safe_load((edition / WORKFLOW).read_text())["jobs"]["publish"]["steps"]
    steps.remove({"run": "pip install pandas"})
    assert steps == expected
    assert "[live]" in (edition / WORKFLOW).read_text()
    assert (edition / "_config.yml").read_bytes() == config
    assert (edition / ".gitignore").read_bytes().startswith(b"_build/\r\nmaps/\r\n.venv/\r\n")
    pins = (fresh / "constraints.txt").read_text() + "hexmap==1.0\n"
    assert (edition / "constraints.txt").read_text() == pins
    assert planning.plan_upgrade(edition).files == {}


@pytest.mark.parametrize("ending", [" --rules hard.toml\n", "\n        env: {A: b}\n"])
def test_a_workflow_whose_edit_clashes_with_ours_stays_whole(ending, tmp_path, capsys):
    edition = released_edition(2, tmp_path)
    replace(edition / WORKFLOW, "--out _build/site\n", f"--out _build/site{ending}")
    own = (edition / WORKFLOW).read_bytes()
    upgrade(edition)
    assert (edition / WORKFLOW).read_bytes() == own
    assert "you and we changed the same lines" in capsys.readouterr().out


def test_play_data_leaves_the_book(tmp_path, capsys):
    edition = released_edition(2, tmp_path)
    saved = {
        "aeious/table-backup-1.json": "table-backup-1.json",
        "altreal/table-backup-1.json": "character-1.json",
        "altreal/last night.json": "altreal-fight-2.json",
        "altreal/altreal-roster-1.csv": "altreal-roster-1.csv",
    }
    for name, sample in (saved | {"pregen.json": "character-2.json"}).items():
        shutil.copy(SAMPLES / sample, edition / "book" / name)
    (edition / "book/menu.json").write_text('{"ale": 2}')
    (edition / "book/start.md").write_text("# Start\n[A hero](pregen.json)")
    tracker = nbformat.read(path := edition / "book/altreal/tracker.ipynb", 4)
    tracker.cells[0].source += "\n# ours"
    tracker.cells[0].outputs = [nbformat.v4.new_output("stream", text="The Duke of Ash")]
    nbformat.write(tracker, path)
    upgrade(edition)
    got = files(edition)
    moved = {content for name, content in got.items() if name.startswith("play/")}
    assert moved == {(SAMPLES / sample).read_bytes() for sample in saved.values()}
    in_book = {Path(name).name for name in got if name.startswith("book/")}
    assert in_book == {"pregen.json", "menu.json", "start.md", "tracker.ipynb"}
    assert "Duke of Ash" not in path.read_text()
    assert "--path 'book/altreal/last night.json'" in capsys.readouterr().out


@pytest.mark.parametrize(("typed", "status"), [("\n", 0), ("no\n", 0), ("", 1)])
def test_nothing_changes_without_a_yes(typed, status, tmp_path, monkeypatch, capsys):
    edition = released_edition(2, tmp_path)
    before = files(edition)
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert main(["upgrade", str(edition)]) == status
    assert "Drop the pages that you never changed (36)" in capsys.readouterr().out
    assert files(edition) == before
    assert not (edition / "play").exists()


def test_a_page_saved_while_it_asks_is_not_dropped(tmp_path, monkeypatch):
    edition = released_edition(2, tmp_path)
    monkeypatch.setattr("builtins.input", lambda _: worked_on(edition) and "y")
    assert main(["upgrade", str(edition)]) == 1
    assert "Our check" in (edition / "book/aeious/check.ipynb").read_text()


def test_undo_puts_back_all_but_what_was_edited_since(tmp_path, capsys):
    edition = worked_on(released_edition(1, tmp_path))
    before = files(edition)
    upgrade(edition)
    upgrade(edition)
    assert "is up to date" in capsys.readouterr().out
    (edition / "calculators/inn.py").write_bytes(b"price = 3\n")
    assert upgrade(edition, "--undo") == 0
    assert files(edition) == before | {"calculators/inn.py": b"price = 3\n"}
    assert upgrade(edition, "--undo") == 1


def test_it_can_be_finished_or_taken_back_after_stopping_at_any_step(tmp_path, monkeypatch):
    monkeypatch.setattr(yaml, "compose", cache(yaml.compose))  # each step reads the same files
    start = worked_on(released_edition(1, tmp_path / "start"))
    for page in sorted(start.glob("book/*/*.ipynb"))[3:]:  # to drop one page is like the next
        page.unlink()
    before = files(start)
    carry_out(planning.plan_upgrade(whole := shutil.copytree(start, tmp_path / "whole")))
    for step in count():
        edition = shutil.copytree(start, tmp_path / f"stopped-{step}")
        with monkeypatch.context() as patch:
            _stop_at(step, patch)
            if upgrade(edition) == 0:
                break
        if step:
            undo(plan_undo(back := shutil.copytree(edition, tmp_path / f"back-{step}")))
            assert files(back) == before, step
        assert upgrade(edition) == 0
        assert files(edition) == files(whole), step
        assert upgrade(edition, "--undo") == 0
        assert files(edition) == before, step
    assert step > 12


def _stop_at(step, patch):
    calls = count()

    def stopping(real):
        def call(*arguments):
            if next(calls) == step:
                raise KeyboardInterrupt
            return real(*arguments)

        return call

    for name in ("replace", "unlink"):
        patch.setattr(Path, name, stopping(getattr(Path, name)))


def test_what_cannot_be_upgraded_is_refused(tmp_path, capsys):
    newer = released_edition(2, tmp_path / "newer")
    (newer / "tools/aeious-10.0.0-py3-none-any.whl").touch()
    (broken := released_edition(2, tmp_path / "broken") / "book/index.ipynb").write_text("<<<<<<<")
    fork = released_edition(2, tmp_path / "fork")
    (fork / "publish/aeious_publish").mkdir(parents=True)
    refusals = {
        tmp_path: "holds no edition",
        newer: "is from 10.0.0",
        broken.parents[1]: "book/index.ipynb is not a notebook",
        fork: "is the project itself",
    }
    before = files(tmp_path)
    for folder, reason in refusals.items():
        assert upgrade(folder) == 1
        assert reason in capsys.readouterr().err
    assert files(tmp_path) == before


def list_only(edition, *kept):
    """Other tests build every stock page, which takes minutes."""
    toc = yaml.safe_load((edition / "_toc.yml").read_text())
    for part in toc["parts"]:
        part["chapters"] = [one for one in part["chapters"] if one["file"].endswith(kept)]
    toc["parts"] = [part for part in toc["parts"] if part["chapters"]]
    (edition / "_toc.yml").write_text(yaml.safe_dump(toc))


@pytest.mark.slow
def test_an_upgraded_edition_builds(tmp_path):
    edition = worked_on(released_edition(1, tmp_path))
    upgrade(edition)
    assert set(pages(read_toc(edition))) == {*pages(read_toc(ROOT)), "book/inn"}
    list_only(edition, "aeious/check", "aeious/sheet", "inn")
    (edition / "house-rules.toml").write_text('games = ["aeious"]')
    built = build(edition)
    assert built.returncode == 0, built.stderr
    site = edition / "_build/site"
    assert "Our check" in (site / "aeious/check.html").read_text()
    assert "100%" in (site / "inn.html").read_text()
    assert (site / "aeious/sheet.html").exists()
