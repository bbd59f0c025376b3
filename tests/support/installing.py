"""Installs the wheel in a new environment, with only the libraries that it asks for."""

import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import PathDistribution, distribution
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import Path as InZip

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support.editions import ROOT


def install_wheel(home):
    """Gives the installed command."""
    pip, env = [sys.executable, "-m", "pip", "--quiet"], home / "env"
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", home, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", env], check=True)
    [wheel] = home.glob("*.whl")
    [about] = (part for part in InZip(wheel).iterdir() if part.name.endswith(".dist-info"))
    # Copying them from this environment saves unpacking and compiling them all again.
    for name in _needed_by(PathDistribution(about)):
        _copy(distribution(name), env)
    install = ["install", "-c", ROOT / "constraints.txt", wheel]
    subprocess.run([*pip, "--python", env / "bin" / "python", *install], check=True)
    return env / "bin" / "aeious"


def _needed_by(package):
    seen, waiting = set(), [(package, "")]
    while waiting:
        package, extra = waiting.pop()
        for wanted in map(Requirement, package.requires or ()):
            if wanted.marker is None or wanted.marker.evaluate({"extra": extra}):
                new = {(canonicalize_name(wanted.name), it) for it in ("", *wanted.extras)} - seen
                seen |= new
                waiting += [(distribution(name), it) for name, it in new]
    return {name for name, _ in seen}


def _copy(package, env):
    ours, scripts = Path(sys.prefix).resolve(), Path(sysconfig.get_path("scripts")).resolve()
    files = {file.locate().resolve() for file in package.files}
    compiled = {Path(cache_from_source(file)) for file in files if file.suffix == ".py"}
    for source in files | compiled:
        if source.exists() and source.parent != scripts:  # a script would start our Python
            target = env / source.relative_to(ours)
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                target.hardlink_to(source)
            except OSError:  # they are on two disks
                shutil.copy2(source, target)
