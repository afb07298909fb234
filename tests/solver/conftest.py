import pytest

from truc import Rules, solver

#: Four scores: an ordinary one, each side in fortial, and both.
SMALL_GAME = Rules(longs_to_win=1, smalls_per_long=2, timing="own_turn", lead_after_rotten="leader")
TOLERANCE = 5e-4


@pytest.fixture(scope="session")
def small_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("solved") / "small.strategy"
    solver.solve(SMALL_GAME, path, tolerance=TOLERANCE, workers=2)
    return path
