"""However the command is stopped, the game is kept, and nothing else is left."""

import errno
import io
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import truc
from tests.cli.conftest import ALWAYS_FIRST, advised, files, kept, meanwhile, saved_state
from tests.platforms import needs_a_pty, needs_sh, needs_signals
from truc import record
from truc._cli import main
from truc._cli.terminal import command_line

PLAY = [sys.executable, "-m", "truc", "play", "--seed=1", "--opponent=heuristic"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
#: Runs a command with the terminal as its own, so that closing the terminal hangs up on it.
IN_A_TERMINAL = [
    sys.executable,
    "-c",
    "import os, sys; os.login_tty(os.dup(0)); os.execvp(sys.argv[1], sys.argv[1:])",
]


def read_to_the_prompt(descriptor):
    shown = b""
    while not shown.endswith(b"> "):
        more = os.read(descriptor, 4096)
        assert more, shown
        shown += more


def in_a_terminal(command, folder):
    ours, theirs = os.openpty()
    game = subprocess.Popen([*IN_A_TERMINAL, *command], stdin=theirs, cwd=folder)
    os.close(theirs)
    read_to_the_prompt(ours)
    return game, ours


def test_no_game_depends_on_a_clean_exit(tmp_path):
    with subprocess.Popen(PLAY, cwd=tmp_path, **PIPES) as game:
        read_to_the_prompt(game.stdout.fileno())
        first = saved_state()
        os.write(game.stdin.fileno(), b"1\n")
        read_to_the_prompt(game.stdout.fileno())
        game.kill()
    assert (saved_state().step > first.step, files(tmp_path)) == (True, [])


@needs_a_pty
@pytest.mark.usefixtures("usual_signals")
def test_nor_on_its_terminal_staying_open(tmp_path):
    game, terminal = in_a_terminal(PLAY, tmp_path)
    first = saved_state()
    os.write(terminal, b"1\n")
    read_to_the_prompt(terminal)
    os.close(terminal)
    game.wait(30)
    assert saved_state().step > first.step


@needs_a_pty
@pytest.mark.usefixtures("usual_signals")
def test_ctrl_c_saves(tmp_path):
    game, terminal = in_a_terminal(PLAY, tmp_path)
    time.sleep(0.1)  # Python misses a signal that comes just as it starts to read.
    os.write(terminal, b"\x03")
    assert game.wait(30) == 130
    assert advised(os.read(terminal, 4096).decode()) == ["play", "--resume", str(*kept())]
    os.close(terminal)


@needs_signals
def test_under_nohup_a_hang_up_is_ignored(tmp_path):
    with subprocess.Popen(["nohup", *PLAY, "--record=game"], cwd=tmp_path, **PIPES) as game:
        read_to_the_prompt(game.stdout.fileno())
        game.send_signal(signal.SIGHUP)
        game.communicate(ALWAYS_FIRST.encode())
    assert (game.returncode, files(tmp_path)) == (0, ["game"])


@pytest.mark.parametrize("moment", ["fsync", "replace"])
def test_ctrl_c_in_the_middle_of_a_save(truc_command, monkeypatch, moment):
    real = getattr(os, moment)

    def interrupted(*arguments):
        monkeypatch.setattr(os, moment, real)
        real(*arguments)
        raise KeyboardInterrupt

    keyboard = meanwhile(lambda: monkeypatch.setattr(os, moment, interrupted), "truc\n")
    run = truc_command("play --seed 1 --opponent random", keyboard)
    assert run.code == 130
    assert saved_state().history[-1] == truc.Truc(0)


@needs_sh
@pytest.mark.parametrize("closed", ["<&-", "0>/dev/null", ">&-", "<&- >&- 2>&-"])
def test_a_closed_stream_gives_no_traceback(closed, tmp_path):
    command = ["sh", "-c", f'exec "$@" {closed}', "sh", *PLAY]
    run = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, check=False)
    assert (run.returncode, run.stderr, len(kept())) == (0, b"", 1)


@pytest.mark.parametrize("arguments", ["check -", "replay -", "arena random random --games 2"])
def test_the_other_commands_do_without_streams(arguments, monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert main(arguments.split()) == ("-" in arguments.split())


def test_a_closed_pipe_says_where_the_game_is(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(
        PLAY, cwd=tmp_path, input=b"", stdout=writer, stderr=subprocess.PIPE, check=False
    )
    os.close(writer)
    assert run.returncode == 141
    assert run.stderr.split()[:4] == b"The game is saved.".split()
    assert advised(run.stderr.decode()) == ["play", "--resume", str(*kept())]


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL], ids=["posix", "windows"])
@pytest.mark.parametrize("arguments", ["play --watch --opponent random", "check sample"])
def test_output_cut_by_head_ends_quietly(truc_command, monkeypatch, code, arguments):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(code, os.strerror(code))

    Path("sample").write_text('[Dealer "0"]')
    monkeypatch.setattr("sys.stdout", Closed())
    assert (truc_command(arguments), kept()) == ((141, "", ""), [])


@pytest.mark.parametrize(
    ("platform", "name", "shown"),
    [
        ("linux", "Ana&Bo", "'Ana&Bo'"),
        ("linux", "-a", shlex.quote(f".{os.sep}-a")),
        ("win32", "Ana&Bo", '"Ana&Bo"'),
        ("win32", "l'été", '"l\'été"'),
        ("win32", r"jeux\été.json", r"jeux\été.json"),
    ],
)
def test_the_printed_command_suits_the_shell(monkeypatch, platform, name, shown):
    monkeypatch.setattr("sys.platform", platform)
    assert command_line("review", Path(name)) == f"truc review {shown}"


@pytest.mark.parametrize("typed", ["quit\n", "1\n1\n1\nquit\n"], ids=["idle", "playing"])
def test_two_resumes_of_one_file_both_keep_their_game(truc_command, tmp_path, typed):
    truc_command("play --seed 1 --opponent random --save game.json")
    theirs = []

    def the_other_plays():
        subprocess.run([*PLAY, "--resume=game.json"], input=b"1\n" * 20, check=True)
        theirs.append(Path("game.json").read_bytes())

    run = truc_command("play --resume game.json", meanwhile(the_other_plays, typed))
    assert [Path("game.json").read_bytes()] == theirs
    assert "something else has written it" in run.out
    assert advised(run.out) == ["play", "--resume", str(*kept())]
    assert 0 < saved_state().step < saved_state("game.json").step


def test_a_save_deleted_during_the_game_comes_back(truc_command):
    truc_command("play --opponent random --save game", meanwhile(Path("game").unlink, "1\n"))
    assert files() == ["game"]


def test_a_record_does_not_replace_a_file_that_appeared(truc_command):
    keyboard = meanwhile(lambda: Path("game").write_text("precious"), ALWAYS_FIRST)
    run = truc_command("play --opponent random --longs-to-win 1 --record game", keyboard)
    [instead] = [path for path in kept() if path.suffix == ".truc"]
    assert (run.code, run.err) == (1, f"truc: game: File exists. The record is in {instead}\n")
    assert (Path("game").read_text(), files()) == ("precious", ["game"])
    *_, last = record.replay(record.read(instead.read_bytes()))
    assert last.is_over


def test_a_game_whose_own_folder_is_gone_moves_to_the_command_s(truc_command):
    Path("gone").mkdir()
    keyboard = meanwhile(lambda: shutil.rmtree("gone"), "quit\n")
    run = truc_command("play --opponent random --save gone/game", keyboard)
    assert advised(run.out) == ["play", "--resume", str(*kept())]


@pytest.fixture
def fill_the_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr("os.fsync", full)


@pytest.mark.parametrize("typed", ["1\n1\nquit\n", ALWAYS_FIRST], ids=["quit", "finished"])
def test_a_full_disk_leaves_the_old_save_and_says_how_far_it_goes(
    truc_command, fill_the_disk, typed
):
    truc_command("play --seed 1 --opponent random --save game.json")
    before = Path("game.json").read_bytes()
    fill_the_disk()
    run = truc_command("play --resume game.json", typed)
    assert run.out.count("cannot be saved for now") == 1
    assert ("is kept" in run.out, "The game is saved." in run.out) == (False, False)
    assert (run.code, advised(run.err)) == (1, ["play", "--resume", "game.json"])
    assert "No space left on device). game.json has the game only as far as round 1." in run.err
    assert ([path.read_bytes() for path in Path().iterdir()], kept()) == ([before], [])


@pytest.mark.parametrize("options", ["", "--save game", "--record game"])
def test_or_that_nothing_is_saved(truc_command, monkeypatch, truc_home, fill_the_disk, options):
    monkeypatch.setattr("truc._cli.files.require_new", lambda *_: None)  # There was room then.
    fill_the_disk()
    run = truc_command(f"play --opponent random --longs-to-win 1 {options}", ALWAYS_FIRST)
    assert (run.code, files(), kept()) == (1, [], [])
    assert run.err.endswith(f"not saved anywhere ({truc_home}: No space left on device).\n")
    assert ("The record is not written" in run.err) == ("--record" in options)


def test_a_save_that_another_has_written_is_not_said_to_hold_the_game(truc_command, fill_the_disk):
    truc_command("play --seed 2 --save theirs")
    keyboard = meanwhile(lambda: (Path("theirs").replace("game"), fill_the_disk()), "quit\n")
    assert "not saved anywhere" in truc_command("play --seed 1 --save game", keyboard).err


def test_a_full_disk_is_no_matter_if_nothing_was_played_since(truc_command, fill_the_disk):
    run = truc_command("play --seed 1", meanwhile(fill_the_disk, "quit\n"))
    assert (run.code, run.err, advised(run.out)) == (0, "", ["play", "--resume", str(*kept())])


def test_the_game_is_saved_again_once_there_is_room(truc_command, monkeypatch, fill_the_disk):
    keyboard = meanwhile(lambda real=os.fsync: monkeypatch.setattr("os.fsync", real), "1\n")
    fill_the_disk()
    run = truc_command("play --seed 1", keyboard)
    assert (run.code, "cannot be saved" in run.out, saved_state().step > 1) == (0, True, True)
