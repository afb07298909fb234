import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path

import attr
import attrs
import pytest

import truc
from tests.cli.conftest import files
from tests.platforms import needs_links, needs_signals
from truc._cli import COMMANDS
from truc._cli.workers import Workers


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(truc_command, command):
    run = truc_command(f"{command} --help")
    assert (run.code, run.out.split()[0]) == (0, "usage:")


@pytest.mark.parametrize("command", ["play", "arena", "solve"])
def test_each_house_rule_is_a_flag_with_its_meaning(truc_command, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "500")
    out = truc_command(f"{command} --help").out
    for option in attrs.fields(truc.Rules):
        assert f"--{option.name.replace('_', '-')}" in out
        assert f"{option.metadata['meaning']} ({option.metadata['rule']}; default: " in out


def test_a_vendored_copy_runs_with_no_package_metadata(tmp_path):
    for package in (truc, attr, attrs):
        shutil.copytree(Path(package.__file__).parent, tmp_path / package.__name__)

    def run(*arguments):
        command = [sys.executable, "-S", "-E", "-m", "truc", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    assert run("--version") == f"truc-rules {truc.__version__}\n"
    assert "Round 2." in run("play", "--watch")


def test_arena(truc_command):
    run = truc_command("arena search,iterations=3 random --games 4 --json --longs-to-win 2")
    data = json.loads(run.out)
    assert (data["games"], data["rules"]["longs_to_win"]) == (4, 2)
    assert data["interval"][0] <= data["win_rate"] == data["wins"] / 4 <= data["interval"][1]
    assert "it takes iterations" in truc_command("arena search,depth=3 random").err


@pytest.mark.parametrize(("platform", "workers"), [("linux", 100), ("win32", 61)])
def test_arena_asks_for_no_more_workers_than_the_system_allows(monkeypatch, platform, workers):
    asked = []
    monkeypatch.setattr("sys.platform", platform)
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", lambda _, n, **__: asked.append(n))
    Workers(100)
    assert asked == [workers]


def test_arena_s_workers_give_the_same_result(truc_command):
    alone, shared = (
        truc_command(f"arena heuristic random --games 30 --workers {count}") for count in (1, 2)
    )
    assert (alone.code, alone.out) == (0, shared.out)


@pytest.fixture
def stuck_arena(tmp_path):
    """A match whose two workers are both deep in thought, with more work waiting."""
    (tmp_path / "stuck.py").write_text(
        "import os, time\ndef play(view):\n    os.write(1, b'.')\n    time.sleep(100)\n"
    )
    command = [sys.executable, "-m", "truc", "arena", "stuck:play", "random", "--workers=2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as match:
        assert match.stdout.read(1) + match.stdout.read(1) == b".."
        yield match
        match.kill()


def test_a_killed_arena_leaves_no_worker(stuck_arena):
    stuck_arena.kill()
    # The output ends only once every process that shares it has.
    assert stuck_arena.communicate(timeout=30)[0] == b""


@needs_signals
@pytest.mark.parametrize("send", ["killpg", "kill"], ids=["from a terminal", "to the parent"])
def test_ctrl_c_stops_the_arena_quietly(usual_signals, stuck_arena, send):
    getattr(os, send)(stuck_arena.pid, signal.SIGINT)
    assert (stuck_arena.communicate(timeout=30), stuck_arena.returncode) == ((b"", b"\n"), 130)


def test_a_worker_that_dies_is_reported(truc_command):
    Path("my_fatal_bot.py").write_text("import os\ndef play(view):\n    os._exit(3)\n")
    run = truc_command("arena my_fatal_bot:play random --games 40 --workers 2")
    assert (run.code, "a worker died: try --workers 1" in run.err) == (1, True)


def test_arena_s_log_is_the_record_of_a_failing_bot(truc_command, monkeypatch):
    Path("my_rash_bot.py").write_text(
        "import truc.bots\ngames = list(range(10))\n"
        "def make(seed):\n    return truc.bots.make('random', games.pop())\n"
    )
    monkeypatch.setattr("time.monotonic", count(step=60).__next__)
    run = truc_command("arena my_rash_bot:make random --games 20")
    assert (run.code, "10/20 games" in run.err, "IndexError" in run.err) == (1, True, True)
    assert truc.record.read(run.err).headers["Player0"] == "my_rash_bot:make"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("mine", "the strategy mine: this is not a strategy file"),
        ("mine --players 4", "mine is taken"),
        ("new --compact mine", "mine is taken"),
        ("new --compact new", "new is taken"),
        ("new --compact no/where", "where: No such file"),
        ("no/where", "No such file"),
        pytest.param("loop", "loop: Too many levels", marks=needs_links),
    ],
)
def test_solve_refuses_a_path_before_it_does_any_work(truc_command, options, message):
    pytest.importorskip("numba")
    Path("mine").write_text("precious")
    if options == "loop":
        Path("loop").symlink_to("loop")
    before = files()
    run = truc_command(f"solve {options}")
    assert (run.code, message in run.err) == (1, True), run.err
    assert (Path("mine").read_text(), files()) == ("precious", before)
