"""Any result of the rules, as the book draws it."""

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
    figure = _picture(result) or (table(None, rows[0], rows[1:]) if rows else None)
    parts = [tag("p", tag("strong", answer)), figure, working(steps) if steps else None]
    return Printed(repr(result), parts)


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
            headings, *rows = result.summary().table
            return join(sweep_plot(result), table(None, headings, rows))
    return None
