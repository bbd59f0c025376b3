from queue import SimpleQueue

import pytest
from watchfiles import Change

from aeious_publish.cli.watching import Saves, Sources

SOURCES = "book/a/b.ipynb book/map.svg calculators/x.py _static/a.css _toc.yml _config.yml logo.png"
SOURCES += " book/menu.csv data/prices.xlsx names.txt book/aeious/play/map.png"
OTHERS = """book/a/fight.autosave.jsonl book/.ipynb_checkpoints/a.ipynb book/.~a.ipynb book/a.md~
_build/site/a.css book/_build/a.html calculators/__pycache__/x.pyc book/out/index.html serve.log
.git/index .venv/a.yml ../other.yml play/table.sqlite play/backup.json book/~$menu.xlsx"""


@pytest.mark.parametrize("change", Change)
def test_only_what_the_site_is_built_from_starts_a_build(tmp_path, change):
    folder = tmp_path / ".hidden" / "_build"
    sources = Sources(folder, folder.parent / "ours.toml", folder / "book" / "out")
    wanted = [*SOURCES.split(), "../ours.toml"]
    names = (*wanted, *OTHERS.split())
    assert [n for n in names if sources.include(change, str((folder / n).resolve()))] == wanted


@pytest.mark.parametrize(("name", "builds"), [("plot.svg", 4), ("page.md", 9)])
def test_a_file_that_every_build_writes_starts_no_endless_circle(tmp_path, name, builds):
    news, started = SimpleQueue(), 0
    saves = Saves(news)
    for number in range(9):
        (tmp_path / name).write_text(str(number))
        news.put({tmp_path / name})
        if saves.are_waiting():
            started += len(saves.take())
    assert started == builds
