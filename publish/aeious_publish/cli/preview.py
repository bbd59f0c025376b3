"""`aeious serve`: builds again at each save, and keeps the author's open pages told."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path
from threading import Thread
from typing import Any

from aeious_publish.cli.serve import HOST, SiteHandler, listen
from aeious_publish.cli.watching import Sources, saves
from aeious_publish.edition.editions import Edition
from aeious_publish.edition.folders import ensure_site_or_empty
from aeious_publish.theme.offline import NOT_FOUND, WORKER
from aeious_widgets.edition import RULES_FILE

_STATUS = "/_preview.json"
_SCRIPT = Path(__file__).with_name("preview.js")
_NO_SITE = b'<!doctype html><html lang="en"><title>No site yet</title><p>There is no site yet.</p>'
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


@dataclass
class _Builder:
    home: Path
    site: Path
    rules_file: Path | None
    building: bool = False
    error: str = ""

    def build(self) -> None:
        """In a new process, since Python and Sphinx keep what they have once imported."""
        self.building = True
        command = [sys.executable, "-P", "-m", "aeious_publish", "build", f"--out={self.site}"]
        command += [f"--rules={self.rules_file}"] if self.rules_file else []
        env = os.environ | {"PYTHONIOENCODING": "utf-8"}
        said = []
        with subprocess.Popen(
            command, cwd=self.home, env=env, stderr=subprocess.PIPE, encoding="utf-8"
        ) as build:
            for line in build.stderr or ():
                print(line, end="", file=sys.stderr, flush=True)
                said.append(_COLOURS.sub("", line))
        why = "".join(said).strip() or f"It stopped with code {build.returncode}."
        self.error = why if build.returncode else ""
        self.building = False
        if self.error:
            print("Mend that and save, and the build will run again.", flush=True)

    def edition(self) -> str:
        """The hash of the site as it stands, which is on its service worker's first line."""
        try:
            with (self.site / WORKER).open(encoding="utf-8") as worker:
                return "".join(re.findall(r'"(\w+)"', worker.readline()))
        except OSError:
            return ""


class _PreviewHandler(SiteHandler):
    """Adds preview.js to each page as it is sent, so that the site's files stay fit to publish."""

    def __init__(self, *arguments: Any, builder: _Builder, **options: Any) -> None:
        self.builder = builder
        super().__init__(*arguments, **options)

    def do_GET(self) -> None:
        if self.path != _STATUS:
            return super().do_GET()
        builder = self.builder
        status = {"building": builder.building, "error": builder.error, "build": builder.edition()}
        return self.send_content(HTTPStatus.OK, json.dumps(status).encode(), ".json")

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        unbuilt = not Path(self.directory, NOT_FOUND).is_file()
        if code == HTTPStatus.NOT_FOUND and self.command == "GET" and unbuilt:
            return self.send_content(code, _NO_SITE, ".html")
        return super().send_error(code, message, explain)

    def send_content(self, code: int, content: bytes, suffix: str) -> None:
        if suffix == ".html":
            facts = f'data-book data-status="{_STATUS}" data-build="{self.builder.edition()}"'
            content += f"<script {facts}>".encode() + _SCRIPT.read_bytes() + b"</script>"
        super().send_content(code, content, suffix)


def preview(edition: Edition, rules_file: Path | None, site: Path, port: int) -> None:
    """Serves until it is interrupted. A build that fails leaves the last good site served."""
    builder = _Builder(edition.home, site, rules_file and _in_real_folder(rules_file))
    sources = Sources(edition.folder, builder.rules_file or edition.home / RULES_FILE, site)
    ensure_site_or_empty(site)
    handler = partial(_PreviewHandler, builder=builder)
    with listen(site, port, handler) as server, saves(sources) as batches:
        builder.build()
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            address = f"http://{HOST}:{server.server_port}/"
            print(f"Serving at {address} (each save rebuilds it; Ctrl+C stops it)", flush=True)
            for first, *others in batches:
                more = f" and {len(others)} more" if others else ""
                print(f"{first.name}{more} changed. Building again...", flush=True)
                builder.build()
        finally:
            server.shutdown()


def _in_real_folder(file: Path) -> Path:
    return file.parent.resolve() / file.name
