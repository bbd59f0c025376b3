"""Reads effects as a GM spells them, and refuses what the game could not obey."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from aeious.core.dice import Amount, read_amount, squeezed
from aeious.core.errors import RulesError, known, quoted, whole
from aeious.settings.effects import (
    LASTING,
    ON_THE_BLOW,
    POOLS,
    ROUND,
    STATS,
    Does,
    Duration,
    Effect,
    Unit,
)

MOST_EFFECTS = 12
"""In one row, condition, weapon or suit of armor."""
LONGEST_EFFECT = 300
LARGEST_AMOUNT = 100_000
LARGEST_FACTOR = 10
MOST_TURNS = 100
"""Lost or lasted. So too for slots, instants and periods."""

_NAMES = {"aeious": "AEIOUS", "altreal": "AltReal"}
_LOST = {"aeious": "slot", "altreal": "turn"}
_VERBS = ("damage", "bleed", "pain", "drain", "lose", "checks", "condition")
_ALSO = {"bleeding": "bleed", "bleeds": "bleed", "loses": "lose", "check": "checks"}
_ENDS = {"until the fight ends": Unit.FIGHT, "until removed": Unit.REMOVED}

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_ON_SELF = re.compile(r" ?on ?self\b", re.IGNORECASE)
_TIME = re.compile(r" ?(for ?(?:\d|d\d).*|until.*|(?<= )for .*)$", re.IGNORECASE)
_NAMED_TIME = re.compile(r" ?(for ?\d.*|until ?(?:the|rem).*)$", re.IGNORECASE)
_AMOUNT = r"[+-]?(?:\d*d(?:\d+|%)(?:[+-]\d+)?|\d[\d.,]*)"
_HEAD = re.compile(
    r"(?P<word>(?:bleed|pain|drain|damage)(?=d[\d%])|[a-z#_]+?(?=x?[^a-z#_]|$))(?P<rest>.*)"
)


def read_effects(text: str, game: str) -> tuple[Effect, ...]:
    """Effects and nothing else: "{bleed 2} {sc -10}", or "bleed 2, sc -10" with no braces."""
    if "{" not in text and "}" not in text:
        parts = re.split(r"[;\n]|,(?!\d)", text)
        return _few([read_effect(one, game) for one in parts if one.strip()])
    words, effects = words_and_effects(text, game)
    if words.strip(" ,;."):
        raise RulesError(f"{quoted(words)} is outside the braces. Write each as in {{bleed 2}}.")
    return effects


def words_and_effects(text: str, game: str) -> tuple[str, tuple[Effect, ...]]:
    """A row's words, and the effects in braces among them. A doubled brace is a plain one."""
    effects = []

    def taken(found: re.Match[str]) -> str:
        if found[1] is not None:
            effects.append(read_effect(found[1], game))
            return " "
        if len(found[0]) == 1:
            raise RulesError(
                f"A {found[0]} has no partner in {quoted(text)}. For a plain brace, write it twice."
            )
        return found[0][0]

    words = " ".join(_BRACES.sub(taken, text).split())
    return re.sub(r" ([.,;])", r"\1", words) if effects else words, _few(effects)


def respelt(words: str, effects: Iterable[Effect]) -> str:
    """The row's text that has these words and effects."""
    return " ".join([doubled_braces(words), *map(str, effects)]).strip()


def doubled_braces(words: str) -> str:
    """Spelt so that none of it is read as an effect."""
    return words.replace("{", "{{").replace("}", "}}")


def single_braces(text: str) -> str:
    return text.replace("{{", "{").replace("}}", "}")


def read_effect(typed: str, game: str) -> Effect:
    """One effect, as it stands between its braces."""
    text = " ".join(typed.split())
    if len(text) > LONGEST_EFFECT:
        raise RulesError(f"The effect {quoted(text)} is over {LONGEST_EFFECT} characters long.")
    try:
        return _effect(text, game)
    except RulesError as error:
        raise RulesError(f"{{{text}}}: {error}") from None


def read_duration(typed: str, game: str) -> Duration:
    """Such as "for 2 turns", "2 turns", "until the fight ends" or "until removed"."""
    text = squeezed(typed)
    if text.startswith("until"):
        ends = {squeezed(words): words for words in _ENDS}
        return Duration(_ENDS[known(ends.get(text, typed.strip()), _ENDS, "duration")])
    found = re.fullmatch(r"(?:for)?(\d{1,9})([a-z]+?)s?", text)
    if not found:
        raise RulesError(
            f"{quoted(typed.strip())} is no duration. Write for 2 turns, for 1 {ROUND[game]}, "
            "until the fight ends or until removed."
        )
    if found[2] in ("round", *ROUND.values()) and found[2] != ROUND[game]:
        raise RulesError(f"{_NAMES[game]} has no {found[2]}s. It counts {ROUND[game]}s.")
    unit = known(found[2], ("turn", ROUND[game].value), "unit of time")
    return Duration(Unit(unit), whole(int(found[1]), f"The number of {unit}s", 1, MOST_TURNS))


def check_borne(effects: Iterable[Effect], bearer: str) -> None:
    """Refuse what makes no sense in a "condition" or in "armor", which somebody bears."""
    for effect in effects:
        if effect.duration:
            raise RulesError(f"{effect} lasts as long as the {bearer} does. Take its time off.")
        if effect.on_self:
            raise RulesError(f"{effect} falls on whoever has the {bearer}. Take off “on self”.")


def _few(effects: list[Effect]) -> tuple[Effect, ...]:
    if len(effects) > MOST_EFFECTS:
        raise RulesError(f"There are {len(effects):,} effects, and the most is {MOST_EFFECTS}.")
    return tuple(effects)


def _effect(text: str, game: str) -> Effect:
    text, on_self = _ON_SELF.subn("", text)
    # A condition's name may have a "for" or an "until" of its own.
    is_named = text.casefold().startswith("condition")
    time = (_NAMED_TIME if is_named else _TIME).search(text)
    body = text[: time.start()] if time else text
    effect = _condition(body) if is_named else _change(body, game)
    if time and effect.does not in LASTING:
        raise RulesError("It happens at once. To make it last, put it in a condition.")
    if on_self and effect.does in ON_THE_BLOW:
        raise RulesError("Damage is the blow's, so it cannot be on self. Use drain.")
    duration = read_duration(time[1], game) if time else None
    return replace(effect, duration=duration, on_self=bool(on_self))


def _condition(body: str) -> Effect:
    if name := body[len("condition") :].strip(" :"):
        return Effect(Does.CONDITION, name=name)
    raise RulesError("It needs the condition's name, as in {condition Stunned}.")


def _change(body: str, game: str) -> Effect:
    if re.search(r"\d \d", body):
        raise RulesError("It has two numbers in a row.")
    found = _HEAD.fullmatch(squeezed(body).replace(":", ""))
    if not found:
        raise RulesError("An effect starts with what it changes, as in {damage +3}.")
    word, rest = _ALSO.get(found["word"], found["word"]), found["rest"]
    if word == "damage":
        if rest.startswith(("x", "×", "*")):
            return Effect(Does.MULTIPLY, factor=_factor(rest[1:]))
        return Effect(Does.DAMAGE, _signed(rest, "damage"))
    if word == "pain" and game == "aeious":
        raise RulesError("AEIOUS has no pain. Use checks, drain or a condition.")
    if word in ("bleed", "pain"):
        return Effect(Does(word), _taken(rest))
    if word in ("drain", "lose"):
        return _loss(word, rest, game)
    if word == "checks":
        return Effect(Does.CHECKS, _fixed(_signed(rest, word)))
    if _field(word, POOLS[game]):
        raise RulesError(f"That is a pool. Take from it as in {{drain 2 {word}}}.")
    # With no number, the squeezed word is the whole effect, and its first word is the slip.
    stat = _of_game(word if rest else body.split()[0].casefold(), STATS, game, "effect", _VERBS)
    if stat in _VERBS:
        raise RulesError("It needs a number or dice, as in {damage +3} or {bleed 1d4}.")
    return Effect(Does.STAT, _fixed(_signed(rest, word)), stat)


def _loss(verb: str, rest: str, game: str) -> Effect:
    found = re.fullmatch(rf"({_AMOUNT})([a-z]+)", rest)
    if not found:
        what = _LOST[game] if verb == "lose" else next(iter(POOLS[game]))
        raise RulesError(f"It needs how many and of what, as in {{{verb} 1 {what}}}.")
    amount, what = _taken(found[1]), found[2]
    if verb == "drain" or _field(what, POOLS[game]):
        return Effect(Does.DRAIN, amount, _of_game(what, POOLS, game, "pool"))
    what = what.removesuffix("s")
    if what in _LOST.values() and what != _LOST[game]:
        raise RulesError(f"In {_NAMES[game]} one loses {_LOST[game]}s, not {what}s.")
    known(what, [_LOST[game]], "thing to lose called")
    whole(_fixed(amount).plus, f"The number of {what}s", 1, MOST_TURNS)
    return Effect(Does.LOSE, amount, what)


def _field(word: str, titled: Mapping[str, tuple[str, ...]]) -> str | None:
    spellings = {squeezed(one): name for name in titled for one in (name, *titled[name])}
    return spellings.get(word)


def _of_game(
    word: str,
    by_game: Mapping[str, Mapping[str, tuple[str, ...]]],
    game: str,
    what: str,
    others: Iterable[str] = (),
) -> str:
    if name := _field(word, by_game[game]):
        return name
    words = [titles[0].lower() for titles in by_game[game].values()]
    for other, titled in by_game.items():
        if _field(word, titled):
            raise RulesError(
                f"{word} belongs to {_NAMES[other]}. {_NAMES[game]} has {', '.join(words)}."
            )
    return known(word, [*others, *words], what)


def _amount(typed: str) -> Amount:
    amount = read_amount(re.sub(r",(?=\d{3}\b)", "", typed), "Its amount")
    whole(amount.plus, "Its amount", -LARGEST_AMOUNT, LARGEST_AMOUNT)
    return amount


def _signed(typed: str, word: str) -> Amount:
    amount = _amount(typed)
    if not typed.startswith(("+", "-")):
        raise RulesError(f"It needs a sign: {word} +{amount} or {word} -{amount}.")
    return amount


def _taken(typed: str) -> Amount:
    amount = _amount(typed)
    if amount.lowest < 0 or not amount.highest:
        raise RulesError(f"Its amount must be above 0 and never below, not {amount}.")
    return amount


def _fixed(amount: Amount) -> Amount:
    if amount.dice:
        raise RulesError("It takes a whole number. Dice are for damage, bleed, pain and drain.")
    return amount


def _factor(typed: str) -> Fraction:
    if re.fullmatch(r"\d{1,2}(?:/[1245])?|\d{0,2}[.,]\d\d?", typed):
        factor = Fraction(typed.replace(",", "."))
        if factor <= LARGEST_FACTOR:
            return factor
    raise RulesError(f"Damage is multiplied by 0 to {LARGEST_FACTOR}, as in x2, x1.5 or x0.5.")
