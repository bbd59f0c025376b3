"""Any result of the rules, as the book draws it."""

from collections.abc import Sequence

from markupsafe import Markup

from aeious.altreal import ChartRow
from aeious.checks import Check
from aeious.combat import Exchange
from aeious.core.working import Shown
from aeious.fights.forecasting.sweeps import Sweep
from aeious.odds import Distribution
from aeious.odds.blows import Shot
from aeious.powers import Activation
from aeious.skills import Share
from aeious_widgets.aeious.check import check_picture
from aeious_widgets.aeious.combat import exchange_picture
from aeious_widgets.altreal.chart import chart_picture
from aeious_widgets.kit.html_pieces import table, working
from aeious_widgets.kit.printed import Printed
from aeious_widgets.kit.sweep_plot import sweep_plot
from aeious_widgets.live.markup import join, tag
from aeious_widgets.tools.bench.odds_labs import distribution_table


def printed(result: Shown) -> Printed:
    answer, steps, rows = result.summary()
    figure = _picture(result) or (_table(rows) if rows else None)
    parts = [tag("p", tag("strong", answer)), figure, working(steps) if steps else None]
    return Printed(repr(result), parts)


def _table(rows: Sequence[Sequence[str]]) -> Markup:
    """A figure stays on one line with its margin."""
    body = [[cell.replace(" ± ", "\xa0±\xa0") for cell in row] for row in rows[1:]]
    return table(None, rows[0], body)


def _picture(result: Shown) -> Markup | None:
    match result:
        case Check():
            return check_picture(result, None)
        case Activation() | Share():
            return _picture(result.check)
        case Exchange():
            return exchange_picture(result)
        case ChartRow():
            return chart_picture(result, None)
        case Distribution() if result.is_numeric:
            return distribution_table(result, "Result")
        case Shot():
            return distribution_table(result.damage, "Damage")
        case Sweep() if result:
            return join(sweep_plot(result), _table(result.summary().table))
    return None
