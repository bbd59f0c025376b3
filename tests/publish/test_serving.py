"""What `aeious serve` gives to whom. Every server here listens on a loopback address."""

import json
import socket
from functools import partial
from http.client import HTTPConnection
from threading import Thread
from types import SimpleNamespace

import pytest

from aeious_publish.cli.command import _parser
from aeious_publish.cli.preview import _Builder, _PreviewHandler
from aeious_publish.cli.serve import EVERY_NETWORK, HOST, directions, listen
from aeious_publish.sphinx.cell_errors import own_line_first

PHONE = "127.0.0.2"


@pytest.fixture
def served(tmp_path):
    site = tmp_path / "site"
    files = {
        "index.html": "front",
        "part/index.html": "part",
        "_static/song.mp3": "0123456789",
        ".git/config": "private",
        ".aeious-files.json": "private",
        "../notes.txt": "private",
    }
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    (site / "link.txt").symlink_to(tmp_path / "notes.txt")
    builder = _Builder(None, site)

    def ask(path, method="GET", source=HOST, **headers):
        line = HTTPConnection(HOST, server.server_port, source_address=(source, 0))
        line.request(method, path, headers=headers)
        response = line.getresponse()
        response.text = response.read().decode()
        line.close()
        return response

    with listen(site, 0, partial(_PreviewHandler, builder=builder)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield SimpleNamespace(ask=ask, builder=builder, site=site)
        server.shutdown()


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_only_the_site_is_served(served, method):
    hidden = ("/.git/config", "/.aeious-files.json", "/../notes.txt", "/link.txt", "/_static/")
    for path in (*hidden, "/%00", "/" + "x" * 300):
        assert served.ask(path, method).status == 404, path
    assert served.ask("/", method).status == 200
    assert served.ask("/part", method).headers["Location"] == "/part/"


def test_audio_is_sent_in_the_pieces_asked_for(served):
    piece = served.ask("/_static/song.mp3", Range="bytes=2-4")
    assert (piece.status, piece.text, piece.headers["Content-Range"]) == (
        206,
        "234",
        "bytes 2-4/10",
    )
    assert served.ask("/_static/song.mp3", Range="bytes=7-").text == "789"
    assert served.ask("/_static/song.mp3", Range="bytes=10-").status == 416
    assert served.ask("/_static/song.mp3").text == "0123456789"


def test_only_the_authors_machine_is_shown_an_error(served):
    served.builder.error = "Traceback in book/secret.ipynb"
    assert "secret" in served.ask("/_preview.json").text
    assert "secret" not in served.ask("/_preview.json", source=PHONE).text
    assert "secret" not in served.ask("/_preview.json", Host="tunnel.example").text


def test_during_a_build_pages_are_told_of_the_last_finished_one(served):
    told = []

    def build(draft):
        (served.site / "sw.js").write_text(f'const EDITION = "build{len(told)}";')
        told.append(json.loads(served.ask("/_preview.json").text)["build"])
        return ""

    served.builder.rebuilder = SimpleNamespace(build=build)
    for _ in range(3):
        served.builder.build(draft=True)
    assert told == ["", "build0", "build1"]


@pytest.mark.parametrize(
    ("words", "host"),
    [([], HOST), (["--host"], EVERY_NETWORK), (["--host", "localhost"], HOST)],
)
def test_the_network_is_served_only_when_asked(words, host):
    assert _parser().parse_args(["serve", *words]).host == host


def test_a_folder_after_host_is_explained(capsys):
    with pytest.raises(SystemExit):
        _parser().parse_args(["serve", "--host", "our-table"])
    assert "Put DIR before --host" in capsys.readouterr().err


def test_the_address_for_phones_is_one_that_they_can_open(monkeypatch):
    cards = {"lo": HOST, "vpn": "10.8.0.2", "wifi": "192.168.1.20", "unplugged": "192.168.7.7"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    said = directions(EVERY_NETWORK, 8000)
    assert "can open http://192.168.1.20:8000/ or http://10.8.0.2:8000/\n" in said
    assert "add --host" in directions(HOST, 8000)
    del addresses["wifi"], addresses["vpn"]
    assert "on no network" in directions(EVERY_NETWORK, 8000)


@pytest.mark.parametrize(
    ("traceback", "lead"),
    [
        (
            "  Cell In[3], line 2\n    1 +\n       ^\nSyntaxError: invalid syntax",
            "Line 2 of a cell failed:\n    1 +\nSyntaxError: invalid syntax\n",
        ),
        (
            "Cell In[1], line 1\n----> 1 menu()\n\n"
            "File ~/ours/calculators/inn.py:12, in menu()\n---> 12     ale()\n\n"
            "File ~/lib/other.py:7, in ale()\n----> 7     raise KeyError(1)\n\nKeyError: 1",
            "Line 12 of calculators/inn.py failed:\n    ale()\nKeyError: 1\n",
        ),
    ],
)
def test_a_cells_error_leads_with_the_authors_line(traceback, lead):
    report = f"Traceback\n  File client.py\nnbclient.exceptions.CellExecutionError: \n{traceback}"
    assert own_line_first(report).startswith(lead)
    assert "client.py" not in own_line_first(report)
