"""``truc play --opponent module:name``."""

import sys
from pathlib import Path

import pytest

import truc
from tests.cli.conftest import ALWAYS_FIRST, LAST_ANSWER, advised, kept, saved, saved_state

MINE = """
import truc
made = []

def eager(view):
    calls = [action for action in view.actions if isinstance(action, truc.Truc)]
    return (calls or view.actions)[0] if calls or view.seat == view.to_act else None

class Keen:
    def __init__(self, seed):
        self.seed, self.seats = seed, set()
        made.append(self)

    def __call__(self, view):
        self.seats.add(view.seat)
        return eager(view)

def crashes(view):
    raise KeyError("oops")

def mumbles(view):
    return "7H"

def unmade(seed):
    raise OSError("no weights")
"""


@pytest.fixture(autouse=True)
def mine(truc_command):
    Path("mine.py").write_text(MINE)
    yield
    sys.modules.pop("mine", None)


def test_it_sits_under_its_label_and_may_call_out_of_turn(truc_command):
    Path("typed").write_text('[Dealer "1"]\nRound 1: 10H QD KS / 9C JC AC')
    run = truc_command("play --resume typed --opponent mine:eager", "accept\nundo\n")
    assert (run.code, "is taken back" in run.out) == (0, True)
    assert (saved().seats[1].bot, saved().record.names[1]) == ("mine:eager", "North (mine:eager)")
    assert saved_state().history == (truc.Truc(1),)


def test_a_factory_makes_a_player_for_each_seat_and_a_seed_fixes_theirs(truc_command):
    for _ in range(2):
        options = "--players 4 --longs-to-win 2 --seed 1 --opponent mine:Keen"
        assert truc_command(f"play {options}", ALWAYS_FIRST).code == 0
    made = sys.modules["mine"].made
    assert [bot.seats for bot in made] == [{1}, {3}] * 2
    assert made[0].seed == made[2].seed != made[1].seed


def test_a_save_imports_nothing_until_the_bot_is_named_again(truc_command):
    advice = advised(truc_command("play --seed 1 --opponent mine:eager", "1\n").out)
    del sys.modules["mine"]
    before = Path(*kept()).read_bytes()
    run = truc_command("play --resume")
    assert (run.code, "name it again with --opponent mine:eager" in run.err) == (1, True)
    assert truc_command("play --resume --watch").code == 1
    for command in "check", "replay", "review":
        assert truc_command([command, *kept()]).code == 0
    assert ("mine" in sys.modules, Path(*kept()).read_bytes()) == (False, before)
    assert truc_command(advice, ALWAYS_FIRST).code == 0
    assert (saved_state().is_over, saved().record.changes) == (True, ())


def test_or_another_takes_its_place(truc_command):
    Path("typed").write_text(LAST_ANSWER)
    truc_command("play --resume typed --opponent mine:eager")
    assert truc_command("play --resume --opponent random", ALWAYS_FIRST).code == 0
    told = truc_command(["replay", *kept()]).out
    assert "North (mine:eager) calls Truc!\nNorth (random) takes over from North (mine:e" in told


@pytest.mark.parametrize(
    ("bot", "message", "games"),
    [
        ("mine:crashes", "mine:crashes failed in seat 1: KeyError: 'oops'", 1),
        ("mine:mumbles", "mine:mumbles failed in seat 1: TypeError", 1),
        ("mine:unmade", "cannot be made: OSError: no weights", 0),
        ("mine:nothing", "cannot be imported", 0),
        ("mine:made", "is not a bot", 0),
    ],
)
def test_a_bot_that_fails_is_named_and_loses_no_game(truc_command, bot, message, games):
    run = truc_command(f"play --opponent {bot}", ALWAYS_FIRST)
    assert (run.code, message in run.err, len(kept())) == (1, True, games)
