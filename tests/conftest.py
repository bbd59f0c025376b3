import pytest
from filelock import FileLock
from hypothesis import Phase, settings

from support.editions import ROOT, aeious

# No shrinking: a failure in a test that runs every page would take minutes to report.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """One folder for the whole run, however many processes share it."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def site(shared_folder):
    """The book, built once."""
    folder = shared_folder / "site"
    with FileLock(shared_folder / "site.lock"):
        if not folder.exists():
            built = aeious("build", ROOT, "--out", folder)
            assert built.returncode == 0, built.stderr
    return folder
