"""What is played in a notebook stays in the play folder: out of git, and out of the notebook."""

import subprocess

import pytest

from aeious_widgets.jupyter.file_host import FileHost
from aeious_widgets.kit.calculator import Calculator
from aeious_widgets.live.hosts import AUTOSAVE_VARIABLE
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from support.controls import work_every_control
from support.editions import PAGES
from support.pages import calculators_on


def git(*arguments):
    return subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout


def opened(spec):
    return Calculator(spec.make_tree(), spec)


def stored(tool):
    bundle = tool._repr_mimebundle_()
    return bundle["text/plain"], bundle["text/markdown"]


@pytest.mark.slow
@pytest.mark.usefixtures("few_fights")
def test_playing_with_every_tool_changes_no_output_and_stages_only_the_rules(tmp_path, monkeypatch):
    specs = [Spec.from_json(spec) for page in PAGES for spec in calculators_on(page)]
    specs = [spec for spec in specs if spec.name != "worked_example"]
    shelves = [Session(spec.make_tree(), spec.id).abilities.keeps for spec in specs]
    tools = [(spec, keeps) for spec, keeps in zip(specs, shelves, strict=True) if keeps]
    (tmp_path / "_config.yml").touch()
    (tmp_path / "book").mkdir()
    monkeypatch.chdir(tmp_path / "book")
    git("init", "..")
    monkeypatch.setenv(AUTOSAVE_VARIABLE, "off")
    unplayed = [stored(opened(spec)) for spec, _ in tools]
    monkeypatch.delenv(AUTOSAVE_VARIABLE)

    differ = []
    for (spec, keeps), before in zip(tools, unplayed, strict=True):
        work_every_control(spec.to_json(), FileHost(tmp_path / "book", keeps))
        tool = opened(spec)
        assert stored(tool) == before, spec.name
        if tool.session.answer.value != tool._for_the_record.answer.value:
            differ.append(spec.name)

    assert differ, "No tool shows any play, so nothing was tested."
    assert {".sqlite", ".json", ".toml"} <= {path.suffix for path in tmp_path.glob("play/*")}
    git("add", "-A")
    assert set(git("diff", "--cached", "--name-only").split()) <= {
        "_config.yml",
        "house-rules.toml",
    }
