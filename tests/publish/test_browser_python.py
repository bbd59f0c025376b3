"""The Python that the browser gets, run under node. Its short cuts must take nothing away."""

import json
import subprocess
import zlib

import ipywidgets

from aeious_publish.runtime.bundle import Runtime
from aeious_publish.runtime.npm import node_modules
from support.editions import ROOT

RUNNER = """
import { readFileSync } from "node:fs";
const [folder, start, sources, program] = process.argv.slice(1);
const { loadPyodide } = await import(`${folder}/pyodide.mjs`);
const python = await loadPyodide({ indexURL: `${folder}/`, stdLibURL: start });
python.FS.writeFile("/library.zip", readFileSync(`${folder}/python_stdlib.zip`));
python.FS.writeFile("/sources.zip", readFileSync(sources));
python.pyimport("aeious_boot").start(() => ["/library.zip", "/sources.zip"]);
python.runPython(program);
"""
PROGRAM = """
import dataclasses, json, re, sys
early = "ipywidgets.widgets.widget_date" in sys.modules

from ipywidgets import *
from ipywidgets.widgets import ColorPicker
from email.utils import parseaddr  # left out at build time, as is its package

@dataclasses.dataclass(frozen=True, order=True)
class Unforeseen:
    zeal: int = 3

print(json.dumps({
    "early": early,
    "widgets": [name for name, value in globals().items() if isinstance(value, type)],
    "colour": ColorPicker(value="red").value,
    "ordered": Unforeseen() < Unforeseen(4),
    "match": re.fullmatch("(?P<dice>[0-9]+)d66", "12d66")["dice"],
    "name": parseaddr("Ana <ana>")[0],
}))
"""


def test_a_calculator_may_use_any_widget_and_any_standard_module(tmp_path):
    built, start = Runtime(ROOT).precompile(), tmp_path / "start.zip"
    start.write_bytes(zlib.decompress((built / "start.bin").read_bytes()))
    arguments = (node_modules() / "pyodide", start, built / "sources.zip", PROGRAM)
    ran = subprocess.run(
        ["node", "--input-type=module", "-e", RUNNER, *arguments], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr[-2000:]
    found = json.loads(ran.stdout)
    classes = {name for name, value in vars(ipywidgets).items() if isinstance(value, type)}
    assert classes <= set(found.pop("widgets"))
    assert found == {"early": False, "colour": "red", "ordered": True, "match": "12", "name": "Ana"}
