"""How a result shows itself at a prompt and in a notebook. `accounts` has the words for each."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from aeious.core.working import Working

LONGEST_REPR = 199

# Whatever would start emphasis, a link, a tag, maths, a table's cell or a list.
_MARKUP = r"[\\`*_{}\[\]<>|#$&~!@^]|^[-+=:%]|:(?=\S)|\.(?=[^\W\d])"
_NUMBERING = r"^(\d+)([.)])(?= |$)"


class Account(NamedTuple):
    """What there is to say of a result. All of it is plain text."""

    answer: str
    working: "Working" = ()
    table: Sequence[Sequence[str]] = ()
    """Its first row is the headings."""


class Shown:
    """A result with a short repr, and its working as Markdown.

    A dataclass with one as a default needs a docstring, or Python takes that repr on import.
    """

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # @dataclass writes a repr of every field, unless the class has one of its own.
        cls.__repr__ = Shown.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        text = _one_line(f"<{type(self).__name__}: {self._account().answer}>")
        return text if len(text) <= LONGEST_REPR else f"{text[: LONGEST_REPR - 2]}…>"

    def _repr_markdown_(self) -> str:
        answer, working, table = self._account()
        rows = [f"| {' | '.join(map(_escaped, row))} |" for row in table]
        if rows:
            rows.insert(1, "|---" * len(table[0]) + "|")
        steps = [f"{n}. {_escaped(str(step))}" for n, step in enumerate(working, start=1)]
        blocks = f"**{_escaped(answer)}**", "\n".join(rows), "\n".join(steps)
        return "\n\n".join(filter(None, blocks))

    def _account(self) -> Account:
        from aeious.accounts import account  # it imports every result, and few programs need it

        return account(self)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _escaped(text: str) -> str:
    return re.sub(_NUMBERING, r"\1\\\2", re.sub(_MARKUP, r"\\\g<0>", _one_line(text)))
