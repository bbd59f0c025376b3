"""One table: its rule sets, characters, encounters and fights, with one history."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from time import time
from typing import Any

from aeious.core.errors import RulesError, quoted
from aeious.core.working import Shown, Summary, table_of
from aeious.fights.engine.scene import Game, When, Who
from aeious.settings.ruleset import AS_WRITTEN, Ruleset
from aeious.settings.ruleset import GAMES as TITLES
from aeious.table import samples
from aeious.table.catalogue import Catalogue, thing_in
from aeious.table.characters import CHARACTER, Shelf
from aeious.table.encounters import ENCOUNTER, Encounter
from aeious.table.fight_logs import Extent, FightLogs, is_log_key
from aeious.table.fight_records import FIGHT, LOGS, FightRecord, Version
from aeious.table.games import GAMES, game_called
from aeious.table.kinds import ABOUT, KINDS, tally
from aeious.table.ledger.changes import Change, PastChange
from aeious.table.ledger.history import reversal
from aeious.table.ledger.ledger import Ledger, Unreadable
from aeious.table.ledger.lines import Writes, record_line
from aeious.table.ledger.records import Cell, Record
from aeious.table.rule_sets import RULE_SET, RuleSet
from aeious.table.taken_up import unreadable_in
from aeious.table.unread import UNREAD, discard_field

IN_FORCE = "in force"


class Table(Shown):
    def __init__(self, published: Ruleset = AS_WRITTEN, clock: Callable[[], float] = time) -> None:
        self.published = published
        """The rules in force while no set is."""
        self.ledger = Ledger(clock)
        self.logs = FightLogs(self.ledger)
        # Every table has this record, so no change makes it, and no Undo deletes it.
        self.ledger.records[ABOUT] = Record({"kind": Cell(ABOUT, "0", {})})
        self._catalogue = Catalogue(self.ledger)
        self._versions: dict[str, tuple[object, list[Version[Any, Any]]]] = {}

    @property
    def rules(self) -> Ruleset:
        """The rules in force."""
        return self.in_force.rules if self.in_force else self.published

    def party(self, game: str) -> list[Any]:
        """The table's own heroes, as they are now. The samples are never among them."""
        heroes = self.characters(game_called(game), Shelf.PARTY)
        return [replace(one, side=samples.PARTY) for one in heroes]

    def encounter(self, game: str, name: str) -> list[Any]:
        """A copy of each foe in the encounter of that name."""
        played = game_called(game)
        known = self.encounters(played)
        for one in known:
            if one.name.strip().casefold() == str(name).strip().casefold():
                return self.foes_of(played, one)
        names = ", ".join(one.name for one in known[:20]) or "none"
        raise RulesError(f"There is no encounter called {quoted(name)}. This table has {names}.")

    def summary(self) -> Summary:
        kinds = (one.kind for one in self.held().values())
        rules = self.in_force.name if self.in_force else self.published.title
        rules = rules or ("The rules as written" if self.rules == AS_WRITTEN else "House rules")
        rows = [("Rules in force", rules)]
        for name, game in GAMES.items():
            shelves = {shelf.value: self.characters(game, shelf) for shelf in Shelf}
            held = {**shelves, "encounters": self.encounters(game)}
            rows += [(f"{TITLES[name]} {part}", _names(held[part])) for part in held if held[part]]
        if unread := self.unreadable(in_logs=False):
            rows.append(("Cannot be read", _names(unread)))
        return Summary(tally(kinds) or "An empty table", table=table_of(("Part", "Holds"), rows))

    @property
    def in_force(self) -> RuleSet | None:
        found = self.thing(str(self.ledger[ABOUT].values.get(IN_FORCE)))
        return found if isinstance(found, RuleSet) else None

    def rule_sets(self) -> list[RuleSet]:
        return self.things(RULE_SET)

    def characters(self, game: Game[Who, When], shelf: Shelf) -> list[Who]:
        return self.things(CHARACTER, game=game.name, shelf=shelf)

    def character(self, game: Game[Who, When], record: str) -> Who | None:
        """One of the table's own, or a sample."""
        if isinstance(found := self.thing(record), game.combatant):
            return found
        ours = (*samples.heroes(game), *samples.foes(game))
        return next((one for one in ours if one.record == record), None)

    def encounters(self, game: Game[Who, When]) -> list[Encounter]:
        return self.things(ENCOUNTER, game=game.name)

    def foes_of(self, game: Game[Who, When], encounter: Encounter) -> list[Who]:
        """A copy for each foe. One that was deleted is left out, until that is taken back."""
        foes = []
        for group in encounter.groups:
            if one := self.character(game, group.record):
                foes += [replace(group.staged(one), side=samples.FOES)] * group.number
        return foes

    def fights(self, game: str) -> list[FightRecord]:
        return self.things(FIGHT, game=game)

    def versions_of(self, fight: FightRecord) -> list[Version[Any, Any]]:
        """One, or more if two tabs played on from one point. None unless its shelf was heard."""
        game, log = game_called(fight.game), self.logs[fight.record]
        tips = fight.versions(log)
        if self._versions.get(fight.record, (None, []))[0] != (state := (tips, len(log.lines))):
            versions = [Version(game, fight.name).read_to(log, tip) for tip in tips]
            self._versions[fight.record] = state, versions
        return self._versions[fight.record][1]

    def thing(self, record: str) -> Any:
        """What a record holds, or None if it is missing or cannot be read."""
        found = self._catalogue.thing_or_refusal(record)
        return None if isinstance(found, RulesError) else found

    def things(self, kind: str, **filed: str) -> list[Any]:
        """All of one kind whose fields are as `filed`, oldest first."""
        return self._catalogue.things(kind, **filed)

    def held(self) -> dict[str, Record]:
        """Every record that a backup holds, readable or not, oldest first."""
        held = (
            (name, record)
            for name, record in self.ledger.records.items()
            if record.kind not in ("", ABOUT) and not self._is_discarded(name)
        )
        return dict(sorted(held, key=lambda pair: pair[1].place))

    def fields(self, record: str) -> Mapping[str, Any]:
        return self.ledger[record].values

    def unreadable(self, *, in_logs: bool = True) -> list[Unreadable]:
        """To look `in_logs` is to open every fight that has been heard, which is slow."""
        found = [*self.ledger.unreadable.values(), *unreadable_in(self.ledger)]
        by_kind = self._catalogue.by_kind().items()
        partly_read = (names for kind, names in by_kind if len(self.things(kind)) < len(names))
        for name in (name for names in partly_read for name in names):
            if isinstance(refusal := self._catalogue.thing_or_refusal(name), RulesError):
                title = str(self.fields(name).get("name", name))
                found.append(Unreadable(title, str(refusal), record_line(self.ledger[name])))
        found += self.things(UNREAD)
        for fight in self.things(FIGHT) if in_logs else ():
            found += [version.damage for version in self.versions_of(fight) if version.damage]
        return [one for one in found if not self.has_discarded(one.content)]

    def has_discarded(self, content: str) -> bool:
        return discard_field(content) in self.fields(ABOUT)

    def apply(self, change: Change, *, tool: str = "", undoes: str = "") -> bool:
        """Make a change, and say whether it altered anything. If it is refused, nothing changes."""
        change, logs = _without_logs(change)
        edited = self.ledger.edited(change.edits, is_backdated=change.is_backdated)
        read = {name: (record, self._checked(name, record)) for name, record in edited.items()}
        self._check_room(edited)
        for fight, line in logs:
            self.logs.write(edited[fight].values["game"], fight, Extent.WHOLE, line)
        if edited or undoes:
            self.ledger.commit(change, edited, tool=tool, undoes=undoes)
            self._catalogue.note(read)
            self.logs.drop_forgotten()
        return bool(edited)

    def last_change(self, tool: str) -> PastChange | None:
        """What that tool's Undo would take back."""
        return next((one for one in self.ledger.history.standing() if one.tool == tool), None)

    def take_back(self, change: str) -> str:
        """Reverse a change from the history, and say so. Later changes to its fields stay."""
        if (past := self.ledger.history.get(change)) is None:
            raise RulesError("That change is no longer in the history.")
        if change in self.ledger.history.taken_back():
            raise RulesError("That change has been taken back already.")
        edits, is_whole = reversal(past, self.ledger.records)
        if past.all_or_nothing and not is_whole:
            raise RulesError(
                "Some of that has changed again since. Take the later change back first."
            )
        original, is_undone = past, True
        while earlier := self.ledger.history.get(original.undoes):
            original, is_undone = earlier, not is_undone
        text = f"{'Undone' if is_undone else 'Done again'}: {original.text}"
        self.apply(
            Change(text, edits, all_or_nothing=past.all_or_nothing), tool=past.tool, undoes=change
        )
        return text if is_whole else f"{text} What has changed again since then stays as it is."

    def hear(self, lines: Mapping[str, str]) -> None:
        """Take in lines from the store, in any order and any number of times."""
        self.ledger.hear({key: line for key, line in lines.items() if not is_log_key(key)})
        self.logs.hear({key: line for key, line in lines.items() if is_log_key(key)})
        if lines:
            self.logs.drop_forgotten()

    def unsaved(self) -> Writes:
        """What the store lacks. It is given once."""
        return self.ledger.unsaved.take()

    @property
    def revision(self) -> int:
        """Rises whenever anything changes."""
        return self.ledger.revision + self.logs.revision

    def _is_discarded(self, name: str) -> bool:
        if (thing := self.thing(name)) is None:
            return self.has_discarded(record_line(self.ledger[name]))
        return isinstance(thing, Unreadable) and self.has_discarded(thing.content)

    def _checked(self, name: str, record: Record) -> Any:
        if isinstance(refusal := self._catalogue.thing_or_refusal(name), RulesError):
            raise RulesError(
                f"This version of the book cannot read it, so it is left as it is. {refusal}"
            )
        if record.values and not record.kind:
            raise RulesError("It has been deleted. The table's history can bring it back.")
        return thing_in(name, record) if record.kind else None

    def _check_room(self, edited: Mapping[str, Record]) -> None:
        added = Counter(record.kind for record in edited.values())
        added -= Counter(self.ledger[name].kind for name in edited)
        for kind in KINDS.keys() & added.keys():
            held = len(self._catalogue.by_kind().get(kind, ()))
            number, most = held + added[kind], KINDS[kind].most
            if number > most:
                raise RulesError(
                    f"A table holds {most:,} {KINDS[kind].plural} at most, and this would make "
                    f"{number:,}. Delete some first."
                )


def _without_logs(change: Change) -> tuple[Change, list[tuple[str, str]]]:
    """The change to the records alone, and the logs of the fights that it adds."""
    edits, logs = dict(change.edits), []
    for name, fields in change.edits.items():
        if fields and LOGS in fields:
            logs += [(name, line) for line in fields[LOGS]]
            edits[name] = {each: fields[each] for each in fields if each != LOGS}
    return replace(change, edits=edits), logs


def _names(things: list[Any]) -> str:
    names = ", ".join(one.name for one in things[:20])
    return names if len(things) <= 20 else f"{names} and {len(things) - 20:,} more"
