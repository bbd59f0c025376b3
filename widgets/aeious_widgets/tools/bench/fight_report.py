"""The bench's fight in words, with no digit that its margin cannot bear."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from math import ceil
from typing import Any

from markupsafe import Markup

from aeious import Label, Ruleset
from aeious.core.working import count
from aeious.fights.forecasting.estimates import Estimate
from aeious_widgets.kit.html_pieces import badge, bar, headline, table, working
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.bench.before_after import BeforeAfter
from aeious_widgets.tools.bench.study import Setup

_MOST_IN_THE_STRIP = 4
_MOST_TARGETS = 3


def verdict(fights: BeforeAfter, unfit: Callable[[Any], str]) -> Markup:
    """The party's chance, and under it a strip of the fight's length and the heroes' risks."""
    found, paired, undecided = fights.so_far, fights.is_paired, fights.undecided()
    wins, played = found.wins, f"{found.fights:,} simulated fights"
    if fights.progress < 1:
        played = f"the first {found.fights:,} of {fights.fights:,} fights"
    margin = count(_points(wins.margin if paired else wins.value_margin), "point")
    said = f"Give or take {margin}, from {played}."
    if paired and _is_clear(wins):
        way = "Up" if wins.change > 0 else "Down"
        said = f"{way} {abs(_change(wins))}, give or take {margin}, from {played}."
    elif paired:
        said = f"No clear difference, give or take {margin}, from {played}."
    risks = [(name, found.falls[name]) for name in fights.heroes]
    if len(risks) > _MOST_IN_THE_STRIP:
        risks = sorted(risks, key=lambda risk: -risk[1].value)[:_MOST_IN_THE_STRIP]
    strip = [
        _cell(found.unit.capitalize(), *_length(found.length, paired)),
        *(_cell(f"{name} falls", *_risk(risk, paired)) for name, risk in risks),
    ]
    drawn = f"Undecided: {_share(undecided)}." if round(100 * undecided) else None
    causes = list(_causes(fights.setup, unfit))
    return join(
        headline(f"The party wins {_shares(wins, paired)}", said, drawn),
        tag("p", " ".join(causes[:3]), cls="cause") if causes else None,
        tag("p", strip, cls="strip"),
    )


def who_fights(setup: Setup, before: str) -> Markup:
    cast = setup.cast
    foes = Counter(one.name for one in cast.others)
    others = "".join(f" and {name} × {number}" for name, number in foes.items())
    heroes = count(len(cast.party), "hero", "heroes")
    said = f"{heroes} against {cast.foe.name} × {setup.number}{others}."
    rules = f"Each arrow goes from {before} to your draft."
    rules = f"They fight under {before}." if setup.before == setup.after else rules
    return tag("p", tag("strong", said), " ", rules, badge(Label.HOUSE_RULE))


def hero_targets(setup: Setup, targets: Callable[[Any, Ruleset], Mapping[str, str]]) -> Markup:
    """The exact figures on each hero's sheet that the draft changes."""
    if setup.before == setup.after:
        return tag("p", "Move a rule's slider to see what it does to them.", cls="aside")
    rows: list[Markup] = []
    for hero in dict.fromkeys(setup.cast.party):
        was, now = targets(hero, setup.before), targets(hero, setup.after)
        moved = [
            tag("span", f"{name} ", tag("b", f"{was.get(name, '–')} → {now.get(name, '–')}"), " ")
            for name in {**was, **now}
            if was.get(name) != now.get(name)
        ]
        first, rest = moved[:_MOST_TARGETS], moved[_MOST_TARGETS:]
        more = tag("details", tag("summary", f"{len(rest)} more"), rest) if rest else None
        rows += [tag("dt", hero.name), tag("dd", first, more)] if moved else []
    if not rows:
        return tag("p", "Nothing changes on the heroes' sheets.", cls="aside")
    return join(tag("p", "What changes on each hero's sheet", cls="caption"), tag("dl", rows))


def details(fights: BeforeAfter) -> Markup:
    found = fights.so_far
    named = [("The party wins", found.wins, "success")]
    named += [(f"{name} falls", found.falls[name], "risk") for name in fights.heroes]
    rows: list[list[Content]] = [
        [name, bar(figure.value, style), *_risk(figure, fights.is_paired)]
        for name, figure, style in named
    ]
    head = ["Ending", "Picture", "Chance", "Change" if fights.is_paired else "Margin"]
    short, long = fights.usual_lengths()
    span = count(long, found.unit.removesuffix("s"))
    return join(
        table("How it ends", head, rows, cls="bars named"),
        tag(
            "p",
            f"Most fights take {span}."
            if short == long
            else f"Most fights take {short:,} to {span}.",
        ),
        tag("p", "How the forecast plays them", cls="caption"),
        working(fights.tactics()),
    )


def _causes(setup: Setup, unfit: Callable[[Any], str]) -> Iterator[str]:
    for one in dict.fromkeys((*setup.cast.party, setup.cast.foe, *setup.cast.others)):
        if cause := unfit(one) if one.standing else "is down before the fight starts":
            yield f"{one.name} {cause}."


def _cell(title: str, figure: str, change: str) -> Markup:
    return tag("span", tag("small", title), " ", tag("b", figure), " ", tag("small", change), " ")


def _is_clear(figure: Estimate) -> bool:
    """Also as it is shown, in whole points."""
    return figure.is_clear and _change(figure) != 0


def _length(length: Estimate, paired: bool) -> tuple[str, str]:
    margin = f"±{ceil(10 * (length.margin if paired else length.value_margin)) / 10:.1f}"
    if not paired:
        return f"{length.value:.1f}", margin
    change = round(length.value, 1) - round(length.before, 1)
    said = f"{change:+.1f} {margin}" if length.is_clear and change else "no clear change"
    return f"{length.before:.1f}→{length.value:.1f}", said.replace("-", "−")


def _risk(risk: Estimate, paired: bool) -> tuple[str, str]:
    if not paired:
        return f"{_brief(risk.value)}%", f"±{_points(risk.value_margin)}"
    said = f"{_change(risk):+} ±{_points(risk.margin)}" if _is_clear(risk) else "no clear change"
    return f"{_brief(risk.before)}→{_brief(risk.value)}%", said.replace("-", "−")


def _shares(figure: Estimate, paired: bool) -> str:
    if paired:
        return f"{_brief(figure.before)}% → {_brief(figure.value)}%"
    return _share(figure.value)


def _share(share: float) -> str:
    return _brief(share).replace("<", "under ").replace(">", "over ") + "%"


def _brief(share: float) -> str:
    """No number of fights proves a certainty."""
    whole = round(100 * share)
    return "<1" if whole == 0 else ">99" if whole == 100 else str(whole)


def _change(figure: Estimate) -> int:
    return round(100 * figure.value) - round(100 * figure.before)


def _points(margin: float) -> int:
    return min(100, max(1, ceil(100 * margin)))
