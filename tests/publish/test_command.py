import socket

import pytest

from support.editions import aeious, one_page_book

CEILING = "from aeious_widgets import edition_rules; edition_rules().aeious.ceiling"


def test_help_and_version():
    assert aeious("--version").stdout.startswith("aeious 0.")
    assert all(name in aeious("--help").stdout for name in ("build", "serve", "lab", "new"))
    assert aeious().returncode == 2


@pytest.mark.parametrize("command", ["serve", "lab"])
def test_a_port_in_use_gets_a_clear_message(command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = aeious(command, "--port", str(port), cwd=tmp_path)
    assert refused.stderr == f"aeious: Port {port} is in use. Choose another with --port.\n"


def test_the_rules_file_alone_changes_the_site_and_a_bad_one_leaves_it(tmp_path):
    book, rules = one_page_book(tmp_path, "# Title", CEILING), tmp_path / "house-rules.toml"
    page = tmp_path / "_build" / "site" / "index.html"
    for ceiling in (71, 72):
        rules.write_text(f"aeious.ceiling = {ceiling}")
        assert aeious("build", book).returncode == 0
        assert f"{ceiling}\n</pre>" in page.read_text()
    rules.write_text("aeious.celing = 73")
    refused = aeious("build", book)
    assert refused.returncode == 1
    assert refused.stderr.count("\n") == 1
    assert "house-rules.toml: There is no setting 'aeious.celing'" in refused.stderr
    assert "72\n</pre>" in page.read_text()


def test_new_refuses_a_folder_in_use_and_build_one_with_no_book(tmp_path):
    (tmp_path / "notes.txt").touch()
    assert "not an empty folder" in aeious("new", tmp_path).stderr
    assert "holds no book" in aeious("build", tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
