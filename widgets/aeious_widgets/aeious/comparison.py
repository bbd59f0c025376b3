"""AEIOUS under some house rules, beside the rules as written."""

from functools import lru_cache, partial

from markupsafe import Markup

from aeious import AS_WRITTEN, Kind, Ruleset, odds
from aeious.core.working import decimal, number, percent
from aeious.expertise import target_curve
from aeious.fights.engine.conditions import on_blows, round_effects
from aeious.fights.period import Character
from aeious.odds.effects import uncounted
from aeious.odds.exchanges import MOST_SLOTS, mean_hits_dealt
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION
from aeious.tuning.balance import first_levels
from aeious_widgets.aeious.check import kind_input, short_name
from aeious_widgets.aeious.expertise import target_line, target_plot
from aeious_widgets.aeious.rolls import attempts
from aeious_widgets.kit.line_plots import line_legend
from aeious_widgets.kit.notices import not_counted, noticed
from aeious_widgets.kit.panel import View
from aeious_widgets.live.markup import Content, join
from aeious_widgets.tools.bench.change_report import before_and_after, table_if_any
from aeious_widgets.tools.bench.matchup import compared, names_apart
from aeious_widgets.tools.game_parts import Comparison

_line = lru_cache(maxsize=8)(target_line)
_SAMPLE_LEVELS = (20, 60, 100, 300, 700, 1500, 3500, 10_000)


def comparison() -> Comparison[Character]:
    kind = kind_input(Kind, "Draw the curves for")

    def compare(hero: Character, foe: Character, after: Ruleset) -> View:
        matchup = _matchup(hero, foe, after)
        tables = join(matchup, _samples(after), _first_reached(kind.value, after))
        return View("", _curves(kind.value, after), tables=tables)

    return Comparison(compare, {"kind": kind}, _targets)


@lru_cache(maxsize=32)  # those before the change stay as a slider moves
def _targets(hero: Character, rules: Ruleset) -> dict[str, str]:
    figures = {}
    for group, name, _, attempt in attempts(hero, 0, 0, rules):
        title = f"{name} in {group}" if name in figures else name
        figures[title] = str(attempt.check.target)
        if attempt.chions:
            figures[f"{title} Chions"] = number(attempt.chions)
    return figures


def _curves(kind: Kind, after: Ruleset) -> Markup:
    pictures = []
    for above, part in ((True, "above"), (False, "up to")):
        plot = target_plot(AS_WRITTEN, after, kinds=(kind,), above_the_ceiling=above)
        lines = [_line(plot, kind, after, 0), _line(plot, kind, AS_WRITTEN, 1)]
        description = f"{kind.term} targets {part} the ceiling, before and after. Tables follow."
        pictures.append(plot.draw(description, lines))
    return join(line_legend({0: "Your rules", 1: "As written"}), pictures)


def _samples(after: Ruleset) -> Markup:
    curves = [(target_curve(kind, AS_WRITTEN), target_curve(kind, after)) for kind in Kind]
    rows: list[list[Content]] = [
        [number(level), *(before_and_after(old(level), new(level)) for old, new in curves)]
        for level in _SAMPLE_LEVELS
        if any(old(level) != new(level) for old, new in curves)
    ]
    return table_if_any("Targets that change", ["Level", *map(short_name, Kind)], rows, cls="tight")


def _first_reached(kind: Kind, after: Ruleset) -> Markup:
    both = [first_levels(kind, rules) for rules in (AS_WRITTEN, after)]
    fine_from = min(AS_WRITTEN.aeious.ceiling, after.aeious.ceiling)
    rows: list[list[Content]] = [
        [target, *(number(levels[target]) if target in levels else "never" for levels in both)]
        for target in max(both, key=len)
        if (target >= fine_from or target % 10 == 0) and both[0].get(target) != both[1].get(target)
    ]
    caption = f"The {kind.term} level that first reaches each target"
    return table_if_any(caption, ["Target", "As written", "Now"], rows, cls="tight")


def _matchup(hero: Character, foe: Character, rules: Ruleset) -> Markup:
    caption = (
        f"A sample matchup: {hero.name} (offence {hero.offence:,}) and {foe.name} (offence "
        f"{foe.offence:,}). In turn, one spends a whole period attacking and the other defending."
    )
    figures = compared(caption, partial(_exchanges, hero, foe), rules)
    tables = rules.tables("aeious", LOCATION, HIT, CRITICAL, FUMBLE)
    borne = *round_effects(hero, rules), *round_effects(foe, rules)
    return figures and noticed(figures, not_counted(*uncounted((), tables), *borne))


@lru_cache(maxsize=2)
def _exchanges(hero: Character, foe: Character, rules: Ruleset) -> dict[str, str]:
    figures = {}
    for name, one, other in zip(names_apart(hero, foe), (hero, foe), (foe, hero), strict=True):
        [[blow]] = odds.matchups([one], [other], rules=rules)
        period = min(one.slots_now, MOST_SLOTS), other.slots_now
        hits, usual = odds.hits_in_period(blow, *period), one.in_combat(rules)[0].hits_dealt
        dealt = mean_hits_dealt(blow, *period, usual, on_blows(one, rules), rules=rules)
        figures[f"{name} lands"] = percent(blow.chance)
        figures[f"{name}'s hits in the period"] = decimal(hits.mean())
        if dealt != usual * hits.mean():
            figures[f"{name}'s Hits dealt, with effects"] = decimal(dealt)
    return figures
