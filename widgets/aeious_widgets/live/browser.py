"""Python's end of the line to a page: JSON requests in, JSON replies out."""

import gc
import json
from typing import Any

from aeious_widgets.live.hosts import PageHost
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec

_sessions: dict[str, tuple[Session, PageHost]] = {}


def respond(address: str, request_json: str) -> str:
    """Open the calculator at this address if the request has a spec, then apply its events."""
    request = json.loads(request_json)
    reply: dict[str, Any] = {}
    if "spec" in request:
        forget(address)
        if any(request.get("saved", {}).values()):
            tidy()  # WebAssembly never gives memory back, so two copies of a fight must not meet
        spec = Spec.from_json(request["spec"])
        session = Session(spec.make_tree(), spec.id)
        if not session.follow_link(request["link"]):
            session, reply["damaged"] = Session(spec.make_tree(), spec.id), True
        host = PageHost(request.get("saved"), request.get("site", ""))
        session.keep_in(host)
        session.take_up(request.get("inputs", {}))
        _sessions[address] = session, host
    session, host = _sessions[address]
    session.handle(request["events"])
    return json.dumps(reply | host.collect() | session.reply())


def forget(address: str) -> None:
    _sessions.pop(address, None)


def tidy() -> None:
    """Free what was forgotten. Widgets refer to one another, so only a collection does."""
    gc.collect()
