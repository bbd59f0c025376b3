"""What stands around a calculator's widgets: its notices, its progress and its link."""

from markupsafe import Markup

from aeious_widgets.live.markup import tag
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.styles import for_site


def frame(spec: Spec, session: Session) -> Markup:
    """A calculator as the page holds it before any script runs: answered, with controls off."""
    body = tag("fieldset", Markup("".join(session.fragments())), cls="body", disabled=True)
    progress = tag(
        "p",
        "The controls need JavaScript, and a site that is served and not opened as a file.",
        cls="progress",
        aria_live="polite",
    )
    abilities = session.abilities
    actions = [
        tag("button", text, type="button", data_action=action, disabled=True)
        for action, text in (("copy", "Copy link"), ("reset", "Reset"))
        if session.has_link and not (action == "reset" and abilities.resets_itself)
    ]
    return tag(
        "form",
        tag("p", cls="notice", role="alert"),
        tag("p", cls="unsaved", role="alert") if session.saves else None,
        body,
        tag("div", progress, actions, cls="bar"),
        tag("p", cls="outcome", aria_live="polite"),
        id=spec.id,
        cls="calculator",
        aria_label=spec.id.replace("_", " "),
        autocomplete="off",  # or a reload would restore old input beside the default answer
        novalidate=True,
        data_calculator=spec.name,
        data_role=abilities.role,
        data_width="wide" if abilities.is_wide else None,
        data_state="static",
        data_spec=for_site() and spec.to_json(),
        data_keeps=" ".join(abilities.keeps) or None,
        data_same_for_all=not abilities.shows_table,
        data_opens_on_touch=abilities.opens_on_touch,
        data_lead=session.lead,
    )
