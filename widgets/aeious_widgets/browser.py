"""Python's end of the line to a page: JSON requests in, JSON replies out."""

import gc
import json
from functools import cache
from typing import Any

from aeious_widgets.live.hosts import PageHost, new_table
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec

_sessions: dict[str, tuple[Session, PageHost]] = {}
_in_cells: dict[str, Session] = {}
_table = cache(new_table)
"""One for the life of the tab, so that no page reads it all again."""


def respond(address: str, request_json: str) -> str:
    """Open the calculator at this address if the request has a spec, then apply its events."""
    request = json.loads(request_json)
    if "program" in request:
        return json.dumps(_run_page(request))
    reply: dict[str, Any] = {}
    if "lines" in request:
        _table().hear(request["lines"])
    if "spec" in request:
        forget(address)
        if any(request.get("saved", {}).values()):
            tidy()  # WebAssembly never gives memory back, so two copies of a fight must not meet
        host = PageHost(
            request.get("saved"),
            request.get("site", ""),
            has_rules_aside=bool(request.get("aside")),
        )
        if "lines" in request:
            host.table = _table()
        spec = Spec.from_json(request["spec"])
        session, reply["damaged"] = _opened(spec, host, request["link"])
        if not session.abilities.keeps:
            session.keep_in(host)
        session.take_up(request.get("inputs", {}))
        _sessions[address] = session, host
    session, host = _sessions[address]
    session.handle(request["events"])
    session.follow_table()
    if request.get("goOn"):
        session.go_on()
    if "lines" in request and (writes := host.table.unsaved()):
        reply["table"] = {"add": writes.add, "drop": list(writes.drop)}
    return json.dumps(reply | host.collect() | session.reply())


def _opened(spec: Spec, host: PageHost, link: dict[str, str]) -> tuple[Session, bool]:
    """The session, at its defaults if the link is damaged, and whether it is."""

    def fresh() -> Session:
        if spec.module:
            session = Session(spec.make_tree(), spec.id)
            if session.abilities.keeps:
                session.keep_in(host)
            return session
        _in_cells[spec.id].start_again({})  # other cells may hold this very widget
        return _in_cells[spec.id]

    return (session, False) if (session := fresh()).follow_link(link) else (fresh(), True)


def _run_page(request: dict[str, Any]) -> list[dict[str, Any]]:
    from aeious_widgets.cells.page import PageRun  # most readers never need it

    run = PageRun(request["program"], request.get("rules"), paper=bool(request.get("paper")))
    _in_cells.clear()
    _in_cells.update(run.sessions)
    return run.results


def forget(address: str) -> None:
    _sessions.pop(address, None)


def tidy() -> None:
    """Free what was forgotten. Widgets refer to one another, so only a collection does."""
    gc.collect()
