"""The calls that gave an answer, recorded as they are made, and spelt as Python when asked for."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Line:
    """`name = function(*args, **kwargs)`. Those with no name join the closing expression.

    The function is a public one, a method of an earlier result, `follow`, `len` or `list`. An
    argument that is an earlier line, or its result, is spelt by that line's name.
    """

    name: str
    function: Callable[..., Any]
    args: tuple[Any, ...] = ()
    kwargs: Mapping[str, Any] = field(default_factory=dict)
    result: Any = None


_recording: ContextVar[list[Line] | None] = ContextVar("recording", default=None)


@contextmanager
def recording() -> Iterator[list[Line]]:
    lines: list[Line] = []
    token = _recording.set(lines)
    try:
        yield lines
    finally:
        _recording.reset(token)


def recorded(
    function: Callable[Arguments, Result], name: str = "", *, only_last: bool = False
) -> Callable[Arguments, Result]:
    """The same function, whose call becomes a line of "Show as Python".

    With `only_last`, each call takes the place of the one before it of that name.
    """

    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        result = function(*args, **kwargs)
        if (lines := _recording.get()) is not None:
            if only_last:
                lines[:] = [line for line in lines if line.name != name]
            lines.append(Line(name, function, args, kwargs, result))
        return result

    return call


def follow(value: Any, *path: str | int) -> Any:
    """Along these attributes and indexes. With none, a line of it only gives the value a name."""
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def part(value: object, *path: str | int, name: str) -> Any:
    """A part of a recorded result, as a line of its own."""
    return recorded(follow, name)(value, *path)
