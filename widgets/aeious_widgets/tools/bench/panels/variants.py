"""Up to four rule sets against the same encounters, on the same dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from aeious import RulesError
from aeious.core.working import with_and
from aeious.fights import Trial, compare
from aeious.fights.forecasting.comparing import Comparing, Comparison, Comparisons
from aeious.fights.forecasting.estimates import change_in_words, share_in_words
from aeious.fights.forecasting.jobs import Job
from aeious.settings.changes_in_words import changes_between
from aeious.settings.ruleset import GAMES
from aeious.table.ledger.changes import Change, together
from aeious.table.rule_moves import adding_rules, choosing, name_in, playing, set_in_force
from aeious.table.samples import FOES, PARTY
from aeious_widgets.kit import python_lines
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.kit.inputs import fold
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.bench.change_list import Line, Lines
from aeious_widgets.tools.bench.panels.contenders import DRAFT, Variant, foes_in_words
from aeious_widgets.tools.bench.panels.fight_study import (
    FightStudy,
    does,
    footnote,
    percent,
)
from aeious_widgets.tools.bench.panels.pictures import chance_bar
from aeious_widgets.tools.bench.panels.variant_choices import VariantChoices
from aeious_widgets.tools.bench.study import Frame, Setup
from aeious_widgets.tools.game import Game

FIGHTS = 2000
_MOST_CHANGES_TOLD = 3


class SideBySide(Job[list[Comparisons]]):
    """A comparison for each encounter. They take turns, so that all refine together."""

    def __init__(self, jobs: Sequence[Comparing]) -> None:
        self._jobs = jobs

    @property
    def progress(self) -> float:
        return sum(job.progress for job in self._jobs) / len(self._jobs)

    def go_on(self) -> None:
        min(self._jobs, key=attrgetter("progress")).go_on()

    def result(self) -> list[Comparisons] | None:
        found = [one for job in self._jobs if (one := job.result())]
        return found if len(found) == len(self._jobs) else None


class Variants(FightStudy[list[Comparisons]]):
    key, title = "variants", "Compare rules"

    def __init__(self, bench: Frame, game: Game[Any, Any]) -> None:
        super().__init__(bench, game)
        self._choices, self._plays = VariantChoices(game, bench.refresh), Lines("play", "Play")
        self._encounters: list[str] = []
        self._line_ups: list[list[Any]] = []
        chooser = fold("Choose the rule sets and encounters", self._choices)
        self.children = (self.finding, self.picture, self._plays, chooser)

    def job_for(self, setup: Setup) -> Job[list[Comparisons]]:
        self.take_setup(setup)
        self._choices.draw(self.bench.table)
        sets, against = self._choices.sets, self._choices.against
        if not sets:
            raise RulesError("Choose a rule set or two to compare.")
        everyone, heroes = setup.everyone, len(setup.cast.party)
        self._encounters = [foes_in_words(everyone[heroes:]), *(one.name for one in against)]
        self._line_ups = [everyone] + [
            everyone[:heroes] + [replace(foe, side=FOES) for foe in one.foes] for one in against
        ]
        self._plays.show(self._play_lines())
        question = self._line_ups, [one.rules for one in sets], setup.targeting
        return self.ask(question, self._start)

    def _start(self) -> SideBySide:
        comparing = partial(Comparing, side=PARTY, fights=FIGHTS, arena=self.arena)
        return SideBySide([comparing(self._trials(everyone)) for everyone in self._line_ups])

    def _trials(self, everyone: list[Any]) -> list[Trial]:
        return [Trial(everyone, one.rules, self.setup.targeting) for one in self._choices.sets]

    def withdraw(self) -> None:
        super().withdraw()
        self._plays.show([])

    def draw(self, result: list[Comparisons]) -> None:
        names = [_name(one) for one in self._choices.sets]
        quoted = [f"“{one.name}”" for one in self._choices.sets]
        if len(result) == 1:
            self.say(*_verdict(quoted, result[0]))
        else:
            self.say(*_overall_verdict(quoted, result))
        fights = min(found[0].fights for found in result)
        tables = zip(self._encounters, result, strict=True)
        self.picture.value = join(
            [_table(against, names, found) for against, found in tables],
            footnote(
                f"From {fights:,} fights under each set, on the same dice.",
                f"The upright line is the chance under {quoted[0]}.",
                "Each bar's bracket is its margin of error.",
            ),
        )

    def lines(self) -> list[python_lines.Line]:
        options = {"side": PARTY, "fights": FIGHTS, "seed": self.setup.seed}
        lines = []
        for place, everyone in enumerate(self._line_ups, 1):
            trials = [
                python_lines.Line(
                    f"fight_{place}_set_{number}",
                    Trial,
                    (everyone, one.rules),
                    {"targeting": self.setup.targeting},
                )
                for number, one in enumerate(self._choices.sets, 1)
            ]
            lines += [*trials, python_lines.Line("", compare, (trials,), options)]
        return lines

    def _play_lines(self) -> Iterator[Line]:
        first, in_force = self._choices.sets[0], set_in_force(self.bench.table).record
        prefix = f"{GAMES[self.game.name]}, "
        for one in self._choices.sets:
            differences = changes_between(first.rules, one.rules)
            own = [line.removeprefix(prefix) for line in differences if line.startswith(prefix)]
            told = own[:_MOST_CHANGES_TOLD]
            if more := len(own) - len(told):
                told.append(f"and {more} more")
            usual = "The others are measured against it" if one is first else "It is no different"
            standing = " (in force)" if one.record == in_force else ""
            text = join(tag("strong", _name(one)), standing, tag("small", "; ".join(told) or usual))
            yield one.key, one.name, text, partial(self.bench.attempt, partial(self._play, one))

    def _play(self, one: Variant) -> Change:
        table = self.bench.table
        if one.record is not None:
            record, change = one.record, choosing(table, one.record)
        else:
            added = adding_rules(table, one.rules, one.name)
            [record] = added
            text = f"Every page now follows “{name_in(table, added)}”."
            change = together(text, added, playing(table, record))
        self._choices.pin(one.key, record)
        return change


def _name(one: Variant) -> str:
    return f"{one.name} (the draft)" if one.key == DRAFT else one.name


def _verdict(names: Sequence[str], found: Comparisons) -> list[str]:
    """Each set is paired with the first, so that is what each is said to differ from."""
    base = f"The party wins {percent(found[0].wins.value)} under {names[0]}"
    if len(names) == 1:
        return [base, "Choose another rule set to compare with it."]
    others = list(zip(names, (one.wins for one in found), strict=True))[1:]
    clear = sorted((it for it in others if it[1].is_clear), key=lambda it: -abs(it[1].change))
    if not clear:
        return ["No clear difference between these rules", f"{base}."]
    (name, wins), alike = clear[0], [name for name, wins in others if not wins.is_clear]
    return [
        f"{name} {does(wins.change)}",
        f"{base}, and {percent(wins.value)} under {name}.",
        f"There is no clear difference with {with_and(alike)}." if alike else "",
    ]


def _overall_verdict(names: Sequence[str], result: Sequence[Comparisons]) -> list[str]:
    if len(names) == 1:
        low, *_, high = sorted(found[0].wins.value for found in result)
        return [f"The party wins from {percent(low)} to {percent(high)} under {names[0]}"]
    told = []
    for place, name in list(enumerate(names))[1:]:
        clear = [found[place].wins.change for found in result if found[place].wins.is_clear]
        gains, losses = sum(it > 0 for it in clear), sum(it < 0 for it in clear)
        ways = [
            f"{verb} the party in {number}"
            for verb, number in (("helps", gains), ("hurts", losses))
            if number
        ]
        effect = (
            f"{with_and(ways)} of the {len(result)} fights" if ways else "makes no clear difference"
        )
        told.append((max(map(abs, clear), default=0), f"{name} {effect}"))
    (most, lead), *rest = sorted(told, key=lambda pair: -pair[0])
    against = f"Each is measured against {names[0]}."
    if not most:
        return ["No clear difference between these rules, in any of these fights", against]
    return [lead, *(f"{sentence}." for _, sentence in rest), against]


def _table(against: str, names: Sequence[str], found: Comparisons) -> Content:
    def row(name: str, one: Comparison) -> list[Content]:
        wins = one.wins
        change = "" if one is found[0] else change_in_words(wins)
        return [
            join(name, tag("small", f"{one.length.value:.1f} {one.unit}")),
            chance_bar(wins.value, wins.value_margin, wins.before),
            join(tag("b", share_in_words(wins)), tag("small", change)),
        ]

    rows = [row(name, one) for name, one in zip(names, found, strict=True)]
    head = ["Rules", "Picture", "The party wins"]
    return table(f"Against {against}", head, rows, cls="bars named gauges")
