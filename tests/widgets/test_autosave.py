"""A tracker's autosave as JupyterLab keeps it, in a file."""

import pytest

from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.live.hosts import FileHost
from support.driving import Driver


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "fights" / "tracker.autosave.jsonl"


def notebook(journal):
    journal.parent.mkdir(exist_ok=True)
    driver = Driver(period_tracker)
    driver.session.keep_in(FileHost(journal))
    return driver


def test_a_restart_keeps_the_fight_and_its_undo_history(journal):
    notebook(journal).click("example", "next", "next", "new")
    assert "Period 2" in notebook(journal).click("undo", "undo").answer
    assert "Period 3" in notebook(journal).click("redo").answer


def test_a_stale_notebook_never_overwrites_newer_play(journal):
    first = notebook(journal).click("example")
    notebook(journal).click("next", "next")
    assert "moved on in another notebook" in first.click("new").answer
    assert "Period 3" in first.answer
    assert "Period 3" in notebook(journal).answer


def test_a_line_torn_by_a_crash_costs_only_that_action(journal):
    notebook(journal).click("example", "next", "next")
    journal.write_bytes(journal.read_bytes()[:-9])
    recovered = notebook(journal)
    assert "Period 2" in recovered.answer
    assert "Part of the autosave was lost" in recovered.text
    recovered.click("next")
    assert "Period 3" in notebook(journal).answer


def test_an_autosave_from_a_later_version_is_left_alone(journal):
    notebook(journal).click("example")
    journal.write_text(newer := journal.read_text().replace('"format":2', '"format":3'))
    assert "Autosave is off" in notebook(journal).click("example").text
    assert journal.read_text() == newer


def test_a_failed_write_is_reported_and_made_good_later(journal):
    driver = notebook(journal).click("example")
    away = journal.parent.rename(journal.parent.with_name("away"))
    assert "not being autosaved" in driver.click("next").text
    away.rename(journal.parent)
    assert "not being autosaved" not in driver.click("next").text
    assert "Period 3" in notebook(journal).answer


@pytest.mark.parametrize(
    "resave",
    [
        bytes.rstrip,
        lambda saved: saved + b"\n\n",
        lambda saved: b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n")[:-1],
        lambda saved: saved.replace(b"\n", b"", 1),
    ],
    ids=["no last newline", "blank lines", "Notepad", "run together"],
)
def test_play_goes_on_from_a_journal_however_its_lines_end(journal, resave):
    notebook(journal).click("example", "next")
    journal.write_bytes(resave(journal.read_bytes()))
    notebook(journal).click("next", "next")
    reopened = notebook(journal)
    assert "Period 4" in reopened.answer
    assert "was lost" not in reopened.text


def test_a_journal_deleted_during_play_is_written_again(journal):
    driver = notebook(journal).click("example", "next")
    journal.unlink()
    driver.click("next")
    assert "Period 3" in notebook(journal).answer


def test_a_line_torn_by_a_full_disk_is_made_good(journal, monkeypatch):
    def fill_up(_):
        journal.write_bytes(journal.read_bytes()[:-9])
        raise OSError(28, "No space left on device")

    driver = notebook(journal).click("example")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", fill_up)
        assert "No space left" in driver.click("next").text
    driver.click("next")
    assert "Period 3" in notebook(journal).answer
