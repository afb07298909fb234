"""The folder where every game is kept, and the commands that find a game in it."""

import json
import os
import time
from pathlib import Path

import pytest

import truc
from tests.cli.conftest import (
    ALWAYS_FIRST,
    LAST_ANSWER,
    Keyboard,
    advised,
    files,
    kept,
    saved_state,
)
from tests.platforms import needs_modes
from truc import host


@pytest.fixture
def play(truc_command, monkeypatch):
    """Plays a game that is named, and was last played, on this day of May."""

    def on(day, typed=""):
        Path("typed").write_text(LAST_ANSWER)
        with monkeypatch.context() as patch:
            patch.setattr("time.strftime", lambda _: f"2026-05-{day:02}")
            path = Path(advised(truc_command("play --resume typed", typed).out)[-1])
        os.utime(path, (day * 86400, day * 86400))
        return path

    return on


@pytest.mark.parametrize("answer", ["y\n", "n\n", ""])
def test_a_finished_game_stays_under_its_date_and_time(truc_command, answer):
    Path("typed").write_text(LAST_ANSWER)
    run = truc_command("play --resume typed", Keyboard(f"give up\n{answer}"))
    [path] = kept()
    assert abs(time.mktime(time.strptime(path.name, "%Y-%m-%d_%H-%M-%S.json")) - time.time()) < 4000
    assert (run.code, saved_state().is_over, files()) == (0, True, ["typed"])
    assert f"The game is kept in {path}." in run.out


def test_so_it_does_if_the_review_is_interrupted(truc_command, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    Path("typed").write_text(LAST_ANSWER)
    with monkeypatch.context() as patch:
        patch.setattr("truc.analysis.report", interrupt)
        run = truc_command("play --resume typed", Keyboard("give up\ny\n"))
    assert (run.code, "Mistakes: 1." in truc_command(advised(run.out)).out) == (130, True)


def test_games_of_one_second_have_a_file_each(play):
    assert [play(1).name for _ in range(3)] == [f"2026-05-01{n}.json" for n in ("", "_2", "_3")]


@pytest.mark.parametrize("setting", [None, ""])
def test_the_folder_is_in_the_user_s_home(truc_command, monkeypatch, tmp_path, setting):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "ana"))
    monkeypatch.delenv("TRUC_HOME")
    if setting is not None:
        monkeypatch.setenv("TRUC_HOME", setting)
    truc_command("play")
    assert (files(), len(files("ana/.truc"))) == (["ana"], 1)


@needs_modes
def test_only_its_owner_can_look_in(play):
    path = play(1)
    assert (path.parent.stat().st_mode & 0o077, path.stat().st_mode & 0o077) == (0, 0)


def test_a_folder_that_cannot_be_had_is_named_and_the_game_goes_on(truc_command, monkeypatch):
    Path("mine").write_text("precious")
    monkeypatch.setenv("TRUC_HOME", "mine")
    run = truc_command("play --opponent random --longs-to-win 1 --record game", ALWAYS_FIRST)
    assert (run.code, "cannot be saved for now (mine: " in run.out) == (1, True)
    assert run.err.endswith("but its record is in game.\n")
    assert (Path("mine").read_text(), files()) == ("precious", ["game", "mine"])


def test_an_account_with_no_home_is_told_what_to_set(truc_command, monkeypatch):
    monkeypatch.delenv("TRUC_HOME")
    monkeypatch.setattr("os.path.expanduser", lambda path: path)
    for command in "play", "play --resume", "review":
        run = truc_command(command)
        assert (run.code, "set TRUC_HOME" in run.err, files()) == (1, True, [])


def test_a_game_that_is_watched_or_saved_elsewhere_leaves_nothing_there(truc_command):
    truc_command("play --watch --opponent random --longs-to-win 1")
    truc_command("play --save game")
    assert (files(), kept()) == (["game"], [])


@pytest.mark.parametrize(("command", "which"), [("play --resume", "un"), ("review", " ")])
def test_with_no_such_game_each_says_so(truc_command, play, truc_home, command, which):
    refusal = truc_command(command)
    assert (refusal.code, refusal.out, truc_home.exists()) == (1, "", False)
    assert f"{which}finished game in {truc_home}" in refusal.err
    play(1, "give up\n" * (which == "un"))
    assert truc_command(command) == refusal


def test_resume_goes_on_with_the_unfinished_game_played_last(truc_command, play):
    first, second, _ = play(1), play(2), play(3, "give up\n")
    os.utime(first)
    for path in first, second:
        assert not saved_state(path).is_over
        assert truc_command("play --resume --coach", "accept\n" + ALWAYS_FIRST).code == 0
        assert saved_state(path).winner == 0
    assert (len(kept()), truc_command("play --resume").code) == (3, 1)


def test_it_passes_over_what_is_not_the_person_s_and_names_what_is_damaged(
    truc_command, play, truc_home
):
    mine = play(1)
    computers = host.begin(truc.new_game(), [host.Seat("Ana", "random")] * 2)
    (truc_home / "watched.json").write_text(json.dumps(truc.to_dict(computers)))
    (truc_home / "cut.json").write_bytes(mine.read_bytes()[:100])
    run = truc_command("play --resume")
    assert (run.code, advised(run.out)[-1]) == (0, str(mine))
    assert run.err.startswith(f"truc: {truc_home / 'cut.json'}: line 1: this is not JSON")


def test_review_takes_the_finished_game_played_last(truc_command, play):
    _, latest, _ = play(1, ALWAYS_FIRST), play(2, "give up\n"), play(3)
    run = truc_command("review")
    assert (run.code, run.out.startswith(f"\n{latest}\n"), "Mistakes: 1." in run.out) == (0, 1, 1)


def test_it_finds_the_person_wherever_they_sit(truc_command, truc_home):
    table = host.begin(truc.new_game(), [host.Seat("Bo", "random"), host.Seat("Ana")])
    truc_home.mkdir()
    (truc_home / "game.json").write_text(
        json.dumps(truc.to_dict(host.resign(host.advance(table), 0)))
    )
    data = json.loads(truc_command("review --json").out)
    assert (data["seat"], data["player"]) == (1, "Ana")


def test_a_folder_stands_for_its_games_from_the_oldest(truc_command, play, truc_home):
    truc_home.mkdir()
    assert "has no .json or .truc file" in truc_command(["review", truc_home]).err
    second, first = play(2, "accept\nquit\n"), play(1, "give up\n")
    out = truc_command(["review", truc_home]).out
    assert f"100.00  {first}\n  0.00  {second}\n\nTotals\nGames: 2." in out
