"""A sweep as a curve of the chance, inside the band of its margin."""

from markupsafe import Markup

from aeious.fights.forecasting.sweeps import Sweep
from aeious_widgets.kit.line_plots import Axis, Plot
from aeious_widgets.live.markup import join, tag


def sweep_plot(rows: Sweep) -> Markup:
    """Switches and words make no curve, and nor does one value, so for them it is empty."""
    found = sorted({row.value: row for row in rows if type(row.value) is int}.items())
    if len(found) < 2:
        return Markup()
    points = [(int(value), 100 * row.wins, 100 * row.wins_margin) for value, row in found]
    plot = Plot(Axis(rows.title, points[0][0], points[-1][0]), Axis(f"{rows.side} wins, %", 0, 100))
    upper = [(value, wins + margin) for value, wins, margin in points]
    lower = [(value, wins - margin) for value, wins, margin in points]
    now = [plot.marker(value, wins) for value, wins, _ in points if value == rows.now]
    drawing = plot.draw(
        rows.summary().answer,
        plot.band(upper, lower, "doubt"),
        plot.line([(value, wins) for value, wins, _ in points], 0),
        *now,
    )
    said = "The band is the 95% margin." + (" The dot is the present value." if now else "")
    return join(drawing, tag("p", said, cls="aside"))
