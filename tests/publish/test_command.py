import socket
import subprocess
import sys

import pytest

from aeious_publish.cli.serve import listen
from aeious_publish.edition.editions import Edition
from aeious_publish.edition.new import new_edition
from aeious_widgets.edition import RULES_VARIABLE
from support.editions import aeious, one_page_book
from support.warm import build

CEILING = "from aeious_widgets import edition_rules; edition_rules().aeious.ceiling"


def test_help_and_version():
    assert aeious("--version").stdout.startswith("aeious 0.")
    helped = aeious("--help").stdout
    assert all(name in helped for name in ("build", "serve", "lab", "new"))
    assert aeious().returncode == 2


def test_the_command_starts_without_loading_jupyter_or_sphinx():
    code = "import sys, aeious_publish.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"jupyter_server", "jsonschema", "sphinx"} & set(loaded) == set()


@pytest.mark.parametrize("command", ["serve", "lab"])
@pytest.mark.slow
def test_a_port_in_use_gets_a_clear_message(command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = aeious(command, "--port", str(port), cwd=tmp_path)
    assert refused.stderr == f"aeious: Port {port} is in use. Choose another with --port.\n"


@pytest.mark.slow
def test_new_rules_rebuild_the_site_around_the_publishers_files_and_bad_ones_leave_it(tmp_path):
    book, rules = one_page_book(tmp_path, "# Title", CEILING), tmp_path / "house-rules.toml"
    site = tmp_path / "_build" / "site"
    page = site / "index.html"
    rules.write_text("aeious.ceiling = 71")
    assert "[1/1] index" in build(book).stdout
    assert "71\n</pre>" in page.read_text()

    (site / "CNAME").write_text("rules.example")
    (site / "mine.html").touch()
    rules.write_text("aeious.ceiling = 72")
    assert build(book).returncode == 0
    assert "72\n</pre>" in page.read_text()
    assert {"CNAME", "mine.html", ".nojekyll"} <= {path.name for path in site.iterdir()}

    rules.write_text("aeious.celing = 73")
    refused = aeious("build", book)
    assert refused.returncode == 1
    assert refused.stderr.count("\n") == 1
    assert "house-rules.toml: There is no setting 'aeious.celing'" in refused.stderr
    assert "72\n</pre>" in page.read_text()


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_on_windows_the_port_is_not_shared(tmp_path, monkeypatch, platform, reuses):
    monkeypatch.setattr("sys.platform", platform)
    with listen(tmp_path, 0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses


@pytest.mark.parametrize(
    "name",
    [
        "house-rules.toml.txt",
        "house-rules (1).toml",
        "Copy of House Rules.toml",
        "house_rules.toml",
        "house-rule.toml",
        "house-rules.txt",
        "book/house-rules.toml",
    ],
)
def test_the_rules_in_use_and_a_near_miss_are_named(tmp_path, capsys, monkeypatch, name):
    monkeypatch.setenv(RULES_VARIABLE, "")  # so that it is put back afterwards
    book = one_page_book(tmp_path, "# Title")
    for file in (name, "pyproject.toml", "book/house-rules.md"):
        (book / file).touch()
    Edition.choose(book, None)
    said = capsys.readouterr()
    assert said.out.startswith("Rules: as written")
    [warning] = said.err.splitlines()
    assert f"{book / name} is not read" in warning
    (book / name).rename(book / "house-rules.toml")
    Edition.choose(book, None)
    assert capsys.readouterr() == (f"Rules: {book / 'house-rules.toml'}\n", "")


def test_new_takes_a_folder_that_only_looks_used(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".DS_Store").touch()
    (tmp_path / "CNAME").write_text("rules.example")
    new_edition(tmp_path)
    assert (tmp_path / "_config.yml").exists()
    assert (tmp_path / "CNAME").read_text() == "rules.example"


def test_new_refuses_a_folder_in_use_and_build_one_with_no_book(tmp_path):
    (tmp_path / "notes.txt").touch()
    assert "not an empty folder" in aeious("new", tmp_path).stderr
    assert "holds no book" in aeious("build", tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.slow
def test_a_rule_for_a_page_that_the_book_lacks_is_refused(tmp_path):
    rule = 'game = "aeious", title = "Ours", text = "So.", chapter = "indx"'
    (tmp_path / "house-rules.toml").write_text(f"rules_in_words = [{{ {rule} }}]")
    built = build(one_page_book(tmp_path, "# One"))
    assert built.returncode == 1
    assert "“Ours” called 'indx'. Did you mean index?" in built.stderr
