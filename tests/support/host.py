"""A static host on this machine that serves sites under sub-paths, and can hold or refuse files."""

import re
import threading
import time
from functools import partial
from http.server import ThreadingHTTPServer
from urllib.parse import urlsplit

from aeious_publish.cli.serve import HOST, SiteHandler


class Host:
    def __init__(self, **sites):
        self.sites = sites
        self.requests = []
        self.refused = set()
        self.held = set()
        self.preludes = {}  # script to run first, by file name
        self.drops_html = False  # from addresses, and from the links in a page
        self.closed = False
        self.line = None
        self.released = threading.Event()
        self._server = ThreadingHTTPServer((HOST, 0), partial(_Handler, self))
        self.origin = f"http://{HOST}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def url(self, page, query="", site="rules"):
        return f"{self.origin}/{site}/{page}.html{'?' * bool(query)}{query}"

    def throttle(self, bits_a_second, latency):
        self.line = _SlowLine(bits_a_second, latency)

    def close(self):
        self.closed = True
        self.released.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(SiteHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments)

    def do_GET(self):
        if self.host.closed:  # a connection that was kept open must go dead too
            self.close_connection = True
            return None
        time.sleep(self.host.line.latency if self.host.line else 0)
        path = urlsplit(self.path).path
        self.host.requests.append(path)
        name, site = path.split("/")[-1], path.split("/")[1]
        if name in self.host.held:
            self.host.released.wait(60)
        if name in self.host.refused or site not in self.host.sites:
            return self.send_error(404)
        if name in self.host.preludes:
            return self._send_with_prelude(self.host.sites[site] / path.removeprefix(f"/{site}/"))
        self.directory = str(self.host.sites[site])
        self.path = self.path.removeprefix(f"/{site}")
        if self.host.drops_html and name.endswith(".html"):
            self.send_response(301)
            self.send_header("Location", f"/{site}{self.path.replace('.html', '', 1)}")
            return self._send_body(b"")
        if self.host.drops_html and name and "." not in name:
            self.path = f"{urlsplit(self.path).path}.html"
        return super().do_GET()

    def send_content(self, code, content, suffix):
        if self.host.drops_html and suffix == ".html":
            content = re.sub(rb'(<a [^>]*href="[^"]*)\.html', rb"\1", content)
        super().send_content(code, content, suffix)

    def _send_with_prelude(self, file):
        body = self.host.preludes[file.name].encode() + file.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def setup(self):
        super().setup()
        if line := self.host.line:
            time.sleep(line.latency)  # the handshake
            send = self.wfile.write
            self.wfile.write = lambda data: line.carry(data, send)


class _SlowLine:
    """One line that all connections share. A browser's own throttle would miss shared workers."""

    def __init__(self, bits_a_second, latency):
        self.latency, self._rate = latency, bits_a_second / 8
        self._free_at, self._lock = 0, threading.Lock()

    def carry(self, data, send):
        for start in range(0, len(data), 8192):
            packet = data[start : start + 8192]
            with self._lock:
                due = self._free_at = (
                    max(self._free_at, time.monotonic()) + len(packet) / self._rate
                )
            time.sleep(max(0, due - time.monotonic()))
            send(packet)
