"""`aeious serve`: builds again at each save, and keeps the author's open pages told."""

import json
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from pathlib import Path
from threading import Thread
from typing import Any

from aeious_publish.cli.rebuilding import Rebuilder
from aeious_publish.cli.serve import SiteHandler, directions, listen
from aeious_publish.cli.watching import Sources, saves
from aeious_publish.edition.editions import Edition
from aeious_publish.edition.folders import ensure_site_or_empty
from aeious_publish.theme.offline import NOT_FOUND, WORKER
from aeious_widgets.edition import RULES_FILE

_STATUS = "/_preview.json"
_SCRIPT = Path(__file__).with_name("preview.js")
_NO_SITE = b'<!doctype html><html lang="en"><title>No site yet</title><p>There is no site yet.</p>'
_SEARCH = "search.html"
_MEND = "Fix that and save, and the build will run again."


@dataclass
class _Builder:
    rebuilder: Rebuilder
    site: Path
    building: bool = False
    error: str = ""
    held: str | None = None
    """The last finished edition, which open pages are told of while another is being written."""
    drafted: dict[str, list[str]] = field(default_factory=dict)
    """For the last draft's edition, the pages that its whole build left as they were."""

    def build(self, *, draft: bool = False) -> None:
        self.held, self.building = self.edition(), True
        self.error = self.rebuilder.build(draft=draft)
        if self.edition() != self.held:
            self.drafted = {}
        self.held, self.building = None, False
        if self.error:
            print(_MEND, flush=True)

    def complete(self, give_way: Callable[[], bool]) -> None:
        """Follows a draft with the whole build, unless there is another save first."""
        draft, before = self.edition(), self._pages()
        self.held = draft
        if error := self.rebuilder.build(give_way=give_way):
            print(error, _MEND, sep="\n", file=sys.stderr, flush=True)
        same = [name for name, _ in before.items() & self._pages().items() if name != _SEARCH]
        self.error, self.drafted, self.held = error, {draft: same}, None

    def _pages(self) -> dict[str, bytes]:
        stamp = self.edition().encode()
        return {
            page.relative_to(self.site).as_posix(): page.read_bytes().replace(stamp, b"")
            for page in self.site.rglob("*.html")
        }

    def finished(self) -> str:
        """It is "" until the first site is whole, though its service worker may be there sooner."""
        held = self.held
        return self.edition() if held is None else held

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
        builder, is_author = self.builder, self._is_author()
        status = {
            "building": is_author and builder.building,
            "error": builder.error if is_author else "",
            "build": builder.finished(),
            "drafted": builder.drafted,
        }
        return self.send_content(HTTPStatus.OK, json.dumps(status).encode(), ".json")

    def _is_author(self) -> bool:
        """A failed build shows the author's code and folders, so no other machine is told of it.

        A tunnel's requests also come from this machine, but they ask for another name.
        """
        own = self.connection.getsockname()[0]
        name = self.headers.get("Host", "").partition(":")[0]
        return self.client_address[0] == own and name in (own, "localhost")

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        unbuilt = not Path(self.directory, NOT_FOUND).is_file()
        if code == HTTPStatus.NOT_FOUND and self.command == "GET" and unbuilt:
            return self.send_content(code, _NO_SITE, ".html")
        return super().send_error(code, message, explain)

    def send_content(self, code: int, content: bytes, suffix: str) -> None:
        if suffix == ".html":
            edition = self.builder.finished()
            facts = f'data-book data-status="{_STATUS}" data-build="{edition}"'
            content += f"<script {facts}>".encode() + _SCRIPT.read_bytes() + b"</script>"
        super().send_content(code, content, suffix)


def preview(edition: Edition, rules_file: Path | None, site: Path, port: int, host: str) -> None:
    """Serves until it is interrupted. A build that fails leaves the last good site served."""
    rules_file = rules_file and _in_real_folder(rules_file)
    arguments = ["build", f"--out={site}", *([f"--rules={rules_file}"] if rules_file else [])]
    builder = _Builder(Rebuilder(edition.home, arguments), site)
    sources = Sources(edition.folder, rules_file or edition.home / RULES_FILE, site)
    ensure_site_or_empty(site)
    handler = partial(_PreviewHandler, builder=builder)
    with listen(site, port, handler, host) as server, saves(sources) as saved, builder.rebuilder:
        builder.build()
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            print(directions(host, server.server_port), flush=True)
            while True:
                first, *others = saved.take()
                more = f" and {len(others)} more" if others else ""
                print(f"{first.name}{more} changed. Building again...", flush=True)
                builder.build(draft=True)
                if not (builder.error or saved.are_waiting()):
                    builder.complete(give_way=saved.are_waiting)
        finally:
            server.shutdown()


def _in_real_folder(file: Path) -> Path:
    return file.parent.resolve() / file.name
