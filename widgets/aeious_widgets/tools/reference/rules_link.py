"""A table's rules as a link, and the calculator that takes them from a link or a file."""

from collections.abc import Callable

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, RulesError, Ruleset
from aeious.core.working import count
from aeious.settings.house_rules import MOST_BYTES, read_rules, write_rules
from aeious_widgets.edition import RULES_FILE, rules_id
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.files import download_link, upload
from aeious_widgets.kit.inputs import button, row
from aeious_widgets.kit.link_text import link_to_share, pack, unpack
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.hosts import Host, PageHost
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import Answer, Detail, name_controls, refusal_html, set_shown
from aeious_widgets.tools.reference.differences import changes_between, changes_in_words

_KIND = "rules"
_RECEIVER = "reference/edition.html#v=1&rules_in_force.link="


def rules_link(rules: Ruleset, site: str) -> str:
    return f"{site}{_RECEIVER}{_parcel(rules)}"


def rules_sharing(rules: Ruleset, host: Host) -> Markup:
    """The link that gives players these rules, and its QR code."""
    if not host.site:
        return tag(
            "p",
            f"A link needs a site to lead to. Send your players {RULES_FILE}, which they open on "
            "the site's page “This edition”, or publish your own edition.",
        )
    about = tag("p", "Players open this link, or scan the code, and their book follows.")
    return join(about, link_to_share(rules_link(rules, host.site), "these rules"))


@calculator
def rules_in_force(rules: Ruleset, published: Ruleset) -> widgets.Widget:
    """Takes a table's rules from a link or a file, and hands on those in force."""
    return _RulesInForce(rules, published)


class _RulesInForce(Abilities, widgets.VBox):
    role = Role.RULES_IN_FORCE
    journals = ()

    offers_link = False

    def __init__(self, rules: Ruleset, published: Ruleset) -> None:
        self._rules, self._published = rules, published
        self._host: Host | None = None
        # Playing makes the calculator anew, and only what its controls hold comes through.
        self._link, self._file = State("link", in_link=True), State("file", in_link=False)
        self._said = State("said", in_link=False)  # the rules' id, and what was last done
        self._answer, self._sharing = Answer(), Detail()
        accept = button("Play with these rules", self._accept, "primary")
        decline = button("Keep my rules", lambda: self._settle("You kept your rules."))
        opener = upload("Open a house-rules file", MOST_BYTES, self._open)
        share = button("Share the rules in force", self._share)
        unlinked = {"open": opener, "share": share}
        name_controls({"accept": accept, "decline": decline, **unlinked}, in_link=False)
        self._choices, self._actions = row(accept, decline), row(share, opener)
        states = (self._link, self._file, self._said)
        for control in states:
            control.observe(lambda _: self._consider(), "value")
        super().__init__([self._answer, self._choices, self._actions, self._sharing, *states])
        self._show(self._standing())

    def keep_in(self, host: Host) -> None:
        self._host = host
        self._consider()

    def _offered(self) -> Ruleset | None:
        parcel = self._file.value or self._link.value
        return read_rules(unpack(_KIND, parcel).encode(), "The link") if parcel else None

    def _consider(self) -> None:
        if self._host is None:
            return  # a link's values arrive first
        try:
            offered = self._offered()
        except RulesError as error:
            self._refuse(error)
            return
        if offered is None:
            self._show(self._standing())
        elif offered == self._rules:
            self._settle("You already play with these rules.")
        # In a notebook the published rules are the reader's own file.
        elif not self._host.has_rules_aside and self._rules == (
            self._published if self._host.site else AS_WRITTEN
        ):
            self._accept()
        else:
            self._show(rules_question(self._rules, offered), asking=True)

    def _accept(self) -> None:
        if self._host and (offered := self._offered()):
            said = self._host.play(offered, changes_in_words(offered))
            self._rules = offered
            self._settle(said)

    def _open(self, name: str, content: Callable[[], bytes]) -> None:
        try:
            self._file.value = _parcel(read_rules(content(), name))
        except RulesError as error:
            self._refuse(error)

    def _share(self) -> None:
        file = download_link(f"Download {RULES_FILE}", RULES_FILE, write_rules(self._rules))
        sharing = rules_sharing(self._rules, self._host or PageHost())
        self._sharing.value = join(sharing, tag("p", file))

    def _settle(self, said: str) -> None:
        """Drop the offer, so that a reload does not make it again."""
        self._link.value = ""  # first, or it would be offered once the file was gone
        self._file.value = ""
        self._said.value = f"{rules_id(self._rules)} {said}"

    def _refuse(self, error: RulesError) -> None:
        self._settle("")
        self._show([Markup(refusal_html(f"{error} Your rules are unchanged.")), self._standing()])

    def _show(self, content: Content, *, asking: bool = False) -> None:
        self._answer.show(join(content))
        self._sharing.value = ""
        set_shown(self._choices, asking)
        set_shown(self._actions, not asking)

    def _standing(self) -> Markup:
        about, _, words = self._said.value.partition(" ")
        said = tag("p", words) if words and about == rules_id(self._rules) else None
        return join(said, tag("p", "In force: ", tag("strong", _name(self._rules)), "."))


def rules_question(own: Ruleset, offered: Ruleset) -> Markup:
    changes = [tag("li", line) for line in changes_between(own, offered)]
    yours, theirs = (tag("strong", _name(rules)) for rules in (own, offered))
    return join(
        tag("p", "Play with ", theirs, " in place of ", yours, "? This would change:"),
        tag("ul", changes or tag("li", "The order of the table's own entries")),
        tag("p", download_link("Download my rules first", RULES_FILE, write_rules(own))),
    )


def _parcel(rules: Ruleset) -> str:
    return pack(_KIND, write_rules(rules))


def _name(rules: Ruleset) -> str:
    changes = len(changes_in_words(rules))
    if not changes:
        return rules.title or "the rules as written"
    return f"{rules.title or 'house rules'} ({count(changes, 'change')})"
