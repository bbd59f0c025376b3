"""Runs `aeious serve` or `aeious lab` for the length of a test."""

import os
import re
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

_PRIVATE = (
    "XDG_DATA_HOME",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
)
_ADDRESS = re.compile(r"(http://127\.0\.0\.1:(\d+))/[^?\s]*(\?token=\w+)?")


@contextmanager
def running(command, *arguments, cwd):
    """Gives the origin that the server prints, and its token if it has one."""
    env = os.environ | {name: str(cwd / name) for name in _PRIVATE}
    env.pop("AEIOUS_AUTOSAVE", None)
    settings = Path(env["JUPYTER_CONFIG_DIR"], "jupyter_lab_config.json")
    settings.parent.mkdir(exist_ok=True)
    settings.write_text('{"LabApp": {"expose_app_in_browser": true}}')  # for support.lab
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(
        [command, *arguments, "--port", "0"], cwd=cwd, env=env, **output
    ) as server:
        try:
            origin, port, token = next(filter(None, map(_ADDRESS.search, server.stdout))).groups()
            while server.poll() is None and not _listening(int(port)):  # Jupyter speaks too soon
                time.sleep(0.1)
            yield origin, token
        finally:
            server.terminate()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
