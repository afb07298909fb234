"""What every test has: a folder of games that is not the user's, and seeded, quick property tests.

``--hypothesis-profile=thorough`` explores afresh, for longer.
"""

from uuid import uuid4

import pytest
from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=2000
)
# For mutation testing, which wants to know that a test fails and not its smallest example.
settings.register_profile("blunt", settings.get_profile("quick"), phases=[Phase.generate])
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def truc_homes(tmp_path_factory):
    """Stands in for ``~/.truc`` even in fixtures that outlive a test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRUC_HOME", str(folder := tmp_path_factory.mktemp("homes")))
        yield folder


@pytest.fixture(autouse=True)
def truc_home(truc_homes):
    """The folder where the command keeps this test's games. It does not exist yet."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRUC_HOME", str(folder := truc_homes / uuid4().hex[:12]))
        yield folder
