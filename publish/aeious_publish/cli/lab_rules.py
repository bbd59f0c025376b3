"""Tells the lab's pages when the rules file has changed. It may be outside the lab's folder."""

from pathlib import Path

from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.web import authenticated


def report_changes(server: ServerApp, rules_file: Path) -> None:
    class RulesVersion(APIHandler):
        @authenticated
        def get(self) -> None:
            changed = rules_file.stat().st_mtime_ns if rules_file.exists() else None
            self.finish({"version": str(changed)})

    address = url_path_join(server.base_url, "aeious/rules")
    server.web_app.add_handlers(".*", [(address, RulesVersion)])
