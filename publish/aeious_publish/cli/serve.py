"""A preview server that behaves as a static host does."""

import errno
import gzip
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from aeious_publish.errors import PublishError
from aeious_publish.theme.offline import NOT_FOUND

HOST = "127.0.0.1"
# Fixed here because Python otherwise asks the Windows registry, which is often wrong.
_COMPRESSED = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # keeps connections open
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        if self.path.partition("?")[0].endswith("/"):
            file /= "index.html"
        if not (file.suffix in _COMPRESSED and file.is_file()):
            return super().do_GET()
        return self.send_content(HTTPStatus.OK, file.read_bytes(), file.suffix)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, NOT_FOUND)
        if code == HTTPStatus.NOT_FOUND and self.command == "GET" and page.is_file():
            return self.send_content(code, page.read_bytes(), page.suffix)
        return super().send_error(code, message, explain)

    def send_content(self, code: int, content: bytes, suffix: str) -> None:
        compress = "gzip" in self.headers.get("Accept-Encoding", "")
        body = _compressed(content) if compress else content
        self.send_response(code)
        self.send_header("Content-Type", _COMPRESSED[suffix])
        self.send_header("Content-Length", str(len(body)))
        if compress:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(body)

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        lasting = code == HTTPStatus.OK and "/_static/live-" in self.path
        self.send_header("Cache-Control", "max-age=600" if lasting else "no-cache")

    def handle(self) -> None:
        with suppress(ConnectionError):  # a reader who leaves mid-download is no fault
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line each."""


class _Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # On Windows this option would take a port that another program is listening on.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def listen(
    site: Path, port: int, handler: Callable[..., SiteHandler] = SiteHandler
) -> ThreadingHTTPServer:
    try:
        return _Server((HOST, port), partial(handler, directory=str(site)))
    except OSError as error:
        reason = "is in use" if error.errno == errno.EADDRINUSE else f"is closed ({error.strerror})"
        raise PublishError(f"Port {port} {reason}. Choose another with --port.") from error


@lru_cache(maxsize=128)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)
