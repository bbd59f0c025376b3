"""Python's end of the line to a page: JSON requests in, JSON replies out."""

import gc
import json
from functools import cache
from typing import Any

from aeious_widgets.edition import published_behind
from aeious_widgets.live.hosts import PageHost, new_table
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec

_sessions: dict[str, tuple[Session, PageHost]] = {}
_unlike_built: set[str] = set()
"""The addresses of calculators that the reader's table made look different when they opened."""
in_cells: dict[str, Session] = {}
_table = cache(new_table)
"""One for the life of the tab, so that no page reads it all again."""


def respond(address: str, request_json: str) -> str:
    """Open the calculator at this address if the request has a spec, then apply its events."""
    request = json.loads(request_json)
    if "program" in request:
        return json.dumps(_run_page(request))
    reply: dict[str, Any] = {}
    if "spec" in request:
        reply["damaged"] = not _open(address, request)
    session, host = _sessions[address]
    if "lines" in request and "spec" not in request:
        host.hear(request)
    events = request["events"]
    if address in _unlike_built:  # what the reader aimed at may be something else by now
        events = [one for one in events if not (one.get("early") and session.acts_on_table(one))]
        reply["unseen"] = len(events) < len(request["events"])
    session.handle(events)
    session.follow_table()
    if request.get("goOn"):
        session.go_on()
    if "lines" in request and (writes := host.table.unsaved()):
        reply["table"] = {"add": writes.add, "drop": list(writes.drop)}
    return json.dumps(reply | host.collect() | session.reply(request.get("menus", ())))


def _open(address: str, request: dict[str, Any]) -> bool:
    """False means that the link is damaged, and that the calculator is at its defaults."""
    forget(address)
    spec, host = Spec.from_json(request["spec"]), PageHost(request.get("site", ""))
    if "lines" in request:
        host.table = _table()
        host.table.published = published_behind(spec.arguments)
        host.hear(request)
        if host.table.revision:
            tidy()  # WebAssembly never gives memory back, so two copies of a fight must not meet
    session = _at_defaults(address, spec, host)
    if not (is_sound := session.follow_link(request["link"])):
        session = _at_defaults(address, spec, host)
    session.take_up(request.get("inputs", {}))
    _sessions[address] = session, host
    return is_sound


def _at_defaults(address: str, spec: Spec, host: PageHost) -> Session:
    if not spec.module:
        in_cells[spec.id].start_again({})  # other cells may hold this very widget
        return in_cells[spec.id]
    session = Session(spec.make_tree(), spec.id)
    built = session.fragments() if session.saves and host.table.revision else None
    session.keep_in(host)
    if built and built != session.fragments():
        _unlike_built.add(address)
    return session


def _run_page(request: dict[str, Any]) -> list[dict[str, Any]]:
    from aeious_widgets.cells.page import PageRun  # most readers never need it

    run = PageRun(request["program"], request.get("rules"), paper=bool(request.get("paper")))
    in_cells.clear()
    in_cells.update(run.sessions)
    return run.results


def forget(address: str) -> None:
    _sessions.pop(address, None)
    _unlike_built.discard(address)


def tidy() -> None:
    """Free what was forgotten. Widgets refer to one another, so only a collection does."""
    gc.collect()
