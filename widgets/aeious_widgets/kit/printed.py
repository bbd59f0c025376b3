"""Computed parts of a page that need no kernel once they are drawn: callouts and tables."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from aeious import AS_WRITTEN, Label, Ruleset
from aeious.core.working import Note, with_capital
from aeious.settings.content import RuleInWords
from aeious.settings.effects import in_words
from aeious.settings.fight_content import (
    FIGHT_CHAPTERS,
    ROLLED,
    Armor,
    D100Table,
    NamedCondition,
    Weapon,
)
from aeious.settings.starters import starter_conditions, starter_criticals
from aeious_widgets.kit.changes import changed, marked_words
from aeious_widgets.kit.html_pieces import badge, label_class, table
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.styles import for_site, style_element


@dataclass(frozen=True, repr=False)
class Printed:
    summary: str
    """What the notebook stores, and nbval compares."""
    html: Content

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        return style_element() + str(tag("div", self.html, cls="printed"))

    def _repr_markdown_(self) -> str:
        from aeious_widgets.jupyter.markdown import markdown_of  # a browser never needs it

        return markdown_of(tag("div", self.html))


def callouts(rules: Ruleset, *notes: Note) -> Printed:
    """Errata, rulings, starter tables and gaps, each under its label."""
    summary = "; ".join(f"{note.label}: {note.title}" for note in notes)
    return Printed(summary, [callout(note, rules) for note in notes])


def rulings(rules: Ruleset, *notes: Note) -> Printed:
    """Notes as paragraphs of a chapter, each with its label, and its reason behind a tap."""
    summary = "; ".join(f"{note.label}: {note.title}" for note in notes)
    return Printed(summary, [_in_prose(note, rules) for note in notes])


def _in_prose(note: Note, rules: Ruleset) -> Markup:
    said, label = _said("span", note, rules), rules.stated(note).label
    if label is Label.ERRATUM:  # a learner needs only the right rule, which the chapter has given
        summary = tag("summary", note.title, ".", badge(label), " ", _lead("Show"))
        return tag("details", summary, tag("p", said, " ", note.why, cls="why"), cls="stated")
    reason = _reason(note, rules)
    lead = _lead("Why?" if label is not Label.MISSING else "Fill it in")
    filling = map(rule_callout, rules.filling(note))
    if not reason:
        return join(tag("p", said, badge(label), cls="stated", role="note"), filling)
    return join(
        tag("details", tag("summary", said, badge(label), " ", lead), reason, cls="stated"), filling
    )


def _lead(words: str) -> Markup:
    return tag("span", words, cls="why-link")


def _reason(note: Note, rules: Ruleset, *, inviting: bool = True) -> list[Markup]:
    if is_tables_own(note, rules):
        ours = "note" if note.label is Label.HOUSE_RULE else note.label.lower()
        why = f"This takes the place of our {ours} “{note.title}”."
        if rules.rewording(note):
            why += " The wording is this table's, and changes no calculator."
        return [tag("p", why, cls="why")]
    style = "why as-written" if note.as_written == "why" else "why"
    reason = [tag("p", note.why, cls=style)] if note.why else []
    is_gap = note.label is Label.MISSING and note.id
    return reason + ([_invitation(note)] if inviting and is_gap else [])


def labelled(rules: Ruleset, notes: Iterable[Note], label: Label) -> Printed:
    return callouts(rules, *(note for note in notes if note.label is label))


def note_html(note: Note, rules: Ruleset) -> Markup:
    """What a note says at this table, with a mark on whatever a setting has changed."""
    text = rules.stated(note).text
    if rules.rewording(note):
        return lines_of(text)
    if note.otherwise and rules.departs(*note.keys):
        return changed(text)
    return marked_words(text, AS_WRITTEN.stated(note).text)


def labelled_note(note: Note, rules: Ruleset) -> Markup:
    """The same, followed by its label."""
    return join(note_html(note, rules), badge(rules.stated(note).label))


def is_tables_own(note: Note, rules: Ruleset) -> bool:
    """Whether the table has switched it, reworded it or changed one of its numbers."""
    return rules.stated(note) != AS_WRITTEN.stated(note)


def callout(note: Note, rules: Ruleset, *, inviting: bool = True) -> Markup:
    """A note as this edition has it, and then the table's rules that fill it."""
    own = rules.rewording(note)
    title = own.heading if own else note.title
    body = [_said("p", note, rules), _reason(note, rules, inviting=inviting)]
    box = _aside(rules.stated(note).label, title, body)
    return join(box, map(rule_callout, rules.filling(note)))


def _said(element: str, note: Note, rules: Ruleset) -> Markup:
    quotes_source = note.as_written == "text" and not rules.rewording(note)
    return tag(element, note_html(note, rules), cls="as-written" if quotes_source else None)


def _invitation(note: Note) -> Markup:
    """The way to the workbench. As a button it stays off paper and out of a page's stored text."""
    text, bench = "Write your table's rule", f"{note.game}_workbench"
    address = f"../{note.game}/workbench.html?v=1&{bench}.fill={note.id}#{bench}"
    if not for_site():  # a notebook takes no inputs from a link
        text, address = f"{text} in the workbench", f"../{note.game}/workbench.ipynb"
    return tag("a", text, href=address, cls="button invitation", aria_label=f"{text}: {note.title}")


def table_rules(rules: Ruleset, chapter: str) -> Printed:
    """A table's own entries for a page, such as "aeious/check". With none, it shows nothing."""
    boxes: list[Content] = [
        rule_callout(own)
        for own in rules.rules_in_words
        if own.chapter == chapter and own.gaps_chapter != chapter  # or it would show twice
    ]
    if game := FIGHT_CHAPTERS.get(chapter):
        boxes += fight_tables(rules, game)
    heading = tag("p", tag("strong", "At this table"))
    return Printed("This table's own rules", [heading, boxes] if boxes else None)


def fight_tables(rules: Ruleset, game: str) -> list[Markup]:
    """A table's own conditions, weapons, armor and tables to roll on, in plain words."""
    weapons: list[list[Content]] = [[_named(own), own.base] for own in rules.weapons]
    armor: list[list[Content]] = [[_named(own), own.stops] for own in rules.armor]
    gear = [
        _own_table("Weapons", ["Name", "Base"], weapons, "own-gear named"),
        _own_table("Armor", ["Name", "Stops"], armor, "own-gear named"),
    ]
    tables = [
        *(gear if game == "altreal" else ()),
        *map(_rolled_table, rules.tables(game)),
        _conditions_table(rules.conditions_of(game)),
    ]
    return [one for one in tables if one]


def starter_effects(game: str) -> Printed:
    """The table of criticals and the conditions that the workbench offers."""
    tables = [_rolled_table(starter_criticals(game)), _conditions_table(starter_conditions(game))]
    summary = tag("summary", "See the starter criticals and conditions", cls="no-print")
    return Printed("The starter criticals and conditions", tag("details", summary, tables))


def _conditions_table(conditions: Iterable[NamedCondition]) -> Markup:
    rows: list[list[Content]] = [
        [own.name, [_sentence(own.in_words()), _small(f"Lasts {own.duration}.", own.text)]]
        for own in conditions
    ]
    return _own_table("Conditions", ["Name", "What it does"], rows, "own-conditions wordy")


def _rolled_table(own: D100Table) -> Markup:
    rows: list[list[Content]] = []
    for band in own.bands:
        does = _sentence(in_words(band.effects))
        rows.append([own.shown(band.rolls), [band.text, _small(does)] if band.text else does])
    when = f"Rolled {ROLLED[own.use]}" if own.name else "Result"
    head: list[Content] = ["Roll" if own.die == 100 else f"d{own.die}", when]
    return _own_table(own.heading, head, rows, "own-rolls wordy")


def _own_table(title: str, head: list[Content], rows: list[list[Content]], cls: str) -> Markup:
    return table(join(title, badge(Label.HOUSE_RULE)), head, rows, cls=cls) if rows else Markup()


def _named(own: Weapon | Armor) -> Markup:
    when = "On a hit" if isinstance(own, Weapon) else "While worn"
    return join(own.name, _small(f"{when}: {own.in_words()}." if own.effects else "", own.text))


def _small(*texts: str) -> Markup:
    return join([" ", tag("small", lines_of(text))] for text in texts if text)


def _sentence(words: str) -> str:
    return words and f"{with_capital(words)}."


def rule_callout(rule: RuleInWords) -> Markup:
    return _aside(Label.HOUSE_RULE, rule.title, tag("p", lines_of(rule.text)))


def lines_of(text: str) -> Markup:
    """Text with its line breaks kept."""
    return tag("br").join(text.split("\n"))


def _aside(label: Label, title: str, *body: Content) -> Markup:
    heading = tag("p", badge(label), " ", tag("strong", title))
    return tag("div", heading, *body, cls=f"callout {label_class(label)}", role="note")
