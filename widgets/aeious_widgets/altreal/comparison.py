"""AltReal under some house rules, beside the rules as written."""

from dataclasses import replace
from functools import lru_cache, partial

from markupsafe import Markup

from aeious import AS_WRITTEN, Label, RulesError, Ruleset, odds
from aeious.altreal.chart import Grade
from aeious.core.dice import ROLLS, show_roll
from aeious.core.working import decimal, percent
from aeious.fights.combat import Fighter
from aeious.fights.engine.conditions import round_effects
from aeious.odds.effects import uncounted
from aeious.settings.chart import tops
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION
from aeious.tuning.altreal_measures import SUCCESS, TURNS
from aeious.tuning.measure import Measure
from aeious_widgets.altreal.rolls import chart_rows
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.kit.line_plots import Axis, Plot, line_legend
from aeious_widgets.kit.notices import not_counted, noticed
from aeious_widgets.kit.panel import View
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.bench.change_report import table_if_any
from aeious_widgets.tools.bench.matchup import compared, names_apart
from aeious_widgets.tools.game_parts import Comparison

_ROUNDS = "Mean rounds"
_MOST_PH = 200
"""Of both together. A longer duel takes too long to work out at each move of a slider."""


def comparison() -> Comparison[Fighter]:
    return Comparison(_compare, {}, _targets)


@lru_cache(maxsize=32)  # those before the change stay as a slider moves
def _targets(hero: Fighter, rules: Ruleset) -> dict[str, str]:
    figures = {"Turns": str(TURNS.curve(rules)(hero.iv))}
    for _, name, _, row in chart_rows(hero, 0, rules):
        figures[name] = f"{sum(map(len, row.bands.values()))}%"
        figures[f"{name} critical"] = f"{len(row.bands.get(Grade.A, ()))}%"
    return figures


def _compare(hero: Fighter, foe: Fighter, after: Ruleset) -> View:
    both = (AS_WRITTEN, after)
    top_sc = max(rules.altreal.chart.top_sc for rules in both)
    top_iv = max(rules.altreal.highest_iv for rules in both)
    most_turns = max(TURNS.curve(rules)(top_iv) for rules in both)
    pictures = join(
        line_legend({0: "Your rules", 1: "As written"}),
        _curves(SUCCESS, Plot(Axis("SC", 0, top_sc), Axis("Success, %", 0, len(ROLLS))), after),
        _curves(TURNS, Plot(Axis("IV", 0, top_iv), Axis("Turns", 0, most_turns + 1)), after),
    )
    tables = join(_matchup(hero, foe, after), _first_reached(after), _changed_rows(after))
    return View(_duel_length(hero, foe, after), pictures, tables=tables)


def _curves(measure: Measure, plot: Plot, after: Ruleset) -> Markup:
    description = f"{plot.y.title} against {plot.x.title}, before and after. Tables follow."
    own = after if after.departs(*measure.keys) else AS_WRITTEN
    return plot.draw(description, _line(measure, plot, own, 0), _line(measure, plot, AS_WRITTEN, 1))


@lru_cache(maxsize=8)
def _line(measure: Measure, plot: Plot, rules: Ruleset, series: int) -> Markup:
    curve, cases = measure.curve(rules), sorted({*measure.cases(rules), plot.x.high})
    return plot.line(((case, curve(case)) for case in cases), series)


@lru_cache(maxsize=2)
def _chances(rules: Ruleset) -> dict[int, int]:
    curve = SUCCESS.curve(rules)
    return {sc: curve(sc) for sc in sorted(SUCCESS.cases(rules))}


def _first_reached(after: Ruleset) -> Markup:
    rows: list[list[Content]] = []
    for wanted in (25, 50, 75, 90, *range(95, 101)):
        was, now = (
            next((str(sc) for sc, chance in _chances(rules).items() if chance >= wanted), "never")
            for rules in (AS_WRITTEN, after)
        )
        rows += [[f"{wanted}%", was, now]] * (was != now)
    caption = "The SC that first reaches each chance of success"
    return table_if_any(caption, ["Chance", "As written", "Now"], rows, cls="tight")


def _changed_rows(after: Ruleset) -> Markup:
    rows: list[list[Content]] = [
        [sc, *map(show_roll, ends)]
        for sc in sorted(_chances(AS_WRITTEN) | _chances(after))
        if (ends := tops(sc, after.altreal.chart)) != tops(sc, AS_WRITTEN.altreal.chart)
    ]
    chart = table_if_any(
        "The highest roll of each grade", ["From SC", *Grade], rows, "tight striped"
    )
    return chart and tag("details", tag("summary", "The chart's rows that change"), chart)


def _matchup(hero: Fighter, foe: Fighter, rules: Ruleset) -> Markup:
    caption = (
        f"A sample duel: {hero.name} (SC {hero.sc:,}, PH {hero.ph:,}) strikes first at {foe.name} "
        f"(SC {foe.sc:,}, PH {foe.ph:,}). Armor and Free Dodges count."
    )
    carried = (*hero.striking(rules=rules).effects, *foe.striking(rules=rules).effects)
    tables = rules.tables("altreal", LOCATION, HIT, CRITICAL, FUMBLE)
    borne = *round_effects(hero, rules), *round_effects(foe, rules)
    notices = not_counted(*uncounted(carried, tables), *borne)
    figures = compared(join(caption, badge(Label.HOUSE_RULE)), partial(_duel, hero, foe), rules)
    return figures and noticed(figures, notices)


def _duel_length(hero: Fighter, foe: Fighter, rules: Ruleset) -> str:
    """How the sample duel's length changes, if it does."""
    before, after = (_duel(hero, foe, each).get(_ROUNDS, "endless") for each in (AS_WRITTEN, rules))
    return f"Rounds in a sample duel: {before} → {after}." if before != after else ""


@lru_cache(maxsize=2)
def _duel(hero: Fighter, foe: Fighter, rules: Ruleset) -> dict[str, str]:
    names = names_apart(hero, foe)
    try:
        dealt = [_dealt(hero, foe, rules), _dealt(foe, hero, rules)]
    except RulesError:  # their dice fall in too many ways
        return {}
    figures = {
        f"{name}'s mean damage": decimal(damage.mean())
        for name, damage in zip(names, dealt, strict=True)
    }
    if min(hero.ph, foe.ph) < 1 or hero.ph + foe.ph > _MOST_PH:
        return figures
    try:
        pair = odds.Fighter(hero.ph, dealt[0]), odds.Fighter(foe.ph, dealt[1])
    except RulesError:  # so many dice make the weights too fine for a duel
        return figures
    return figures | _fought(names[0], *pair)


def _dealt(one: Fighter, other: Fighter, rules: Ruleset) -> odds.Distribution[int]:
    defence = replace(other.defending(rules), evasion_sc=None, fp_sc=None, fs_sc=None)
    return odds.damage(one.striking(rules=rules), defence, rules=rules)


@lru_cache(maxsize=4)  # most settings leave the blows as they were
def _fought(name: str, hero: odds.Fighter, foe: odds.Fighter) -> dict[str, str]:
    try:
        wins, rounds = odds.duel(hero, foe), odds.duel_rounds(hero, foe)
    except RulesError:  # under these rules neither can hurt the other
        return {}
    return {f"{name} wins": percent(wins), _ROUNDS: decimal(rounds)}
