"""The log's line for whatever was chosen for one action alone."""

from collections.abc import Mapping

from aeious.core.working import Step, Working, number


def chosen(options: Mapping[str, int]) -> Working:
    """By title. A switch that is on is named, and a number is given unless it is 0 or blank."""
    told = [
        title if value is True else f"{title} {number(value)}"
        for title, value in options.items()
        if value
    ]
    return (Step(f"For this action: {', '.join(told)}."),) if told else ()
