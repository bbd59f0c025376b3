"""What a change of rules does, in words and tables."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from aeious.core.working import count, number
from aeious.tuning.balance import Effect, Shift
from aeious_widgets.kit.html_pieces import headline, table
from aeious_widgets.live.markup import Content, join, tag


def points(change: int) -> str:
    return f"+{change}" if change > 0 else number(change)


def shift_text(shift: Shift | None, scale: str) -> str:
    if shift is None:
        return "nobody"
    span = "and up" if shift.last is None else f"to {number(shift.last)}"
    span = "" if shift.last == shift.first else f" {span}"
    return f"{scale} {number(shift.first)}{span}, by up to {abs(shift.most)}"


def swing(shifts: Sequence[Shift | None]) -> str | None:
    """The largest gain and loss among these, or None if nothing moves."""
    sizes = [shift.most for shift in shifts if shift]
    if not sizes:
        return None
    if min(sizes) < 0 < max(sizes):
        return f"{points(min(sizes))} to {points(max(sizes))} points"
    most = max(sizes, key=abs)
    return f"Up to {points(most)} point{'s' * (abs(most) != 1)}"


def before_and_after(before: int, after: int) -> Markup:
    change = join(" ", tag("strong", f"({points(after - before)})")) if after != before else None
    return join(number(after), change)


def effect_text(effect: Effect) -> str:
    return f"{effect.measure.at(effect.case)}: {' → '.join(_figures(effect))}."


def topics(found: Iterable[Effect]) -> list[str]:
    return list(dict.fromkeys(effect.measure.topic for effect in found))


def effects_headline(found: Sequence[Effect], changes: int, game: str, aside: str) -> Markup:
    """The first effect in figures, and the others by name. `changes` counts this game's."""
    if not found:
        if changes:
            return headline(
                count(changes, "change"), "This changes none of the figures shown here."
            )
        return headline("As written", f"Nothing in {game} is changed. Move a slider.")
    first = found[0]
    chances = [effect for effect in found if effect.measure.is_chance_on_a_scale]
    large = swing([shift for effect in chances for shift in (effect.gain, effect.loss)])
    others = topics(found)[1:]
    also = ", ".join(others[:2]) + (f" and {len(others) - 2} more" if others[2:] else "")
    return headline(
        large or f"{first.measure.topic}: {' → '.join(_figures(first))}",
        effect_text(first) if large else f"{first.measure.at(first.case)}.",
        aside,
        also and f"Also changed: {also}.",
    )


def effects_tables(found: Sequence[Effect]) -> Markup:
    scaled: list[list[Content]] = [
        [it.measure.topic, *(shift_text(shift, it.measure.scale) for shift in (it.gain, it.loss))]
        for it in found
        if it.measure.scale
    ]
    sampled = [[it.measure.at(it.case), *_figures(it)] for it in found if not it.measure.scale]
    return join(
        table_if_any("Who gains and who loses", ["In", "Gains", "Loses"], scaled, cls="wordy"),
        table_if_any("Examples of what changes", ["Figure", "Was", "Now"], sampled),
    )


def table_if_any(
    caption: Content, head: Sequence[Content], rows: Sequence[Sequence[Content]], cls: str = ""
) -> Markup:
    return table(caption, head, rows, cls=cls) if rows else join()


def _figures(effect: Effect) -> list[str]:
    return [number(figure) + effect.measure.unit for figure in (effect.before, effect.after)]
