"""A calculator's answer for every stop of its lead slider, for use before Python is up."""

import json

from aeious_widgets.live import values
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec

MOST_STOPS = 1001


def prepare(spec: Spec) -> str | None:
    """JSON: each stop's link, and its HTML as places in a table of fragments, which mostly repeat.

    None if there is no lead slider, it has too many stops, or the tree sets `prepared = False`.
    """
    session = Session(spec.make_tree(), spec.id)
    if not (lead := session.lead) or session.saves or not getattr(session.tree, "prepared", True):
        return None
    if len(stops := values.stops(session.controls[lead])) > MOST_STOPS:
        return None
    fragments: dict[str, int] = {}
    answers = {}
    for stop in stops:
        session.handle([{"key": lead, "value": stop}])
        if not session.refusal:  # a refusal has no link, so it waits for Python
            places = [fragments.setdefault(html, len(fragments)) for html in session.fragments()]
            answers[stop] = {"link": session.link(), "places": places}
    table = {"fragments": list(fragments), "stops": answers}
    return json.dumps(table, ensure_ascii=False, separators=(",", ":"))
