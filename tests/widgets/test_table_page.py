import json

import pytest

from aeious.table.backup_file import write_backup
from aeious.table.ledger.changes import Change
from aeious_widgets import your_table
from aeious_widgets.tools.safekeeping import Safekeeping
from aeious_widgets.tools.table_tool import TableTool
from support.devices import Device
from support.editions import SAMPLES

BACKUP = (SAMPLES / "table-backup-2.json").read_bytes()
MIRA = "b7aa14dc0bc8"


def keys(tab, start):
    return [key for key in tab.session.controls if key.startswith(start)]


def edit(device, text, fields):
    table = device.table
    table.apply(Change(text, {MIRA: fields}), tool="altreal/sheet")
    device.save(table)


@pytest.fixture
def device():
    device = Device()
    device.open(your_table).upload("open", BACKUP, "table-backup.json")
    return device


def test_a_restore_is_undone_after_a_reload(device):
    tab = device.open(your_table)
    assert tab.answer.startswith("3 characters, 1 encounter, 2 rule sets and 1 fight.")
    assert tab.click("undo").answer.startswith("Your table is empty.")
    assert device.table.in_force is None


def test_undo_reverses_a_take_back_and_a_second_restore_says_that_it_did_nothing(device):
    again = device.open(your_table).upload("open", BACKUP, "table-backup.json")
    assert "Your table already had everything in it." in again.answer
    edit(device, "Faster.", {"iv": 50})
    tab = device.open(your_table)
    assert "Undone: Faster." in tab.click(keys(tab, "history-back")[0]).answer
    assert "Done again: Faster." in tab.click("undo").answer
    assert device.table.thing(MIRA).iv == 50
    assert "Done again" not in tab.click(keys(tab, "history-back")[0]).answer


def test_the_line_counts_what_the_last_backup_lacks(device):
    tab = device.open(your_table)
    assert "You have not saved a backup yet." in tab.text
    [file] = tab.click("safekeeping-save").wishes["downloads"]
    assert len(json.loads(file["content"])["logs"]) == 1
    assert "Last backup: today. Changed since then: nothing." in device.open(your_table).text
    edit(device, "Faster.", {"iv": 50})
    assert "Changed since then: 1 character." in tab.look().text


def test_a_tool_asks_for_a_backup_only_when_there_is_something_to_lose(device):
    class Tool(TableTool):
        def draw(self):
            line.draw()

    line = Safekeeping(tool := Tool("altreal/sheet"))
    words, save, onward = line.children
    tool.host.is_storage_kept = False
    tool.refresh()
    assert line.layout.display == "none"
    tool.table.hear(device.lines)
    tool.refresh()
    assert "seven days" in words.value
    assert [one.layout.display for one in (line, save, onward)] == [None, None, "none"]
    save.click()  # it has not loaded the fights, so a backup from here would lack them
    assert tool.host.collect() == {"go": "reference/table"}
    tool.host.is_storage_kept = True
    tool.table.hear({"table/record/x/y": "?"})
    tool.refresh()
    assert "seven days" not in words.value
    assert "cannot read 1 thing" in words.value


def test_any_change_is_found_opened_and_taken_back(device):
    edit(device, "Mira is quicker.", {"iv": 50})
    for number in range(12):
        edit(device, f"Note {number}.", {"notes": f"<b>{number}"})
    tab = device.open(your_table)
    assert "quicker" not in tab.text
    assert "quicker" in tab.click("history-older").text
    tab.set(**{"history-search": "sheet QUICKER"})
    assert "Just now · AltReal sheet" in tab.text
    assert "IV: 40 → 50" in tab.click(*keys(tab, "history-open")).text
    [back] = keys(tab, "history-back")
    tab.click(back, back)
    [mira] = device.table.party("altreal")
    assert (mira.iv, mira.notes) == (40, "<b>11")


def test_every_line_of_the_history_opens(device):
    edit(device, "Mira is hurt.", {"now.ph": 3, "ph": 20})
    edit(device, "Deleted Mira.", None)
    tab = device.open(your_table)
    deleted, hurt, restored = (tab.click(key).text for key in keys(tab, "history-open"))
    assert "Mira: deleted." in deleted
    assert "Ambush: added." in restored
    assert "→ 3" in hurt


def test_the_backup_s_values_are_offered_where_this_table_is_newer(device):
    edit(device, "Mira is quicker.", {"iv": 50})
    device.open(your_table).upload("open", BACKUP, "table-backup.json")
    tab = device.open(your_table)
    assert "Mira, IV: 50 → 40" in tab.text
    tab.click(f"aside-back-{MIRA}")
    assert device.table.party("altreal")[0].iv == 40
    assert "that are not in the backup" not in tab.text


def test_what_cannot_be_read_is_named_and_downloaded(device):
    device.lines[key := f"table/record/new/{'0' * 18}"] = line = '{"format":9}'
    tab = device.open(your_table)
    assert "It is from a newer version of the book." in tab.text
    [file] = tab.click(keys(tab, "unread-")[0]).wishes["downloads"]
    assert file["content"] == line == device.lines[key]


@pytest.mark.parametrize(
    "line",
    [
        '{"format":9,"wings":2}',
        '{"format":1,"cleared":"","cells":{"kind":["wings","1",{}]}}',
    ],
    ids=["a line", "a record"],
)
def test_what_cannot_be_read_can_be_discarded_once_it_is_downloaded(device, line):
    device.lines[f"table/record/new/{'0' * 18}"] = line
    tab, earlier = device.open(your_table), write_backup(device.table)
    download, discard = keys(tab, "unread-")
    assert ">Discard<" not in tab.html
    assert tab.click(discard).answer.endswith(" Download it first.")
    assert ">Discard<" in tab.click(download).html
    assert "cannot read" not in tab.click(discard).text
    assert "unreadable" not in tab.answer
    assert "wings" in earlier
    assert "wings" not in write_backup(device.table)
    tab.click("undo")
    assert len(device.table.unreadable()) == 1
    tab.click(discard).upload("open", earlier.encode())
    assert device.table.unreadable() == []
