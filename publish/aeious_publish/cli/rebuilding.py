"""The builds of `aeious serve`, each in a process of its own.

Python and Sphinx keep what they have once imported, so no process builds twice. Each is forked
from one that has imported our own code and the libraries, and none of the edition's.
"""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from threading import Event, Thread

from aeious_publish import kernel
from aeious_publish.runtime.bundle import package_folder
from aeious_publish.warm import Forked, warm_process

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_SLOW_IMPORTS = (
    *(
        "aeious_publish.cli",
        "aeious_publish.extension",
        "jupyter_book.sphinx",
        "myst_nb.sphinx_ext",
    ),
    *("sphinx_design.extension", "sphinx_external_toc.events", "sphinx.ext.intersphinx"),
    *("IPython.lib.lexers", "pygments.lexers.python", "linkify_it"),
    *("ipykernel.kernelspec", "myst_parser.sphinx_ext.main", "sphinx_external_toc.collectors"),
)


class Rebuilder(ExitStack):
    def __init__(self, home: Path, arguments: list[str]) -> None:
        super().__init__()
        self._home, self._arguments = home, arguments
        self._address = ""
        self._imported: dict[Path, int] = {}

    def build(self, *, draft: bool = False, give_way: Callable[[], bool] | None = None) -> str:
        """Why it failed, or "". With `give_way`, it is quiet, and stops once that is true."""
        self._keep_warm()
        reading, writing = os.pipe()
        with open(os.devnull, "w") as nowhere, open(writing, "w") as errors:  # noqa: PTH123
            output = (nowhere.fileno() if give_way else 1, errors.fileno())
            process = self._start([*self._arguments, *(["--draft"] if draft else [])], output)
        done, said = Event(), []

        def listen() -> None:
            with open(reading, encoding="utf-8", errors="replace") as lines:  # noqa: PTH123
                for line in lines:
                    said.append(_COLOURS.sub("", line))
                    if not give_way:
                        print(line, end="", file=sys.stderr, flush=True)
            done.set()

        Thread(target=listen, daemon=True).start()
        try:
            while not done.wait(0.05):
                if give_way and give_way() and isinstance(process, Forked):
                    return ""
        finally:
            if not done.is_set() and isinstance(process, Forked):  # Ctrl+C reaches any other
                process.send_signal(signal.SIGINT)
            code = process.wait()
        return ("".join(said).strip() or f"It stopped with code {code}.") if code else ""

    def _start(
        self, arguments: list[str], output: tuple[int, int]
    ) -> "Forked | subprocess.Popen[bytes]":
        env = os.environ | {"PYTHONIOENCODING": "utf-8"}
        if self._address:
            with suppress(OSError):  # a new process will do, or will say what is wrong
                job = "aeious_publish.cli:main"
                return Forked(self._address, job, arguments, cwd=self._home, env=env, output=output)
        command = [sys.executable, "-P", "-m", "aeious_publish", *arguments]
        return subprocess.Popen(
            command, cwd=self._home, env=env, stdout=output[0], stderr=output[1]
        )

    def _keep_warm(self) -> None:
        """Starts again if our own code has changed, as it does in a checkout or an upgrade."""
        folders = map(package_folder, ("aeious", "aeious_widgets", "aeious_publish"))
        now = {path: path.stat().st_mtime_ns for one in folders for path in one.rglob("*.py")}
        if now != self._imported:
            self.close()
            self._imported = now
            self._address = self.enter_context(warm_process(f"{__name__}:do_imports"))
            self.enter_context(kernel.warm_kernels())


def do_imports() -> None:
    from sphinx.application import builtin_extensions

    for name in (*builtin_extensions, *_SLOW_IMPORTS):
        import_module(name)
    kernel.import_calculators()
