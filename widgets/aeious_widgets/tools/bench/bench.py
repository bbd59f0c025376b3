"""A game's design bench: what a change of rules does to this party, in this fight."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

import ipywidgets as widgets

from aeious import AS_WRITTEN, RulesError, Ruleset
from aeious.fights.forecasting.trials import Arena
from aeious.settings.house_rules import read_rules, write_rules
from aeious.table.bookmarks import take_bookmark
from aeious.table.fights import starting_fight
from aeious.table.rule_moves import called, contradiction, set_in_force
from aeious_widgets.kit.as_python import AsPython
from aeious_widgets.kit.inputs import pick, row
from aeious_widgets.kit.python_lines import Line
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.internals import css, set_classes
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import Answer, Detail, name_controls, refusal_html, set_shown
from aeious_widgets.tools.bench.before_after import BeforeAfter
from aeious_widgets.tools.bench.fight_report import details, hero_targets, verdict, who_fights
from aeious_widgets.tools.bench.rule_editor import RuleEditor
from aeious_widgets.tools.bench.rules_part import RulesPart
from aeious_widgets.tools.bench.runner import Runner
from aeious_widgets.tools.bench.setting_controls import in_plain_words
from aeious_widgets.tools.bench.studies import STUDIES
from aeious_widgets.tools.bench.study import Frame, Setup
from aeious_widgets.tools.bench.study_shelf import StudyShelf
from aeious_widgets.tools.bench.who_fights import LINKED, WhoFights
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.handing_over import hand_over
from aeious_widgets.tools.safekeeping import Safekeeping

RULES, FIGHT, ODDS = "rules", "fight", "odds"
_PUBLISHED = "published"


class Bench(Frame):
    """The pages of house rules, forecast and odds are each this, opened at another `part`."""

    resets_itself = True
    prepared_stops = 40  # each takes fights

    def __init__(self, game: Game[Any, Any], part: str, published: Ruleset, foes: int) -> None:
        super().__init__("workbench")  # one draft serves both games, so they share an Undo
        self.table.published = self._given = published
        self._game, self._exact, self._opens_at = game, game.comparison(), part
        self._editor, self._who = RuleEditor(self, game), WhoFights(self, game, foes)
        self._rules_part = RulesPart(self, game, self._editor, self._exact)
        self._studies = StudyShelf([study(self, game) for study in STUDIES], self.refresh)
        self._runner, self._safekeeping = Runner(self._show_fights), Safekeeping(self)
        self._answer, self._targets, self._details = Answer(), Detail("targets"), Detail("reasons")
        self._notice, self._against = widgets.HTML(), Detail("against")
        self._fights: BeforeAfter | None = None
        self._targets_of = lru_cache(maxsize=64)(self._exact.targets)  # "before" seldom changes
        self._arena, self._python = Arena(), AsPython(self._lines)
        self._lent_before: Ruleset | None = None
        self._drawn = self._editor.draft
        self._is_kept = False  # the build's answers make sets that no reader has
        self._before, self._lent = State("before", in_link=True), State("lent", in_link=True)
        marks(self._before).take = marks(self._lent).take = lambda _: None
        self._play = self.button("Play with these rules", self._put_in_force, "primary")
        self._run = self.button("Run this fight", partial(self._hand_over, "before"), "primary")
        self._try = self.button("Run it with the draft rules", partial(self._hand_over, "after"))
        self._own = self.button("Use my own party and rules", self._end_loan)
        buttons = {"play": self._play, "run": self._run, "run-draft": self._try}
        name_controls({**buttons, "update": self._own})
        self._lay_out()
        self.refresh()

    def _lay_out(self) -> None:
        who, settings, leading = self._who, self._editor.settings, self._game.leading_settings
        fight = [row(self._run, self._try), who.targeting, *who.folds, self._details]
        self._parts = {RULES: self._rules_part, FIGHT: widgets.VBox(fight), **self._studies.by_key}
        titles = [("All rules", RULES), ("The fight", FIGHT), *self._studies.titles]
        if self._opens_at == ODDS:  # whose labs are the rest of the page
            titles.append(("Exact odds", ODDS))
        self._part = pick("Show", titles, self._opens_at).add_class("parts")
        name_controls({"part": self._part})
        self._part.observe(lambda _: self.refresh(), "value")
        rules, foes = settings.laid_out(leading), [who.number, who.foe]
        first = [*foes, *rules] if self._opens_at == FIGHT else [*rules, *foes]
        beside = widgets.VBox([self._against, self._own, self._targets])
        self._deeds = widgets.VBox(
            [self._notice, row(self._play, self.undo_button)], **css("deeds")
        )
        self.children = (
            self._answer,
            widgets.VBox([widgets.VBox(first, **css("controls")), beside], **css("halves")),
            self._part,
            self._runner,
            self._studies.refusal,
            *self._parts.values(),
            *(self._python, self._deeds, self._safekeeping, self._before, self._lent),
        )
        set_classes(self, "workbench")
        # The labs under the bench could not follow a rule's slider until Python is up.
        self.prepared = [] if self._opens_at == ODDS else [first[:1]]

    @property
    def filled_from_table(self) -> set[widgets.Widget]:
        return {self._who.newcomer}

    @property
    def unfinished(self) -> bool:
        return self._runner.unfinished

    def go_on(self) -> None:
        self._runner.go_on()
        self._show_fights()
        self._studies.show()
        if not self.unfinished:
            self._python.refresh()

    def keep_in(self, host: Host) -> None:
        self._is_kept = True
        # On a site, a page gives the rules in force. A notebook's author may give any.
        if not host.site and self._given not in (
            host.table.rules,
            host.table.published,
            AS_WRITTEN,
        ):
            self._lent_before = self._given
        super().keep_in(host)

    def follow_table(self) -> None:
        if record := take_bookmark(self.table, f"{self._game.name}/forecast"):
            self._end_loan()
            self._who.face(record)
        super().follow_table()

    def take_link(self, link: Mapping[str, str]) -> Mapping[str, str]:
        """Another's link lends its line-up and its "before", and adds its rules as a set."""
        is_whole = "before" in link or self._editor.has_rules(link)
        is_lent = "lent" in link or not self._editor.wrote(link)
        has_line_up = is_whole or not link.keys().isdisjoint(LINKED)
        loan = self._who.described_by(link) if is_lent and has_line_up else None
        before = self._before_in(link) if is_lent and is_whole else None
        rest = self._editor.take_link(link, is_whole=is_whole)
        self._studies.take_link(rest)
        if before:
            self._lent_before = before if before != self.table.rules else None
            self.refresh()
        if loan:
            self._who.borrow(*loan)
            self.refresh()
        return {key: text for key, text in rest.items() if key not in (*LINKED, "before", "lent")}

    def _before_in(self, link: Mapping[str, str]) -> Ruleset:
        text = link.get("before", _PUBLISHED)
        return self.table.published if text == _PUBLISHED else read_rules(text.encode(), "The link")

    def draw(self) -> None:
        self._who.draw()
        self._editor.draw()
        self._safekeeping.draw()
        self._drawn = self._editor.draft
        is_at_rules = self._part.value == RULES
        self._rules_part.draw(self._who.cast, offers_sets=self._is_kept, is_in_view=is_at_rules)
        for key, part in self._parts.items():
            set_shown(part, key == self._part.value)
        if not is_at_rules:
            self._editor.settings.point_at(None)
        self._draw_link()
        self._draw_deeds()
        try:
            self._ask(self._setup())
        except RulesError as error:
            # An answer and not a refusal, so that the link keeps the half-finished work.
            self._answer.show(refusal_html(str(error)))
            self._fights = None
            self._targets.value = self._details.value = self._against.value = ""
            self._studies.withdraw()
            self._runner.take([])
        self._run.disabled = self._try.disabled = not self._fights
        self._python.refresh()

    def go_to_setting(self, key: str) -> None:
        self._part.value = RULES
        self._editor.settings.point_at(key)

    def _lines(self) -> list[Line]:
        study = self._studies.in_view
        return (study.lines() if study else []) or (self._fights.lines() if self._fights else [])

    def _setup(self) -> Setup:
        who, draft = self._who, self._drawn
        if draft.unsettled:
            raise RulesError(
                f"These settings do not work together. {in_plain_words(contradiction(draft))}"
            )
        if who.refusal:
            raise RulesError(who.refusal)
        if self._arena.seed != who.seed.value:
            self._arena = Arena(who.seed.value)
        fight = who.cast, who.number.value, who.targeting.value, who.seed.value
        is_as_given = self._lent_before is self._given and draft == set_in_force(self.table)
        after = self._given if is_as_given else draft.rules
        return Setup(*fight, self._rules_before, after, self._arena)

    @property
    def _rules_before(self) -> Ruleset:
        return self._lent_before or self.table.rules

    def _ask(self, setup: Setup) -> None:
        if not self._fights or self._fights.setup != setup:
            self._fights = BeforeAfter(setup)
            self._targets.value = hero_targets(setup, self._targets_of)
        self._runner.take([self._fights, *self._studies.jobs(self._part.value, setup)])
        lent = "the rules that it was opened with" if self._lent_before else ""
        self._against.value = who_fights(setup, lent or called(set_in_force(self.table)))
        self._show_fights()

    def _show_fights(self) -> None:
        if self._fights:
            self._answer.show(verdict(self._fights, self._game.unfit))
            self._details.value = details(self._fights) if self._part.value == FIGHT else ""

    def _draw_link(self) -> None:
        published, before = self.table.published, self._rules_before
        is_lent = bool(self._who.loan or self._lent_before)
        has_rules = self._drawn.changes != published.differences()
        has_more = is_lent or self._who.is_in_link or self._part.value != self._opens_at
        # A released link to a forecast named no rules, so ours must say that it means none.
        plain = _PUBLISHED if has_more and not has_rules else ""
        self._before.value = write_rules(before) if before != published else plain
        self._lent.value = "1" if is_lent else ""
        self._editor.sign(is_addressed=has_rules or bool(self._before.value))
        set_shown(self._own, is_lent)

    def _draw_deeds(self) -> None:
        draft = self._drawn
        is_in_force = draft == set_in_force(self.table)
        self._play.disabled = bool(draft.unsettled) or is_in_force
        standing = (
            f"You play with {called(draft)}. Move a rule to try a draft."
            if is_in_force
            else f"You are editing {called(draft)}, which you do not play with yet."
        )
        self._notice.value = tag("div", self.news(standing), aria_live="polite")
        set_shown(self._try, draft.rules != self._rules_before)

    def _end_loan(self) -> None:
        self._who.loan = self._lent_before = None

    def _put_in_force(self) -> Content:
        if self._drawn != self._editor.draft:
            return "The draft has changed in another tab. Check it, and tap Play again."
        self._editor.finish_entry()  # on a phone, this button covers that form's Save
        self._lent_before = None
        return self.play(self._drawn.record)

    def _hand_over(self, side: str) -> Content:
        setup, engine = self._fights.setup if self._fights else self._setup(), self._game.engine
        edits = starting_fight(self.table, engine, setup.everyone, getattr(setup, side))
        return hand_over(self.host, engine.name, edits)
