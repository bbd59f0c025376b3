"""Opens an edition's pages in JupyterLab."""

import os
from pathlib import Path

from aeious_publish.contents import read_toc


def open_lab(edition: Path, port: int | None, *, browser: bool) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and --help does not need it

    first_page = Path(read_toc(edition)["root"]).with_suffix(".ipynb").as_posix()
    arguments = [f"--LabApp.default_url=/lab/tree/{first_page}", "--ip=127.0.0.1"]
    if port is not None:
        arguments += [f"--port={port}", "--ServerApp.port_retries=0"]
    if not browser:
        arguments.append("--no-browser")
    # Jupyter refuses root by default, but containers often have no other user.
    arguments.append("--allow-root")
    os.chdir(edition)
    LabApp.launch_instance(arguments)
