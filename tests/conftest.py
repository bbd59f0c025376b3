import gc

import pytest
from filelock import FileLock
from hypothesis import Phase, settings
from ipywidgets import Widget

from support.controls import play_few_fights
from support.editions import ROOT, aeious, copy_running_only

# No shrinking: a failure in a test that runs every page would take minutes to report.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")

# At the default of 700, a fifth of the time spent making widgets goes on collecting.
gc.set_threshold(50_000)

# As on the site, no widget opens a comm, which takes most of the time spent making one.
_open_comm, Widget.open = Widget.open, lambda _: None


@pytest.fixture
def few_fights(monkeypatch):
    """For tests that move the bench's sliders, and do not read its forecast."""
    play_few_fights(monkeypatch.setattr)


@pytest.fixture
def comms(monkeypatch):
    """Widgets open as they do in a kernel. ipywidgets then keeps each until it is closed."""
    monkeypatch.setattr(Widget, "open", _open_comm)
    yield
    Widget.close_all()


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """One folder for the whole run, however many processes share it."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def site(shared_folder, pytestconfig):
    """The built book. It is kept between runs, so a run builds only what has changed."""
    if built_already := pytestconfig.getoption("site"):
        return built_already.resolve()
    only = pytestconfig.getoption("pages")
    book = ROOT / "_build" / "some-pages" if only else ROOT
    folder, is_built = book / "_build" / "tested-site", shared_folder / "site-is-built"
    with FileLock(shared_folder / "site.lock"):
        if not is_built.exists():
            if only:
                copy_running_only(only.split(","), book)
            built = aeious("build", book, "--out", folder)
            assert built.returncode == 0, built.stderr
            is_built.touch()
    return folder
