import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import truc
from tests.cases import TWO
from tests.cli.conftest import (
    ALWAYS_FIRST,
    LAST_ANSWER,
    Keyboard,
    advised,
    files,
    kept,
    saved,
    saved_state,
    words,
)
from tests.platforms import needs_a_pty, needs_links
from tests.table import actions, table
from truc import analysis, host, record
from truc.record import Change, Player


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--watch",
        "--players 4 --longs-to-win 1",
        "--opponent random --quick --top-rank 8",
        "--rotten-goes-to next --longs-to-win 2",
    ],
)
def test_a_whole_game(truc_command, options):
    run = truc_command(f"play --seed 1 --record game.truc {options}", ALWAYS_FIRST)
    *_, last = record.replay(record.read(Path("game.truc").read_bytes()))
    assert (run.code, run.err, last.is_over) == (0, "", True)
    assert f"Round {last.round_number}." in run.out
    assert files() == ["game.truc"]


def test_a_seed_fixes_how_a_record_goes_on(truc_command):
    Path("typed.truc").write_text('[Dealer "0"]\n[Rules "longs_to_win=1"]')
    first, second = (truc_command("play --resume typed.truc --watch --seed 1") for _ in range(2))
    assert (first.code, first) == (0, second)


@pytest.mark.parametrize("command", ["--lang fr play", "play --lang fr-CA"])
def test_in_french(truc_command, command):
    run = truc_command(f"{command} --seed 1 --longs-to-win 1", ALWAYS_FIRST)
    assert advised(run.out)[-2:] == ["--lang", "fr"]
    assert "Votre main" in run.out
    assert "La partie" in run.out


def players(name):
    return [seat.skill if seat.bot == "expert" else seat.bot for seat in saved(name).seats]


@pytest.mark.parametrize(
    ("options", "seated"),
    [
        ("", [None, 1, 1, 1]),
        ("--skill 0.25", [None, 0.25, 1, 0.25]),
        ("--skill 0 --partner-skill 0.5", [None, 0, 0.5, 0]),
        ("--opponent random", [None, "random", 1, "random"]),
        ("--watch --opponent random", ["random"] * 4),
        ("--watch --skill 0 --partner-skill 1", [0, 0, 1, 0]),
    ],
)
def test_the_skill_is_the_opponents(truc_command, options, seated):
    truc_command(f"play --players 4 --longs-to-win 1 --seed 1 --save game {options}")
    assert (players("game"), saved("game").record.changes) == (seated, ())


def test_the_players_are_saved_and_a_flag_comes_before_them(truc_command):
    truc_command("play --skill 0.25 --save game")
    for options, seated, name in [
        ("", 0.25, "North (expert,skill=0.25)"),
        ("--opponent random", "random", "North (random)"),
        ("", "random", "North (random)"),
        ("--skill 1", 1, "North (expert)"),
    ]:
        truc_command(f"play --resume game {options}")
        assert (players("game"), saved("game").seats[1].name) == ([None, seated], name)


def test_those_who_go_on_with_a_record_take_over_from_its_players(truc_command):
    Path("typed").write_text(f'[Player0 "South (random)"]\n[Player1 "Bo"]{LAST_ANSWER}')
    truc_command("play --resume typed")
    assert saved().record.changes == (
        Change(2, 0, Player("South (random)", bot=True), Player("South (human)")),
        Change(2, 1, Player("Bo"), Player("Bo", bot=True)),
    )


def test_a_takeback_does_not_reach_the_part_that_another_person_played(truc_command):
    Path("typed").write_text(
        '[Player0 "Ana"]\n[Player1 "Bo"]\n[Dealer "1"]\n[Rules "timing=own_turn"]\n'
        "Round 1: 10H QD KS / 9C JC AC\n0 KS, 1 9C"
    )
    run = truc_command("play --resume typed", "QD\nundo\nundo\n")
    assert (run.out.count("last move is taken"), saved_state().history) == (
        1,
        actions("0 KS, 1 9C"),
    )


def test_a_record_keeps_its_names_and_its_other_headers(truc_command):
    Path("typed").write_text(f'[Event "Friday"]\n[Player0 "Ana"]{LAST_ANSWER}')
    truc_command("play --resume typed --record game", "give up\n")
    headers = record.read(Path("game").read_bytes()).headers
    assert headers == {"Event": "Friday", "Player0": "Ana", "Player1": "North (expert)"}


def test_a_table_from_another_front_end(truc_command):
    for name, first in ("alone", host.Seat("Bo", "random")), ("together", host.Seat("Bo")):
        begun = host.begin(truc.new_game(seed=1), [first, host.Seat("Ana")])
        Path(name).write_text(json.dumps(truc.to_dict(begun)))
    assert truc_command("play --resume alone").out.startswith("You are North.")
    assert "seats 2 people" in truc_command("play --resume together").err


@pytest.mark.parametrize(("lang", "undo"), [("en", "undo"), ("fr", "Annuler")])
def test_undo_takes_back_a_move_and_the_answer_to_it(truc_command, lang, undo):
    Path("typed").write_text(
        '[Dealer "1"]\n[Rules "timing=own_turn"]\nRound 1: 10H QD KS / 9C JC AC'
    )
    play = f"play --resume typed --seed 1 --lang {lang} --save"
    truc_command(f"{play} untouched")
    run = truc_command(f"{play} undone", f"{undo}\ntruc\n{undo}\n")
    assert (run.code, run.err) == (0, "")
    assert truc.view(saved_state("undone"), 0) == truc.view(saved_state("untouched"), 0)
    assert saved("undone").record == saved("untouched").record
    assert saved("undone").version > saved("untouched").version


def test_a_resumed_game_goes_on_as_it_would_have(truc_command):
    truc_command("play --seed 3 --longs-to-win 2 --record whole", ALWAYS_FIRST)
    truc_command("play --seed 3 --longs-to-win 2 --save half", "1\n" * 3)
    truc_command("play --resume half --record halves", ALWAYS_FIRST)
    assert Path("halves").read_bytes() == Path("whole").read_bytes()


@pytest.mark.parametrize(("lang", "yes"), [("en", "Y"), ("en", ""), ("fr", "oui")])
def test_a_person_is_offered_the_review(truc_command, lang, yes):
    Path("typed").write_text(LAST_ANSWER)
    run = truc_command(f"play --resume typed --save s --lang {lang}", Keyboard(f"give up\n{yes}\n"))
    names = {"en": ["South", "North"], "fr": ["Sud", "Nord"]}[lang]
    review = " ".join(analysis.report(saved("s").record, 0).describe(lang, names))
    assert (run.code, words(run.out).endswith(words(review))) == (0, True)


@pytest.mark.parametrize(
    ("stream", "answer"), [(io.StringIO, "y\n"), (Keyboard, "n\n"), (Keyboard, "")]
)
@pytest.mark.parametrize("option", ["--save", "--record"])
def test_or_is_told_how_to_get_it_later(truc_command, stream, answer, option):
    Path("typed").write_text(LAST_ANSWER)
    run = truc_command(f"play --resume typed {option} game", stream(f"give up\n{answer}"))
    assert run.code == 0
    assert "Mistakes: 1." in truc_command(advised(run.out)).out
    assert "Mistakes: 1." in truc_command("review game").out


@pytest.mark.parametrize(("lang", "undo"), [("en", "undo"), ("fr", "annuler")])
def test_the_last_move_of_a_game_can_be_taken_back(truc_command, lang, undo):
    Path("typed").write_text(LAST_ANSWER)
    keyboard = Keyboard(f"give up\nwhat\n{undo}\naccept\n" + "1\n" * 30)
    run = truc_command(f"play --resume typed --record game --lang {lang}", keyboard)
    assert (run.code, run.err, saved_state().winner) == (0, "", 0)
    assert record.read(Path("game").read_bytes()) == saved().record
    assert advised(run.out)[0] == "review", "nothing but a yes starts the review"


def test_a_record_does_not_outlive_the_ending_that_was_taken_back(truc_command):
    Path("typed").write_text(LAST_ANSWER)
    run = truc_command("play --resume typed --record game", Keyboard("give up\nundo\nquit\n"))
    assert (files(), saved_state().is_over) == (["typed"], False)
    assert advised(run.out)[-2:] == ["--record", "game"]


def test_none_is_offered_to_somebody_who_only_watches(truc_command):
    run = truc_command("play --seed 1 --longs-to-win 1 --watch", Keyboard(""))
    assert (run.code, "review" in run.out.lower()) == (0, False)


def test_without_numpy_four_still_play_and_the_extra_is_named(tmp_path):
    code = "import sys; sys.modules['numpy'] = None; from truc._cli import main; sys.exit(main())"
    env = {**os.environ, "PYTHONPATH": str(Path(truc.__file__).parent.parent)}

    def run(arguments, typed=""):
        command = [sys.executable, "-c", code, *arguments.split()]
        done = subprocess.run(
            command, cwd=tmp_path, env=env, input=typed, capture_output=True, text=True, check=False
        )
        assert "truc-rules[batch]" in done.stderr
        return done

    assert (run("play --players 4 --coach").returncode, files(tmp_path)) == (1, [])
    played = run("play --players 4 --longs-to-win 1 --seed 1 --save game", "?\n" + ALWAYS_FIRST)
    assert (played.returncode, "The expert would choose" in played.stdout) == (0, True)
    assert run("review game --seat 0").returncode == 1


def test_the_end_of_input_loses_nothing(truc_command):
    run = truc_command("play --seed 2 --opponent heuristic", "1\n" * 9)
    before = saved_state()
    assert run.code == 0
    assert truc_command([*advised(run.out), "--record", "r"], ALWAYS_FIRST).code == 0
    game = record.read(Path("r").read_bytes())
    states = list(record.replay(game))
    assert game.headers["Player1"] == "North (heuristic)"
    assert (states[before.step].hands, states[-1].is_over) == (before.hands, True)


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--save mine", 1, "mine exists"),
        ("--record mine", 1, "mine is taken"),
        ("--record no/where", 1, "where: No such file"),
        ("--record new --save new", 1, "new is taken"),
        ("--resume .", 1, "truc: .: "),
        ("--opponent oracle", 2, "module:name"),
        ("--lang de-CH", 2, "invalid choice"),
        ("--partner-skill 0.5", 1, "only for --players 4"),
        ("--save no/where", 1, "No such file"),
        ("--resume mine", 1, "no game here"),
        ("--resume start.json --players 4", 1, "cannot change its house rules"),
        ("--opponent search --skill 0.5", 1, "--skill is for the expert"),
        *[(f"--skill={skill}", 2, "from 0 to 1") for skill in ("-1", "50", "nan", "easy")],
        ("--players 3", 2, "invalid choice"),
        ("--longs-to-win 100", 2, "from 1 to 99"),
    ],
)
def test_refusals(truc_command, options, code, message):
    Path("start.json").write_text(json.dumps(truc.to_dict(table(TWO))))
    Path("mine").write_text("precious")
    run = truc_command(f"play {options}")
    assert (run.code, message in run.err) == (code, True)
    assert (Path("mine").read_text(), files()) == ("precious", ["mine", "start.json"])
    assert kept() == []


@needs_links
@pytest.mark.parametrize("flag", ["--record", "--save", "--resume", "--strategy"])
def test_a_looping_link_is_refused(truc_command, flag):
    Path("loop").symlink_to("loop")
    run = truc_command(f"play {flag} loop")
    assert (run.code, "loop: Too many levels" in run.err, files()) == (1, True, ["loop"])


@needs_a_pty
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_in_a_terminal(no_color, coloured):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "truc", "play", "--watch", "--seed=1", "--longs-to-win=1"]
    env = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(command, stdout=theirs, env=env, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) is coloured
    os.close(ours)
    os.close(theirs)


def test_a_strategy_for_four_plays_any_table_for_four_and_no_other(truc_command):
    sample = Path(__file__).parent.parent / "samples/strategy-four-1.strategy"
    Path("mine").write_bytes(sample.read_bytes())
    assert truc_command("play --watch --strategy mine --players 4 --longs-to-win 1").code == 0
    run = truc_command("play --watch --strategy mine --players 2")
    assert (run.code, "mine is for Rules(players=4" in run.err) == (1, True)
