"""What we declare and pin, against what we use."""

import ast
import re
import subprocess
import sys
import tomllib
from collections import Counter
from importlib.metadata import distributions, packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from support.editions import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = {canonicalize_name(r.name): r for r in map(Requirement, PROJECT["dependencies"])}
PINS = {
    canonicalize_name(name): version
    for name, version in re.findall(r"(?m)^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text())
}
SOURCES = [
    path
    for path in (ROOT / "publish" / "aeious_publish").rglob("*.py")
    if path.parent.name not in ("browser", "node")  # these run in Pyodide
]


@pytest.mark.slow
def test_every_pin_installs_on_the_lowest_python(tmp_path):
    lowest = Version(PROJECT["requires-python"].removeprefix(">="))
    vouched_for = {
        (canonicalize_name(installed.name), installed.version)
        for installed in distributions()
        if lowest in SpecifierSet(installed.metadata.get("Requires-Python", ""))
    }
    python = f"{lowest.major}.{lowest.minor}.{lowest.micro}"
    download = ["download", "--no-deps", "--dest", tmp_path, "--python-version", python]
    for name, version in PINS.items() - vouched_for:
        pip = [sys.executable, "-m", "pip", *download, f"{name}=={version}"]
        fetched = subprocess.run(pip, capture_output=True, text=True)
        assert fetched.returncode == 0, fetched.stderr


def test_no_package_is_listed_twice():
    declared = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]
    pinned = re.findall(r"(?m)^[^#\s]\S*", (ROOT / "constraints.txt").read_text())
    for lines in (declared, pinned):
        names = Counter(canonicalize_name(Requirement(line).name) for line in lines)
        assert [name for name, times in names.items() if times > 1] == []


def test_every_declared_range_holds_its_pin():
    assert [name for name, wanted in DECLARED.items() if PINS[name] not in wanted.specifier] == []


def test_every_library_that_the_command_imports_is_declared():
    nodes = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules = {name.split(".")[0] for name in names} - sys.stdlib_module_names
    owners = packages_distributions()
    used = {canonicalize_name(owners[m][0]) for m in modules if not m.startswith("aeious")}
    assert "sphinx" in used
    assert used <= DECLARED.keys()
