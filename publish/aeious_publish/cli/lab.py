"""Opens an edition's pages in JupyterLab, where they run by themselves."""

import json
import os
import shutil
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from traitlets.config import Config

from aeious.table.backup_file import MOST_BYTES
from aeious_publish.edition.contents import own_file, pages, read_toc
from aeious_publish.edition.editions import Edition, expose_calculators
from aeious_publish.edition.personal import personal_edition
from aeious_publish.edition.stored import slim
from aeious_publish.errors import PublishError
from aeious_publish.theme.assets import write_fonts
from aeious_widgets.edition import rules_file

_EXTENSION = "aeious-lab"
_NEWS = "@jupyterlab/apputils-extension:announcements"


def open_lab(edition: Edition, port: int | None, *, browser: bool) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and no other command needs it

    from aeious_publish.cli.lab_contents import EditionContents
    from aeious_publish.cli.lab_rules import report_changes

    folder = edition.folder
    if folder != edition.home:
        folder = personal_edition()
        print(f"There is no edition here. What you save is kept in {folder}", flush=True)
    expose_calculators(folder)
    arguments = [f"--LabApp.default_url=/lab/tree/{quote(_front_page(folder))}", "--ip=127.0.0.1"]
    # As arguments, since a user's own Jupyter config wins over any other setting.
    manager = f"{EditionContents.__module__}.{EditionContents.__name__}"
    arguments.append(f"--ServerApp.contents_manager_class={manager}")
    arguments += [f"--{owner}.root_dir={folder}" for owner in ("ServerApp", "EditionContents")]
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
        server = LabApp.initialize_server(arguments, config=_server_config(folder))
        report_changes(server, rules_file(folder))
        server.start()


def _front_page(folder: Path) -> str:
    with suppress(PublishError):
        own = own_file(read_toc(folder)["root"], folder)
        return own.relative_to(folder).as_posix() if own else _notebooks(folder)[0]
    return ""


def _notebooks(folder: Path) -> list[str]:
    return [f"{page.removesuffix('.ipynb')}.ipynb" for page in pages(read_toc(folder))]


def _server_config(folder: Path) -> Config:
    def describe(handler: object, page: dict[str, Any]) -> dict[str, Any]:
        own: list[str] = []
        with suppress(PublishError):  # the lab is where a broken _toc.yml gets mended
            own = _notebooks(folder)
        disabled = [*page.get("disabledExtensions", ()), _NEWS]
        return page | {
            "aeious": {"pages": own},
            "disabledExtensions": disabled,
        }

    def before_saving(model: dict[str, Any], **_: object) -> None:
        if model["type"] == "notebook":
            slim(model["content"])

    # An author's own FileUpload sends its file as one message.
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
