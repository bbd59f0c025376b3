"""A static host on this machine that serves sites under sub-paths, and can hold or refuse files."""

import threading
from functools import partial
from http.server import ThreadingHTTPServer
from urllib.parse import urlsplit

from aeious_publish.serve import HOST, SiteHandler


class Host:
    def __init__(self, **sites):
        self.sites = sites
        self.requests = []
        self.refused = set()
        self.held = set()
        self.worker_prelude = ""
        self.released = threading.Event()
        self._server = ThreadingHTTPServer((HOST, 0), partial(_Handler, self))
        self.origin = f"http://{HOST}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def url(self, page, query="", site="rules"):
        return f"{self.origin}/{site}/{page}.html{'?' * bool(query)}{query}"

    def close(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(SiteHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments)

    def do_GET(self):
        path = urlsplit(self.path).path
        self.host.requests.append(path)
        name, site = path.split("/")[-1], path.split("/")[1]
        if name in self.host.held:
            self.host.released.wait(60)
        if name in self.host.refused or site not in self.host.sites:
            return self.send_error(404)
        if name == "worker.js" and self.host.worker_prelude:
            return self._send_worker(self.host.sites[site] / path.removeprefix(f"/{site}/"))
        self.directory = str(self.host.sites[site])
        self.path = self.path.removeprefix(f"/{site}")
        return super().do_GET()

    def _send_worker(self, file):
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        self.wfile.write(self.host.worker_prelude.encode() + file.read_bytes())
