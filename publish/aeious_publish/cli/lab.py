"""Opens an edition's pages in JupyterLab, where they run by themselves."""

import json
import os
import shutil
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_data_path
from traitlets.config import Config

from aeious.fights.engine.fight import MOST_BYTES
from aeious.table.folder import PLAY_FOLDER
from aeious_publish.edition.contents import pages, read_toc
from aeious_publish.edition.editions import Edition, expose_calculators
from aeious_publish.edition.new import copy_book
from aeious_publish.edition.stored import slim
from aeious_publish.errors import PublishError
from aeious_publish.theme.assets import write_fonts
from aeious_widgets.edition import RULES_FILE

_EXTENSION = "aeious-lab"
_NEWS = "@jupyterlab/apputils-extension:announcements"


def open_lab(edition: Edition, port: int | None, *, browser: bool) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and --help does not need it

    folder = edition.folder
    if folder != edition.home:  # the lab saves as you work, and the installed book must not change
        folder = user_data_path("aeious") / f"book-{version('aeious')}"
        if not folder.exists():
            _copy_out(folder)
        print(f"Opening your copy of the book, in {folder}", flush=True)
    expose_calculators(folder)
    arguments = [f"--LabApp.default_url=/lab/tree/{_notebooks(folder)[0]}", "--ip=127.0.0.1"]
    if port is not None:
        arguments += [f"--port={port}", "--ServerApp.port_retries=0"]
    if not browser:
        arguments.append("--no-browser")
    # Jupyter refuses root by default, but containers often have no other user.
    arguments.append("--allow-root")
    os.chdir(folder)
    with TemporaryDirectory() as extensions:
        _write_extension(Path(extensions, _EXTENSION))
        arguments.append(f"--LabApp.extra_labextensions_path={extensions}")
        LabApp.initialize_server(arguments, config=_server_config(folder)).start()


def _copy_out(folder: Path) -> None:
    """The table and its rules come along from the last version's copy, which is left whole."""
    last = max(folder.parent.glob("book-*"), key=lambda copy: copy.stat().st_mtime, default=None)
    copy_book(folder)
    if last:
        print(f"Pages that you edited in the last version stay in {last}", flush=True)
        for kept in (*last.glob(RULES_FILE), *last.rglob("*.autosave.jsonl")):
            (target := folder / kept.relative_to(last)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(kept, target)  # the newest journal holds the present fight
        if (last / PLAY_FOLDER).is_dir():
            shutil.copytree(last / PLAY_FOLDER, folder / PLAY_FOLDER)


def _notebooks(folder: Path) -> list[str]:
    return [f"{page.removesuffix('.ipynb')}.ipynb" for page in pages(read_toc(folder))]


def _server_config(folder: Path) -> Config:
    def describe(handler: object, page: dict[str, Any]) -> dict[str, Any]:
        own: list[str] = []
        with suppress(PublishError):  # the lab is where a broken _toc.yml gets mended
            own = _notebooks(folder)
        disabled = [*page.get("disabledExtensions", ()), _NEWS]
        return page | {
            "aeious": {"pages": own, "rulesFile": RULES_FILE},
            "disabledExtensions": disabled,
        }

    def before_saving(model: dict[str, Any], **_: object) -> None:
        if model["type"] == "notebook":
            slim(model["content"])

    # A chosen file reaches the kernel as one message, in base 64.
    settings = {"page_config_hook": describe, "websocket_max_message_size": 2 * MOST_BYTES}
    return Config(
        ServerApp=Config(tornado_settings=settings),
        ContentsManager=Config(pre_save_hook=before_saving),
    )


def _write_extension(folder: Path) -> None:
    static = shutil.copytree(Path(__file__).with_name("lab_extension"), folder / "static")
    with suppress(PublishError):  # with no npm, the system's fonts will do
        write_fonts(static)
    build = {"load": "static/plugin.js", "extension": "./extension"}
    package = {"name": _EXTENSION, "version": version("aeious"), "jupyterlab": {"_build": build}}
    (folder / "package.json").write_text(json.dumps(package), encoding="utf-8")
