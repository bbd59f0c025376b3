"""Labels that cannot drift: a table's answer is held against the one as written."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from aeious.core.working import Label, Step, Working
from aeious.settings.ruleset import AS_WRITTEN

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_WEAKEST_FIRST = (Label.RULE, Label.ERRATUM, Label.RULING, Label.MISSING, Label.HOUSE_RULE)


def strongest(steps: Iterable[Step]) -> Label:
    """The label of one line that sums up these steps."""
    return max((step.label for step in steps), key=_WEAKEST_FIRST.index, default=Label.RULE)


def held_to_the_source(
    game: str, tell: Callable[[Any], str]
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Make a rule's working carry a House rule step whenever its answer is not the one as written.

    The rule takes `rules=`, and `tell` words its answer to follow "As written, ". It is worked a
    second time only under house rules for its game, and only if no step owns up to them.
    """

    def decorate(rule: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(rule)
        def held(*args: Arguments.args, **options: Arguments.kwargs) -> Result:
            result: Any = rule(*args, **options)
            rules: Any = options.get("rules", AS_WRITTEN)
            if game in rules.tuned_games and strongest(result.working) is not Label.HOUSE_RULE:
                options["rules"] = AS_WRITTEN
                written: Any = rule(*args, **options)
                if _answer(result) != _answer(written):
                    working = _owning_up(result.working, written.working, tell(written))
                    result = replace(result, working=working)
            return result  # type: ignore[no-any-return]  # `replace` keeps the type

        return held

    return decorate


def _answer(result: Any) -> object:
    """A result without its working."""
    if isinstance(result, tuple):
        return [_answer(part) for part in result if not isinstance(part, Step)]
    if is_dataclass(result):
        return [_answer(getattr(result, field.name)) for field in fields(result)]
    return result


def _owning_up(working: Working, written: Working, answer: str) -> Working:
    """Label the step at which the two part ways. Where a step is merely gone, add one."""
    for place, step in enumerate(working):
        if step not in written:
            return (
                *working[:place],
                Step(step.text, Label.HOUSE_RULE, roll=step.roll),
                *working[place + 1 :],
            )
    return (*working, Step(f"This table's rules differ. As written, {answer}.", Label.HOUSE_RULE))
