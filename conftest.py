"""Makes `pytest --nbval book` compare what the pages store: each output's plain text."""

collect_ignore = ["_build"]


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
