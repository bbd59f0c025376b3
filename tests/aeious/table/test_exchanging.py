"""Two devices that edit one character and send it to each other, in any order."""

import json
from random import Random

from aeious.fights import combat
from aeious.table import moves
from aeious.table.characters import Shelf
from aeious.table.ledger.changes import Change
from aeious.table.shared_character import character_arriving, write_character
from aeious.table.table import Table

GAME = combat.GAME
FIELDS = ("sc", "now.ph", "skills/a")


class Side:
    """A table, and an account of its own of each field's edits, which uses no versions."""

    def __init__(self, clock):
        self.table = Table(clock=lambda: clock)
        self.standing = {field: {"at first"} for field in FIELDS}
        """The edits that gave each field its value. There are two if both made it alike."""
        self.known = {"at first"}
        """Every edit that was made or seen here."""

    @property
    def values(self):
        return {field: self.table.fields("ana").get(field) for field in FIELDS}

    def edit(self, field, number):
        value = {"name": "Climbing", "sc": number} if "/" in field else number
        if self.table.apply(Change("Edited.", {"ana": {field: value if number else None}})):
            self.standing[field] = {object()}
            self.known |= self.standing[field]

    def send(self):
        text = write_character(self.table, GAME, self.table.thing("ana"))
        return json.loads(text), self.values, dict(self.standing), set(self.known)

    def receive(self, sent, chance):
        document, theirs, their_standing, they_knew = sent
        arrival, before = character_arriving(self.table, document), self.values
        asked = {one.field for one in arrival.questions}
        taken = [one for one in arrival.questions if chance.random() < 0.5]
        self.table.apply(arrival.change(taken))
        for field, now in self.values.items():
            if field in asked:
                assert now == (theirs if field in [one.field for one in taken] else before)[field]
            elif now != before[field]:
                assert now == theirs[field]
                assert self.standing[field] & they_knew, "Our edit was lost unasked."
            elif now != theirs[field]:
                assert their_standing[field] & self.known, "Their edit was dropped unasked."
            if now != before[field]:
                self.standing[field] = their_standing[field]
            elif now == theirs[field]:
                self.standing[field] = self.standing[field] | their_standing[field]
        self.known |= they_knew
        again = character_arriving(self.table, document)
        assert not again.questions
        assert not self.table.apply(again.change())
        return asked


def joined_pair():
    """Their clocks are years apart."""
    one, other = Side(1e9), Side(2e9)
    ana = combat.Fighter(name="Ana")
    [fields] = moves.adding_character(one.table, GAME, Shelf.PARTY, ana).values()
    one.table.apply(Change("Added.", {"ana": fields}))
    other.table.apply(character_arriving(other.table, one.send()[0]).change())
    return one, other


def test_they_end_up_equal_and_lose_no_edit_unasked():
    questions = 0
    for seed in range(150):
        chance, sides, sent = Random(seed), joined_pair(), ([], [])
        for _ in range(30):
            who, step = chance.randrange(2), chance.random()
            if step < 0.4:
                sides[who].edit(chance.choice(FIELDS), chance.randrange(4))
            elif step < 0.7 or not sent[1 - who]:
                sent[who].append(sides[who].send())
            else:  # any link that the other ever sent, however old, and perhaps again
                questions += len(sides[who].receive(chance.choice(sent[1 - who]), chance))
        one, other = sides
        one.receive(other.send(), chance)
        assert not other.receive(one.send(), chance), seed
        assert one.values == other.values, seed
    assert questions > 50


def test_two_who_each_overrule_the_other_are_asked_again():
    sides = joined_pair()
    for number, side in enumerate(sides, start=1):
        side.edit("sc", number)
    for side, sent in zip(sides, [side.send() for side in reversed(sides)], strict=True):
        side.table.apply(character_arriving(side.table, sent[0]).change())
    assert sides[0].receive(sides[1].send(), Random(0)) == {"sc"}
