"""A calculator's answers to its likeliest inputs, for use before Python is up.

A table has `states`, each a link with its HTML as places in a list of `pieces`, which mostly
repeat. Its `moves` say what each value of a control does to the link, where null removes a key.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, product
from math import prod
from typing import Any

import ipywidgets as widgets

from aeious_widgets.live import values
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.state import NumberState
from aeious_widgets.live.tree import CalculatorError, children_of, is_hidden, walk

MOST_STOPS = 1001
MOST_STATES = 2002

Link = Mapping[str, str]
_Key = frozenset[tuple[str, str]]
_Moves = dict[str, dict[str, Mapping[str, str | None]]]

_TOGGLES = (widgets.ToggleButtons, widgets.RadioButtons, widgets.Checkbox)
_PREPARABLE = (*values.SLIDERS, *values.CHOICES, *_TOGGLES, NumberState)
_OPENING_TAG = re.compile(r"(?=<\w)")


class _Table:
    def __init__(self) -> None:
        self.states: dict[_Key, tuple[Link, list[str]]] = {}
        self.moves: _Moves = {}

    def add(self, session: Session, asked: Link | None = None) -> Link:
        """`asked` is a longer way to write the session's link, such as an example may use.

        A long job is left at its first answer, as Python's own first reply leaves it.
        """
        link = session.link()
        self.states.setdefault(frozenset((asked or link).items()), (link, session.fragments()))
        return link

    def as_json(self, without: set[_Key]) -> dict[str, Any]:
        pieces: dict[str, int] = {}

        @cache
        def places(html: str) -> list[int]:
            return [pieces.setdefault(it, len(pieces)) for it in _OPENING_TAG.split(html) if it]

        states = [
            {"link": link, "places": list(chain.from_iterable(map(places, fragments)))}
            | ({} if asked == frozenset(link.items()) else {"asked": dict(sorted(asked))})
            for asked, (link, fragments) in self.states.items()
            if asked not in without
        ]
        return {"pieces": list(pieces), "states": states, "moves": self.moves}


def prepare(spec: Spec, examples: Iterable[Link] = ()) -> list[dict[str, Any]]:
    """Tables in the order to fetch them. The first has the examples and the first group."""
    session = _session(spec)
    declared = session.abilities.prepared
    if declared is False or (session.saves and declared is True):
        return []
    groups = _usual_groups(session) if declared is True else _keys(session, declared)
    tried: dict[_Key, Link] = {}
    tables = [_sweep(spec, group, tried) for group in groups] or [_Table()]
    for link in examples:
        if (loaded := _session(spec)).follow_link(link):
            tables[0].add(loaded, link)
    if tables[0].states:
        tables[0].add(session)  # for Reset
    written: list[dict[str, Any]] = []
    known: set[_Key] = set()
    for table in tables:
        if table.states.keys() - known:
            written.append(table.as_json(without=known))
            known |= table.states.keys()
    return written


def _session(spec: Spec) -> Session:
    return Session(spec.make_tree(), spec.id)


def _usual_groups(session: Session) -> list[list[str]]:
    """The lead slider, and then that slider under each choice of the first toggle in sight."""
    in_sight = set(_in_sight(session.tree))
    controls = session.controls
    toggle = [k for k, c in controls.items() if isinstance(c, _TOGGLES) and c in in_sight][:1]
    lead = [session.lead] if session.lead else []
    if _size(session, lead) > MOST_STOPS:
        lead = []
    both = toggle + lead if _size(session, toggle + lead) <= MOST_STATES else toggle
    return [group for group in (lead, toggle and both) if group]


def _in_sight(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    if not is_hidden(widget) and not isinstance(widget, widgets.Accordion):
        yield widget
        for child in children_of(widget):
            yield from _in_sight(child)


def _keys(session: Session, groups: Iterable[Iterable[widgets.Widget]]) -> list[list[str]]:
    keys = {control: key for key, control in session.controls.items()}

    def key_of(declared: widgets.Widget) -> str:
        for part in walk(declared):
            if isinstance(part, _PREPARABLE) and part in keys:
                return keys[part]
        raise CalculatorError(
            "`prepared` takes the calculator's own sliders, choices and checkboxes, "
            f"and this {type(declared).__name__} is none of them."
        )

    found = [[key_of(control) for control in group] for group in groups]
    for group in found:
        if (size := _size(session, group)) > MOST_STATES:
            raise CalculatorError(
                f"Preparing {' with '.join(group)} takes {size:,} answers, "
                f"and the most is {MOST_STATES:,}."
            )
    return found


def _size(session: Session, group: Sequence[str]) -> int:
    return prod(len(_settings(session, key)) for key in group)


def _settings(session: Session, key: str) -> list[str]:
    control = session.controls[key]
    if isinstance(control, values.SLIDERS):
        stops, most = values.stops(control), session.abilities.prepared_stops
        if most is None:
            return stops
        now = stops.index(text) if (text := values.text_of(control)) in stops else 0
        return stops[max(0, min(now - most // 2, len(stops) - most)) :][:most]
    if isinstance(control, NumberState):
        return [str(number) for number in range(control.low, control.high + 1)]
    return ["0", "1"] if isinstance(control, widgets.Checkbox) else list(values.options(control))


def _sweep(spec: Spec, group: Sequence[str], tried: dict[_Key, Link]) -> _Table:
    """Every combination of these controls. Empty if what one does depends on another's value.

    `tried` has the links of the combinations that earlier tables hold, and gains this table's.
    """
    session, table = _session(spec), _Table()
    valued = {k: c for k, c in session.controls.items() if isinstance(c, values.VALUED)}
    defaults = {key: values.text_of(control) for key, control in valued.items()}
    touched: dict[str, set[str]] = {key: set() for key in group}
    held, links = dict(defaults), dict(tried)
    if frozenset() not in links:  # now, since a tool that is moved back remembers the move
        links[frozenset()] = table.add(session)
    answered = []
    for combination in product(*(_settings(session, key) for key in group)):
        setting = dict(zip(group, combination, strict=True))
        if (changes := frozenset(setting.items() - defaults.items())) not in links:
            for key, text in setting.items():
                if held[key] != text:
                    before, held[key] = session.link(), text
                    session.handle([{"key": key, "value": text}])
                    touched[key] |= {name for name, _ in before.items() ^ session.link().items()}
            if session.refusal:  # a refusal has no link, so it waits for Python
                continue
            links[changes] = table.add(session)
        answered.append((setting, links[changes]))
    table.moves = moves = _moves(answered, touched)
    if not any(moves.values()):
        return _Table()
    for key, names in touched.items():
        if len(names) == 1 and _is_box_of(session, box := min(names), key):
            moves[box] = {move[box] or defaults[box]: move for move in moves[key].values()}
    tried |= links
    return table


def _moves(answered: Iterable[tuple[Link, Link]], touched: Mapping[str, set[str]]) -> _Moves:
    """From each setting of the controls and its link. Empty unless the controls act apart."""
    # Each control needs a part of the link to itself, or the link would not tell the state.
    owned = [name for names in touched.values() for name in names]
    if not all(touched.values()) or len(owned) > len(set(owned)):
        return {}
    moves: _Moves = {key: {} for key in touched}
    for setting, link in answered:
        for key, text in setting.items():
            move = {name: link.get(name) for name in sorted(touched[key])}
            if moves[key].setdefault(text, move) != move:
                return {}
    return moves


def _is_box_of(session: Session, box: str, slider: str) -> bool:
    """Whether this box holds the slider's value, as a `LevelInput`'s does."""
    return slider == f"{box}-slider" and isinstance(session.controls.get(box), values.NUMBERS)
