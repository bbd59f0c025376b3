"""Computed parts of a page that need no kernel once they are drawn: callouts and tables."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from aeious import Label, Ruleset
from aeious import notes as aeious_notes
from aeious.ruleset import SETTINGS
from aeious.working import Note
from aeious_widgets.kit.html_pieces import badge, label_class, setting_value
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.styles import style_element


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
        from aeious_widgets.live.markdown import markdown_of  # a browser never needs it

        return markdown_of(tag("div", self.html))


def callouts(rules: Ruleset, *notes: Note) -> Printed:
    """Errata, rulings, starter tables and gaps, each under its label."""
    summary = "; ".join(f"{note.label}: {note.title}" for note in notes)
    return Printed(summary, [callout(note, rules) for note in notes])


def labelled(rules: Ruleset, notes: Iterable[Note], label: Label) -> Printed:
    return callouts(rules, *(note for note in notes if note.label is label))


def note_text(note: Note, rules: Ruleset) -> str:
    """What a note says in this edition, which may have switched it."""
    if rules.departs(*note.keys):
        changes = (
            f"{SETTINGS[key].title}: {setting_value(rules.value(key))}." for key in note.keys
        )
        return " ".join(changes)
    return note.text.format(s=rules.aeious if note in aeious_notes.ALL else rules.altreal)


def callout(note: Note, rules: Ruleset) -> Markup:
    text = _paragraph(note_text(note, rules))
    if rules.departs(*note.keys):
        replaced = _paragraph(f"This takes the place of our ruling “{note.title}”.", "why")
        return _aside(Label.HOUSE_RULE, "Changed in this edition", text, replaced)
    return _aside(note.label, note.title, text, _paragraph(note.why, "why") if note.why else None)


def _paragraph(text: str, *classes: str) -> Markup:
    as_written = ["as-written"] if text.startswith("As written") else []
    return tag("p", text, cls=" ".join((*classes, *as_written)) or None)


def _aside(label: Label, title: str, *body: Content) -> Markup:
    heading = tag("p", badge(label), " ", tag("strong", title))
    return tag("div", heading, *body, cls=f"callout {label_class(label)}", role="note")
