"""A calculator in a notebook, drawn by the site's own HTML, styles and scripts."""

import json
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Unicode

from aeious_widgets.live.frame import frame
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.javascript import SCRIPTS, one_module, scripts_in
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.styles import CONTROLS, SHARED, sheets
from aeious_widgets.live.tree import walk


class View(AnyWidget):
    _esm = one_module("view.js", scripts_in(SCRIPTS, Path(__file__).parent))
    _css = sheets(*SHARED, "lab.css")
    styles = Unicode(sheets(*SHARED, *CONTROLS, "view.css")).tag(sync=True)
    html = Unicode().tag(sync=True)
    part = Unicode().tag(sync=True)

    def __init__(self, spec: Spec, session: Session, host: Host) -> None:
        part = spec.module.rpartition(".")[0].rpartition(".")[2]
        super().__init__(html=str(frame(spec, session)), part=part)
        self._session, self._host, self._answering = session, host, False
        self._pieces: dict[float, list[memoryview]] = {}
        self.on_msg(self._gather)
        for widget in walk(session.tree):
            widget.observe(self._tell_of_change, "value")

    def _gather(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        """A request comes in pieces, since one with a file may be too large for the server."""
        ticket = message["ticket"]
        self._pieces.setdefault(ticket, []).extend(buffers)
        if message["isLast"]:
            self._respond(ticket, json.loads(b"".join(self._pieces.pop(ticket))))

    def _respond(self, ticket: float, request: dict[str, Any]) -> None:
        self._answering = True
        try:
            self._host.catch_up()
            if "restart" in request:
                self._session.start_again(request["restart"])
            self._session.handle(request["events"])
            self._session.follow_table()
            if request.get("goOn"):
                self._session.go_on()
            reply = self._session.reply(request.get("menus", ())) | self._host.collect()
            self.send({"ticket": ticket, "reply": reply})
        finally:
            self._answering = False

    def _tell_of_change(self, _: object) -> None:
        """Another cell may set a control, as a worked example does."""
        if not self._answering:
            self.send({})
