"""Undo, saves and a log's lines, for both games, under seeded random play."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from aeious import RulesError
from aeious.fights import Dice, Fight, combat, period
from aeious.fights.engine import fight as limits
from support.editions import SAMPLES
from support.fights import ENGINES, example_fight, random_move


def assert_only_unspent_slots_were_spent(before, after):
    """A smaller form may leave more spent than the new A#, so this holds of moves, not scenes."""
    spent = {one.id: one.spent for one in after.combatants}
    for one in before.combatants:
        assert spent.get(one.id, 0) <= max(one.spent, one.slots)


class Table(RuleBasedStateMachine):
    """The model is a plain list of every scene, and a place in it."""

    def __init__(self, engine):
        super().__init__()
        self.engine, self.fight = engine, example_fight(engine)
        self.scenes, self.place = [Fight(engine.GAME).scene, self.fight.scene], 1
        self.journal = []

    def happened(self):
        self.scenes[self.place + 1 :] = [self.fight.scene]
        self.place += 1

    @rule(seed=st.integers(0, 10**6), moves=st.integers(1, 15))
    def play(self, seed, moves):
        random = Random(seed)
        for _ in range(moves):
            before = self.fight.scene
            with suppress(RulesError):
                random_move(self.fight, random)
                self.happened()
            if self.engine is period:
                assert_only_unspent_slots_were_spent(before, self.fight.scene)
            assert self.fight.scene == self.scenes[self.place]

    @rule(times=st.integers(1, 20))
    def undo(self, times):
        for _ in range(times):
            self.fight.undo()
        self.place = max(0, self.place - times)

    @rule(times=st.integers(1, 20))
    def redo(self, times):
        for _ in range(times):
            self.fight.redo()
        self.place = min(len(self.scenes) - 1, self.place + times)

    @rule()
    def crash_and_reload(self):
        self.fight = Fight(self.engine.GAME)
        self.fight.restore(self.journal)

    @invariant()
    def the_scene_is_the_models_and_a_save_holds_it(self):
        assert self.fight.scene == self.scenes[self.place]
        self.journal.append(self.fight.changes())
        other = Fight(self.engine.GAME)
        other.open(self.fight.save().encode())
        assert (other.scene, other.save()) == (self.fight.scene, self.fight.save())

    @invariant()
    def nothing_is_overspent(self):
        for one in self.fight.scene.combatants:
            if self.engine is period:
                assert (one.chions or 0) >= 0
            else:
                assert min(one.held, one.pr) >= 0
                assert (one.ph < 0) <= (one.countdown is not None)


@pytest.mark.parametrize("engine", ENGINES)
def test_random_play(engine):
    options = settings(max_examples=15, stateful_step_count=15)
    run_state_machine_as_test(lambda: Table(engine), settings=options)


@pytest.mark.parametrize("engine", ENGINES)
def test_undo_reaches_every_scene_of_a_long_fight_after_a_reload(engine):
    fight, random = example_fight(engine), Random(3)
    scenes, journal = [Fight(engine.GAME).scene, fight.scene], []
    while len(scenes) < 450:
        with suppress(RulesError):
            random_move(fight, random)
            scenes.append(fight.scene)
            journal.append(fight.changes())
    (fight := Fight(engine.GAME)).restore(journal)
    for scene in reversed(scenes):
        assert fight.scene == scene
        fight.undo()
    assert not fight.can_undo


@pytest.mark.parametrize("damage", ["true", "1.0", '"1"', "-1"])
def test_damage_that_a_later_line_covers_is_still_reported(damage):
    fight, journal = example_fight(period), []
    for who, spent in ((2, 1), (1, 1), (1, 2)):
        fight.play(period.override, who, spent=spent)
        journal.append(fight.changes())
    journal[1] = journal[1].replace('"spent":1', f'"spent":{damage}')
    with pytest.raises(RulesError, match="Line 4 of its log is damaged: Slots spent"):
        (fight := Fight(period.GAME)).restore(journal)
    assert (fight.scene[2].spent, fight.scene[1].spent) == (1, 0)


def test_a_saved_period_fight_of_format_1_still_opens():
    fight = Fight(period.GAME)
    fight.open((SAMPLES / "aeious-fight-1.json").read_bytes())
    ana, bandit, twin = fight.scene.combatants
    assert (ana.slots_left, ana.chions, ana.powers[0].name) == (2, 7500, "Wings")
    assert (bandit.notes, twin.label, fight.scene.rules.aeious.ceiling) == (
        "Cut 🗡",
        "Bandit (2)",
        95,
    )
    fight.redo()
    assert fight.scene.clock.period == 2


def test_a_saved_combat_of_format_1_still_opens():
    saved = Fight(combat.GAME)
    saved.open((SAMPLES / "altreal-fight-1.json").read_bytes())
    ana, bor = saved.scene.combatants
    assert (ana.held, bor.ph, bor.countdown, bor.fresh_bleeding) == (1, -10, 3, 2)


def test_opening_a_save_replays_no_rule():
    text = (SAMPLES / "altreal-fight-1.json").read_text().replace('"ph":-10', '"ph":-77')
    fight = Fight(combat.GAME)
    fight.open(text.encode())
    assert fight.scene[2].ph == -77


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":1', '"format":4', "newer"),
        ('"game":"aeious"', '"game":"altreal"', "a fight of AltReal"),
        ("\n]}", "", "damaged"),
        ('"slots":4', '"slots":"4"', "Line 2 .* A# must be a whole number"),
        ('"slots":4', '"slots":-4', "A# must be from 0"),
        ('"slots":4', '"wings":4', "no stat called .wings"),
        ('"joined":3', '"joined":1', "never joined"),
        ('"aeious.ceiling":95', '"aeious.ceiling":500', "aeious.ceiling"),
        ('"working":[[', '"working":[7,[', "damaged"),
        ('"position":', '"position":9', "position"),
        pytest.param("\n]}", "\n]}" + " " * 20_000_000, "20 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused_and_the_fight_stays(old, new, cause):
    fight, text = example_fight(period), (SAMPLES / "aeious-fight-1.json").read_text()
    before = fight.save()
    assert old in text
    with pytest.raises(RulesError, match=f"mine.json cannot be opened.*{cause}"):
        fight.open(text.replace(old, new).encode(), "mine.json")
    assert (fight.save(), fight.can_redo) == (before, False)


def test_a_save_opens_after_an_editor_has_reformatted_it():
    fight, other = example_fight(period), Fight(period.GAME)
    text = json.dumps(json.loads(fight.save()), indent=2, sort_keys=True).replace("\n", "\r\n")
    other.open(text.encode("utf-8-sig"))
    assert other.scene == fight.scene


def test_the_log_stops_before_a_save_would_be_too_large_to_open(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 20_000)
    fight = example_fight(combat)
    with pytest.raises(RulesError, match="log is full"):
        [fight.play(combat.next_turn, Dice()) for _ in range(1000)]
    other = Fight(combat.GAME)
    other.open(fight.save().encode())
    assert other.scene == fight.scene


def test_a_fight_holds_200_and_no_more():
    fight = Fight(period.GAME)
    fight.play(period.add, [period.Character(name="Bandit")] * 200)
    assert len({one.label for one in fight.scene.combatants}) == 200
    with pytest.raises(RulesError, match="200 combatants at most"):
        fight.play(period.add, [period.Character(name="One more")])
