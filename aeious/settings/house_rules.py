"""house-rules.toml: what a table's rules change, as a file."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import MISSING, fields
from io import BytesIO, TextIOWrapper
from itertools import groupby
from os import PathLike, fspath
from pathlib import Path
from zlib import crc32

from aeious.core.errors import RulesError, quoted, whole
from aeious.settings.content import LISTS, notes_of
from aeious.settings.formats import WITH_EFFECTS, as_meant, as_written_down
from aeious.settings.ruleset import AS_WRITTEN, GAMES, SETTINGS, Ruleset

FORMAT = WITH_EFFECTS
MOST_BYTES = 1_000_000

_TABLES = {key.rpartition(".")[0] for key in SETTINGS}
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{32}}")
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, document or archive",
    b"\xd0\xcf\x11\xe0": "a workbook or document",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def load_rules(path: str | PathLike[str]) -> Ruleset:
    """The Ruleset that a house-rules file describes."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RulesError(f"{fspath(path)} cannot be read: {error.strerror}.") from error
    return read_rules(content, fspath(path))


def read_rules(content: bytes, file_name: str) -> Ruleset:
    try:
        if len(content) > MOST_BYTES:
            raise RulesError("The file is over 1 MB, which is too large for house rules.")
        changes: dict[str, object] = {}
        for key, value in _entries(_parsed(text_of(content))):
            if key in changes:
                raise RulesError(f"{key} is set twice, in different letter cases.")
            changes[key] = _tidied(key, value)
        stated = whole(changes.pop("format"), "format", 1) if "format" in changes else None
        if stated and stated > FORMAT:
            raise RulesError(f"format is newer than this version reads ({FORMAT}). Upgrade aeious.")
        return AS_WRITTEN.changed(as_meant(changes, stated))
    except RulesError as error:
        raise RulesError(f"{file_name}: {error}") from None


def text_of(content: bytes, fix: str = "Save it as plain text.") -> str:
    """A user's file as text, with or without a BOM and whatever its line ends."""
    for opening, kind in _NOT_TEXT.items():
        if content.startswith(opening):
            raise RulesError(f"The file is {kind}, not plain text. {fix}")
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return TextIOWrapper(BytesIO(content), encoding="utf-8-sig").read()
    raise RulesError("The file is not UTF-8 text. Save it again as UTF-8.")


def write_rules(rules: Ruleset) -> str:
    """The file that holds only what differs from the rules as written."""
    oldest, changes = as_written_down(rules)
    lists = {key: changes.pop(key) for key in LISTS if key in changes}
    lines = [f"format = {oldest}"]
    for table, keys in _by_table(changes):
        lines += ["", f"[{table}]"] if table else []
        lines += [_assignment(key, changes[key]) for key in keys]
    for key, entries in lists.items():
        for entry in entries:
            lines += ["", f"[[{key}]]", *(_assignment(*pair) for pair in entry.items())]
    return "\n".join(lines) + "\n"


def rules_id(rules: Ruleset) -> str:
    """Lets a page tell whether two Rulesets are the same before Python is up."""
    return f"{crc32(write_rules(rules).encode()):08x}"


def template() -> str:
    """A file that changes nothing, with every setting, kind of entry and note in a comment."""
    lines = [
        "# Your table's rules. To change a setting, remove the # before it and edit the value.",
        f"format = {FORMAT}",
        '# title = "Thursday table"',
        '# games = ["aeious"]  # to publish one game alone',
    ]
    for table, keys in _by_table(SETTINGS):
        lines += ["", f"[{table}]"]
        for setting in map(SETTINGS.__getitem__, keys):
            allowed = " or ".join(setting.choices) or f"{setting.low} to {setting.high}"
            about = setting.title + ("" if isinstance(setting.default, bool) else f" ({allowed})")
            lines.append(f"# {_assignment(setting.key, setting.default):<32}  # {about}")
    return "\n".join([*lines, *_content_template()]) + "\n"


def _content_template() -> Iterator[str]:
    for key, kind in LISTS.items():
        yield from ("", f"# {kind.about} Copy this for each one.", f"# [[{key}]]")
        for each in fields(kind):
            optional = "" if each.default is MISSING else "  # optional"
            yield f"# {_assignment(each.name, each.metadata['example'])}{optional}"
    for game, name in GAMES.items():
        yield from ("", f"# The notes of {name}. Fill a Missing one, or reword any other.")
        for note in notes_of(game).values():
            yield f"#   {note.id:<23}{note.label}: {note.title}"


def _parsed(text: str) -> dict[str, object]:
    # tomllib needs gigabytes for a key of very many parts.
    if deep := _DEEP_KEY.search(text):
        raise RulesError(f"There is no setting {quoted(deep[0])}: it has too many parts.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        culprit = text.rstrip().split("\n")[int(line[1]) - 1 if line else -1 :][:1]
        raise RulesError(
            f"This is not valid TOML: {error}, in “{''.join(culprit).strip()[:60]}”. Write "
            'name = value, with text in straight "quotes", true and false in lower case, and '
            "numbers as plain digits."
        ) from None


def _entries(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        key = prefix + name.strip().casefold()
        if key in _TABLES and not isinstance(value, dict):
            raise RulesError(f"{key} must be a heading, written [{key}], not {quoted(value)}.")
        # A misspelt heading is better named by a whole key under it, if it has one.
        is_heading = key in _TABLES or (value and key not in LISTS and key.count(".") < 2)
        if isinstance(value, dict) and is_heading:
            yield from _entries(value, f"{key}.")
        else:
            yield key, value


def _tidied(key: str, value: object) -> object:
    """A choice or a list of games, in the letter case and order that a Ruleset wants."""
    if key == "games" and isinstance(value, str | list):
        names = [value] if isinstance(value, str) else value
        if all(isinstance(name, str) for name in names):
            return sorted({name.strip().casefold() for name in names})
    if key in SETTINGS and isinstance(value, str):
        spelt = value.strip().casefold()
        return next((one for one in SETTINGS[key].choices if one.casefold() == spelt), value)
    return value


def _by_table(keys: Mapping[str, object]) -> Iterator[tuple[str, Iterator[str]]]:
    def table(key: str) -> str:
        return key.rpartition(".")[0]

    return groupby(sorted(keys, key=table), table)


def _assignment(key: str, value: object) -> str:
    # JSON spells these values as TOML does, but for the one character that TOML must escape.
    spelt = json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return f"{key.rpartition('.')[2]} = {spelt}"
