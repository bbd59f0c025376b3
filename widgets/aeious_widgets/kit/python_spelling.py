"""Recorded lines as Python that runs anywhere. Text is only ever written by `repr`."""

import inspect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from aeious import AS_WRITTEN, RulesError, Ruleset
from aeious.core.working import Shown
from aeious.settings.effect_reading import read_effect
from aeious.settings.effects import Effect
from aeious.settings.ruleset import GAMES
from aeious_widgets.kit.python_lines import Line, follow
from aeious_widgets.live.tree import CalculatorError

_PACKAGES = ("aeious", "aeious.altreal", "aeious.odds", "aeious.fights")
_WIDTH, _INDENT = 72, "    "


class _Brackets(NamedTuple):
    opening: str
    items: Sequence["_Code"]
    closing: str


_Code = str | _Brackets


def python_of(lines: Iterable[Line]) -> str:
    """Imports, the rules where they are not as written, the lines, and what they found."""
    script = _Script()
    for line in lines:
        script.add(line)
    return script.text()


class _Script:
    def __init__(self) -> None:
        self._imports: defaultdict[str, set[str]] = defaultdict(set)
        self._rules: dict[Ruleset, str] = {}
        self._named: list[Line] = []
        self._names: dict[Line, str] = {}
        self._used: set[Line] = set()
        self._built_on: set[Line] = set()
        self._statements: list[str] = []
        self._closing: list[_Code] = []

    def add(self, line: Line) -> None:
        before = set(self._used)
        code = self._call(line)
        if line.name:
            if line.function is not follow:
                self._built_on |= self._used - before
            self._names[line] = self._assign(line.name, code)
            self._named.append(line)
        else:
            self._closing.append(code)

    def text(self) -> str:
        found = [self._names[line] for line in self._named if self._is_found(line)] + self._closing
        closing = _laid_out(found[0] if len(found) == 1 else _Brackets("(", found, ")"))
        imports = [
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(self._imports.items())
        ]
        return "\n".join([*imports, "", *self._statements, closing])

    def _is_found(self, line: Line) -> bool:
        """A result with words of its own is worth showing, unless it only leads to another."""
        has_words = isinstance(line.result, Shown) and line not in self._built_on
        return has_words or line not in self._used

    def _assign(self, wanted: str, code: _Code) -> str:
        # A line must not take the name of something that another imports.
        public = (name for package in _PACKAGES for name in import_module(package).__all__)
        taken = {*self._names.values(), *self._rules.values(), *public}
        choices = (wanted, *(f"{wanted}_{n}" for n in range(2, len(taken) + 2)))
        name = next(choice for choice in choices if choice not in taken)
        self._statements.append(_laid_out(_after(f"{name} = ", code)))
        return name

    def _call(self, line: Line) -> _Code:
        if line.function in (follow, getattr):
            start, path = self._value(line.args[0]), line.args[1:]
            steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
            return _flat(start) + "".join(steps) if path else start
        if line.function in (len, list):
            return f"{line.function.__name__}({_flat(self._value(line.args[0]))})"
        if inspect.ismethod(line.function):
            name = f"{_flat(self._value(line.function.__self__))}.{line.function.__name__}"
        else:
            name = self._public(line.function)
        return _Brackets(f"{name}(", list(self._arguments(line)), ")")

    def _arguments(self, line: Line) -> Iterator[_Code]:
        """One that has a default is named, or left out if it is at that default."""
        signature = inspect.signature(line.function)
        for name, value in signature.bind(*line.args, **line.kwargs).arguments.items():
            parameter = signature.parameters[name]
            if parameter.kind is parameter.VAR_POSITIONAL:
                yield from map(self._value, value)
            elif parameter.kind is parameter.VAR_KEYWORD:
                yield from (_after(f"{key}=", self._value(one)) for key, one in value.items())
            elif parameter.default is parameter.empty and parameter.kind != parameter.KEYWORD_ONLY:
                yield self._value(value, name)
            elif isinstance(value, Enum) or value != parameter.default:
                yield _after(f"{name}=", self._value(value, name))

    def _value(self, value: Any, parameter: str = "") -> _Code:
        is_plain = value is None or isinstance(value, int | float | str) or value == ()
        for line in reversed(self._named):
            # Equal numbers may be one object by chance, so there the names must agree too.
            if value is line or (value is line.result and (not is_plain or line.name == parameter)):
                self._used.add(line)
                return self._names[line]
        if isinstance(value, Enum):
            kind = self._import(type(value))
            return f"{kind}.{value.name}" if kind else self._value(value.value)
        if isinstance(value, str):
            return _quoted(str(value))
        if is_plain or isinstance(value, range):
            return repr(value)
        if isinstance(value, Fraction):
            self._imports["fractions"].add("Fraction")
            return repr(value)
        if isinstance(value, Ruleset):
            return self._ruleset(value)
        if isinstance(value, Effect):
            return self._call(_reading(value))
        return self._compound(value)

    def _compound(self, value: Any) -> _Code:
        if is_dataclass(value):
            given = {it.name: getattr(value, it.name) for it in fields(value) if _given(it, value)}
        elif isinstance(value, tuple) and hasattr(value, "_asdict"):
            given = value._asdict()
        elif isinstance(value, Mapping):
            pairs = [_after(f"{_flat(self._value(k))}: ", self._value(v)) for k, v in value.items()]
            return _Brackets("{", pairs, "}")
        elif isinstance(value, list):
            return _Brackets("[", [*map(self._value, value)], "]")
        elif isinstance(value, tuple):
            return _Brackets("(", [*map(self._value, value)], ")")
        else:
            return self._public(value)
        named = [_after(f"{name}=", self._value(one)) for name, one in given.items()]
        return _Brackets(f"{self._public(type(value))}(", named, ")")

    def _ruleset(self, rules: Ruleset) -> str:
        written = self._public(AS_WRITTEN)
        if rules == AS_WRITTEN:
            return written
        if rules not in self._rules:
            changes = _after(f"{written}.changed(", self._compound(rules.differences()))
            assert isinstance(changes, _Brackets)
            self._rules[rules] = self._assign("rules", changes._replace(closing="})"))
        return self._rules[rules]

    def _public(self, thing: object) -> str:
        if name := self._import(thing):
            return name
        raise CalculatorError(f"{thing!r} has no public name, so it cannot be shown as Python.")

    def _import(self, thing: object) -> str | None:
        for package, name, public in _public_names():
            if public is thing:
                self._imports[package].add(name)
                return name
            if isinstance(public, ModuleType):
                for inner in getattr(public, "__all__", ()):
                    if getattr(public, inner) is thing:
                        self._imports[package].add(name)
                        return f"{name}.{inner}"
        return None


def _public_names() -> Iterator[tuple[str, str, object]]:
    for package in map(import_module, _PACKAGES):
        yield from ((package.__name__, name, getattr(package, name)) for name in package.__all__)


def _reading(effect: Effect) -> Line:
    """An effect does not know its game, and either will do if it has that stat."""
    words = str(effect)[1:-1]
    for game in reversed(GAMES):
        with suppress(RulesError):
            if read_effect(words, game) == effect:
                return Line("", read_effect, (words, game))
    raise CalculatorError(f"The effect {effect} does not read back.")


def _given(entry: Field[Any], record: object) -> bool:
    default = entry.default if entry.default_factory is MISSING else entry.default_factory()
    return entry.init and getattr(record, entry.name) != default


def _quoted(text: str) -> str:
    """In double quotes, as the book's own cells are, where that needs no new escape."""
    return repr(text) if '"' in text or "'" in text else f'"{repr(text)[1:-1]}"'


def _after(prefix: str, code: _Code) -> _Code:
    return prefix + code if isinstance(code, str) else code._replace(opening=prefix + code.opening)


def _flat(code: _Code) -> str:
    if isinstance(code, str):
        return code
    # A call's bracket follows a name, and a tuple's does not.
    before = code.opening[-2:-1]
    is_lone = len(code.items) == 1 and code.opening.endswith("(") and before in ("", " ", "=")
    return (
        f"{code.opening}{', '.join(map(_flat, code.items))}{',' if is_lone else ''}{code.closing}"
    )


def _laid_out(code: _Code, indent: str = "") -> str:
    flat = indent + _flat(code)
    if isinstance(code, str) or len(flat) <= _WIDTH:
        return flat
    items = [f"{_laid_out(item, indent + _INDENT)}," for item in code.items]
    return "\n".join([indent + code.opening, *items, indent + code.closing])
