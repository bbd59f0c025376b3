"""A preview server that behaves as a static host does."""

import errno
import gzip
import re
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import IPv4Address
from pathlib import Path
from socketserver import TCPServer
from typing import Any

import psutil

from aeious_publish.errors import PublishError
from aeious_publish.theme.offline import NOT_FOUND

HOST = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
_RANGE = re.compile(r"bytes=(\d{1,18})-(\d{0,18})")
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
        try:
            asked = Path(self.translate_path(self.path))
            file = asked / "index.html" if asked.is_dir() else asked
            found = file.is_file() and _is_published(file, Path(self.directory))
        except (OSError, ValueError):  # no file could have that name
            found = False
        if not found:
            return self.send_error(HTTPStatus.NOT_FOUND)
        if file != asked and not self.path.partition("?")[0].endswith("/"):
            self.send_head()  # which redirects to the address with a slash
            return None
        if file.suffix in _COMPRESSED:
            return self.send_content(HTTPStatus.OK, file.read_bytes(), file.suffix)
        return self._send_file(file)

    def do_HEAD(self) -> None:
        self.do_GET()

    def _send_file(self, file: Path) -> None:
        """Audio and video are asked for in pieces, and Safari plays none that is sent whole."""
        size = file.stat().st_size
        piece = _RANGE.fullmatch(self.headers.get("Range", ""))
        start = int(piece[1]) if piece else 0
        end = min(int(piece[2]) + 1, size) if piece and piece[2] else size
        if piece and start >= end:
            return self.send_error(HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE)
        self.send_response(HTTPStatus.PARTIAL_CONTENT if piece else HTTPStatus.OK)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Accept-Ranges", "bytes")
        if piece:
            self.send_header("Content-Range", f"bytes {start}-{end - 1}/{size}")
        with file.open("rb") as content:
            content.seek(start)
            return self._send_body(content.read(end - start))

    def _send_body(self, body: bytes) -> None:
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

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
        if compress:
            self.send_header("Content-Encoding", "gzip")
        self._send_body(body)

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
        # HTTPServer's own would look up the address's name, which can stall on a home network.
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]


def listen(
    site: Path, port: int, handler: Callable[..., SiteHandler] = SiteHandler, host: str = HOST
) -> ThreadingHTTPServer:
    try:
        return _Server((host, port), partial(handler, directory=str(site)))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            advice = "Use --host with no address, which finds them."
            raise PublishError(f"{host} is not an address of this computer. {advice}") from error
        reason = (
            "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        )
        raise PublishError(f"Port {port} {reason}. Choose another with --port.") from error


def directions(host: str, port: int) -> str:
    """What to tell the author about where the site is, and who can open it."""
    here = HOST if host == EVERY_NETWORK else host
    serving = f"Serving at http://{here}:{port}/ (each save rebuilds it; Ctrl+C stops it)"
    if IPv4Address(host).is_loopback:
        return f"{serving}\nOnly this computer can open it. For phones at your table, add --host."
    addresses = _network_addresses() if host == EVERY_NETWORK else [host]
    if not addresses:
        return f"{serving}\nThis computer is on no network. Join the phones' Wi-Fi and start again."
    phones = " or ".join(f"http://{address}:{port}/" for address in addresses)
    return (
        f"{serving}\nPhones, and anyone else on this network, can open {phones}\n"
        "Use that address on this computer too, so that your links and QR codes lead there."
    )


def _network_addresses() -> list[str]:
    """A home network's comes first, ahead of a VPN's or a container's."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        IPv4Address(one.address)
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in working and one.family == socket.AF_INET
    ]
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def _is_published(file: Path, site: Path) -> bool:
    """The site's folder may also hold a .git, or a link that leads out of it."""
    file, site = file.resolve(), site.resolve()
    inside = file.is_relative_to(site)
    return inside and not any(part.startswith(".") for part in file.relative_to(site).parts)


@lru_cache(maxsize=128)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)
