"""The Python that the browser gets, run under node. Its short cuts must take nothing away."""

import difflib
import inspect
import json
import subprocess
import zlib

import ipywidgets
import pytest

from aeious_publish.runtime.bundle import Runtime
from aeious_publish.runtime.npm import node_modules
from aeious_widgets.live.styles import SITE_VARIABLE
from support import controls
from support.editions import PAGES, ROOT
from support.pages import calculators_on

pytestmark = pytest.mark.slow

RUNNER = """
import { readFileSync } from "node:fs";
const [folder, start, built] = process.argv.slice(1);
const { loadPyodide } = await import(`${folder}/pyodide.mjs`);
const python = await loadPyodide({ indexURL: `${folder}/`, stdLibURL: start });
python.pyimport("aeious_boot").start((name) => {
  const home = name === "python_stdlib.zip" ? folder : built;
  python.FS.writeFile(`/${name}`, readFileSync(`${home}/${name}`));
  return `/${name}`;
});
let printed = "";
python.setStdout({ batched: (line) => (printed += line) });
python.runPython(readFileSync(0, "utf8"));
console.log(printed);
"""
PROGRAM = """
import dataclasses, gc, json, re, sys, traitlets, weakref
early = "ipywidgets.widgets.widget_date" in sys.modules

from ipywidgets import *
from ipywidgets.widgets import ColorPicker
from email.utils import parseaddr  # left out at build time, as is its package

@dataclasses.dataclass(frozen=True, order=True)
class Unforeseen:
    zeal: int = 3

class Doubler(IntSlider):
    twice = traitlets.Int()

    @traitlets.default("twice")
    def _at_first(self):
        return -1

    @traitlets.observe("value")
    def _double(self, change):
        self.twice = 2 * change.new

class Heir(Doubler):  # made before its parent has ever been
    pass

heir = Heir()
assert "twice" in Doubler.class_trait_names()
assert heir.twice == -1
heir.value = 500  # which is past the slider's end
assert heir.twice == 200

dropped = weakref.ref(IntSlider())
gc.collect()
assert dropped() is None, "A widget that nobody holds was kept."

print(json.dumps({
    "early": early,
    "widgets": [name for name, value in globals().items() if isinstance(value, type)],
    "colour": ColorPicker(value="red").value,
    "ordered": Unforeseen() < Unforeseen(4),
    "match": re.fullmatch("(?P<dice>[0-9]+)d66", "12d66")["dice"],
    "name": parseaddr("Ana <ana>")[0],
}))
"""


@pytest.fixture
def run_in_pyodide(tmp_path):
    """Runs a program, and reads what it prints as JSON."""
    built, start = Runtime(ROOT).precompile(), tmp_path / "start.zip"
    start.write_bytes(zlib.decompress((built / "start.bin").read_bytes()))
    node = ["node", "--input-type=module", "-e", RUNNER]
    command = [*node, node_modules() / "pyodide", start, built]

    def run(program):
        ran = subprocess.run(command, input=program, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr[-2000:]
        return json.loads(ran.stdout)

    return run


def first_difference(in_browser, in_cpython):
    """The first event after which the two differ, and the words that only one of them says."""
    for (event, said), (wanted_event, wanted) in zip(in_browser, in_cpython, strict=False):
        if event != wanted_event:
            return f"Pyodide was sent {event}, and CPython {wanted_event}"
        if said != wanted:
            words = difflib.unified_diff(wanted.split(), said.split(), "CPython", "Pyodide", n=2)
            return f"after {event}: {' '.join(words)[:1000]}"
    return f"Pyodide had {len(in_browser)} events, and CPython {len(in_cpython)}"


@pytest.mark.usefixtures("few_fights")
def test_every_control_in_the_book_gives_the_answer_that_cpython_gives(run_in_pyodide, monkeypatch):
    specs = [spec for page in PAGES for spec in calculators_on(page)]
    report = f"import json; print(json.dumps([work_every_control(it) for it in {specs!r}]))"
    in_browser = run_in_pyodide(f"{inspect.getsource(controls)}\nplay_few_fights()\n{report}")
    monkeypatch.setenv(SITE_VARIABLE, "1")  # a notebook has other buttons: no "Edit and run"
    differences = [
        f"{spec}\n    {first_difference(said, wanted)}"
        for spec, said in zip(specs, in_browser, strict=True)
        if said != (wanted := controls.work_every_control(spec))
    ]
    assert not differences, "\n".join(differences)


def test_a_calculator_may_use_any_widget_and_any_standard_module(run_in_pyodide):
    found = run_in_pyodide(PROGRAM)
    classes = {name for name, value in vars(ipywidgets).items() if isinstance(value, type)}
    assert classes <= set(found.pop("widgets"))
    assert found == {"early": False, "colour": "red", "ordered": True, "match": "12", "name": "Ana"}


FETCHED = """
import json, os
from aeious_widgets import browser

def packs_after(specs):
    for spec in specs:
        browser.respond("", json.dumps({"spec": spec, "link": {}, "events": []}))
    files = (name for name in os.listdir("/") if name.endswith((".bin", ".zip")))
    return {name: os.path.getsize(f"/{name}") for name in files}
"""


def test_a_chapter_fetches_none_of_the_tools_and_a_tool_fetches_no_sources(run_in_pyodide):
    stages = map(calculators_on, ("aeious/check", "altreal/loop", "altreal/tracker"))
    program = f"{FETCHED}print(json.dumps([packs_after(it) for it in {[[], *stages]!r}]))"
    at_first, check, loop, tracker = run_in_pyodide(program)
    assert check == at_first == {}
    assert 0 < sum(loop.values()) < sum(tracker.values()) / 3  # the loop reads a roster
    assert "sources.zip" not in tracker
