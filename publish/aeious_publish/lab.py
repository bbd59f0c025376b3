"""Opens an edition's pages in JupyterLab."""

import os
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_data_path

from aeious_publish.contents import read_toc
from aeious_publish.editions import Edition, expose_calculators
from aeious_publish.new import copy_book


def open_lab(edition: Edition, port: int | None, *, browser: bool) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and --help does not need it

    folder = edition.folder
    if folder != edition.home:  # the lab saves as you work, and the installed book must not change
        folder = user_data_path("aeious") / f"book-{version('aeious')}"
        if not folder.exists():
            copy_book(folder)
        print(f"Opening your copy of the book, in {folder}", flush=True)
    expose_calculators(folder)
    first_page = Path(read_toc(folder)["root"]).with_suffix(".ipynb").as_posix()
    arguments = [f"--LabApp.default_url=/lab/tree/{first_page}", "--ip=127.0.0.1"]
    if port is not None:
        arguments += [f"--port={port}", "--ServerApp.port_retries=0"]
    if not browser:
        arguments.append("--no-browser")
    # Jupyter refuses root by default, but containers often have no other user.
    arguments.append("--allow-root")
    os.chdir(folder)
    LabApp.launch_instance(arguments)
