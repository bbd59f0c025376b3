"""A forecast in words and pictures, with no digit that its margin cannot bear."""

from collections import Counter
from itertools import accumulate

from markupsafe import Markup

from aeious import Label
from aeious.core.working import count
from aeious.fights import Forecast
from aeious.table.samples import FOES, PARTY
from aeious_widgets.kit.html_pieces import badge, bar, headline, table, working
from aeious_widgets.kit.line_plots import Axis, Plot
from aeious_widgets.kit.panel import View
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.bench.forecast_job import FIGHTS, FIGHTS_FOR_A_POINT, Job

_OUTSIDE = 0.1
"""The share of fights that are shorter than the usual range, and the share that are longer."""


def forecast_view(job: Job) -> View:
    found, heroes = job.forecast, len(job.cast.party)
    wins, falls = found.wins[PARTY], dict(list(found.falls.items())[:heroes])
    most_at_risk = max(falls, key=falls.__getitem__)
    risk = f"{most_at_risk} is most at risk, and falls in {_share(falls[most_at_risk])}."
    played = f"{found.fights:,} simulated fights"
    if job.is_provisional:
        played = f"the first {found.fights:,} of {FIGHTS:,} fights"
    answer = headline(
        f"The party wins {_share(wins)}",
        f"Give or take {count(_margin(found, wins), 'point')}, from {played}.",
        _length(found),
        risk if falls[most_at_risk] else "No hero fell.",
        f"{_share(found.undecided).capitalize()} are undecided." if found.undecided else None,
        badge(Label.HOUSE_RULE),
    )
    endings = {"The party": wins, "The foes": found.wins[FOES], "Undecided": found.undecided}
    bars = tag(
        "div",
        _bars("Who wins", "Winner", endings, found, "success"),
        _bars("Each hero's risk of falling", "Hero", falls, found, "risk"),
        cls="pair",
    )
    tactics = join(tag("p", "The tactics that it assumes", cls="caption"), working(found.tactics))
    return View(answer, _curve(job), tables=join(bars, tactics, _curve_table(job)))


def _share(share: float) -> str:
    """No number of fights proves a certainty."""
    whole = round(100 * share)
    return "under 1%" if whole == 0 else "over 99%" if whole == 100 else f"{whole}%"


def _margin(found: Forecast, share: float) -> int:
    return max(1, round(100 * found.margin(share)))


def _length(found: Forecast) -> str:
    lengths = sorted(found.lengths)
    running = list(accumulate(found.lengths[length] for length in lengths))
    short, long = (
        next(n for n, so_far in zip(lengths, running, strict=True) if so_far >= part * running[-1])
        for part in (_OUTSIDE, 1 - _OUTSIDE)
    )
    span = count(long, found.unit.removesuffix("s"))
    return f"Most take {span}." if short == long else f"Most take {short:,} to {span}."


def _bars(caption: str, who: str, shares: dict[str, float], found: Forecast, style: str) -> Markup:
    rows: list[list[Content]] = [
        [name, bar(share, style), _share(share), f"±{_margin(found, share)}"]
        for name, share in shares.items()
    ]
    return table(caption, [who, "Picture", "Chance", "Margin"], rows, cls="bars named")


def _curve(job: Job) -> Markup:
    points = sorted((job.curve | {job.number: job.forecast}).items())
    plot = Plot(Axis("Number of foes", 0, job.numbers[-1]), Axis("The party wins, %", 0, 100))
    chances = [(number, 100 * found.wins[PARTY]) for number, found in points]
    drawing = plot.draw(
        "The party's chance against each number of foes. A table follows.",
        plot.line(chances, 0),
        plot.marker(job.number, 100 * job.forecast.wins[PARTY]),
    )
    foes = Counter(one.name for one in job.cast.others)
    others = "".join(f" and {name} × {number}" for name, number in foes.items())
    said = f"{count(len(job.cast.party), 'hero', 'heroes')} against "
    said += f"{job.cast.foe.name} × {job.number}{others}."
    if job.unfinished:
        said += " Still drawing the curve."
    return join(drawing, tag("p", said, cls="aside"))


def _curve_table(job: Job) -> Markup:
    rows: list[list[Content]] = [
        [number, _share(found.wins[PARTY]), f"±{_margin(found, found.wins[PARTY])}"]
        for number, found in sorted((job.curve | {job.number: job.forecast}).items())
    ]
    caption = f"Each number but the chosen one is from up to {FIGHTS_FOR_A_POINT} fights"
    head = [job.cast.foe.name, "The party wins", "Margin"]
    figures = table(caption, head, rows, cls="tight named")
    return tag("details", tag("summary", "The curve, as a table"), figures)
