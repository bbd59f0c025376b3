"""Tells IPython to draw the rules' results as the book does."""

from IPython import get_ipython

from aeious.core.working import Shown


def draw_results() -> None:
    if (shell := get_ipython()) and shell.display_formatter:
        shell.display_formatter.formatters["text/html"].for_type(Shown, _html)


def _html(result: Shown) -> str:
    from aeious_widgets.results import printed  # it imports both games, which few pages need

    return printed(result)._repr_html_()
