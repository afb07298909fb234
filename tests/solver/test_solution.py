"""Solving, certifying and compacting small games; and the certificate of the shipped file."""

from random import Random

import numpy as np
import pytest
from attrs import evolve

import truc
from tests.solver.conftest import TINY_GAME, TOLERANCE
from truc import FormatError, Rules, Score, TrucError, arena, bots, solver, strategy
from truc._cli import main
from truc.solver import _dense


def unpacked(path):
    return _dense.unpack(strategy.load(path)._policy.file)


def check_certificate(solution, tolerance):
    found = solver.certify(solution)
    assert 0.5 <= found.win_rate < 0.5 + 2 * tolerance
    leading = solution.win_probability(Score(), dealer=1, team=0)
    assert 1 - found.dealing_first - 1e-4 <= leading <= found.leading_first + 1e-4


def test_the_solution_is_nearly_unbeatable_and_its_values_are_within_the_certificate(tiny_file):
    check_certificate(strategy.load(tiny_file), TOLERANCE)


def test_it_plays_on_for_a_rotten_trick_that_goes_to_the_next(tiny_file):
    solution, state = strategy.load(tiny_file), truc.new_game(TINY_GAME, dealer=1)
    assert not solution.solves(evolve(TINY_GAME, rotten_goes_to="first"))
    for last, answer in ("7H", truc.Accept(0)), ("9H", truc.GiveUp(0)):
        # Seat 0 takes a trick, the next is rotten, and seat 1 calls before leading the third.
        played = truc.deal(state, [["AH", "KH", last], ["JS", "KS", "8S"]])
        for seat, card in (0, "AH"), (1, "JS"), (0, "KH"), (1, "KS"):
            played = truc.apply(played, truc.Play(seat, card))
        assert solution.advice(truc.view(truc.apply(played, truc.Truc(1)), 0))[answer] > 0.9


def spoiled(original, path, answers):
    """The solution, with the questions that end in these marks always answered so."""
    stored = unpacked(original)
    for name, rows in stored.questions.items():
        if name[-1] in answers:
            stored.levels[:, rows.start : rows.stop] = answers[name[-1]] * stored.scale
    path.write_bytes(_dense.pack(stored))
    return strategy.load(path)


def test_the_certificate_finds_that_never_accepting_loses_every_game(tiny_file, tmp_path):
    timid = spoiled(tiny_file, tmp_path / "timid", {"?": 0, "l": 0, "d": 0})
    assert solver.certify(timid).win_rate == pytest.approx(1)


@pytest.mark.slow
def test_the_certificate_does_not_peek(tiny_file, tmp_path):
    # Every round is played for the game, so cards decide: a responder that saw them would still
    # not win all, but would be far above this.
    solution = strategy.load(tiny_file)
    rash = spoiled(tiny_file, tmp_path / "rash", {"?": 1, "l": 1, "d": 1})
    found = solver.certify(rash).win_rate
    assert 0.52 < found < 0.7
    players = [lambda seed, s=s: bots.make("expert", seed, solution=s) for s in (solution, rash)]
    assert arena.match(*players, games=300, rules=TINY_GAME).interval[0] < found


@pytest.mark.slow
def test_the_values_are_what_the_expert_gets_on_the_real_engine(tiny_file):
    solution, wins, games = strategy.load(tiny_file), 0, 2000
    bot, start = bots.make("expert", 0, solution=solution), Score(smalls=(1, 0))
    for seed in range(games):
        state = truc.new_game(TINY_GAME, seed=seed, dealer=0, score=start)
        *_, last = truc.turns.play(state, [bot, bot])
        wins += last.winner == 0
    assert wins / games == pytest.approx(solution.win_probability(start, 0, 0), abs=0.04)


@pytest.mark.slow
def test_the_command_solves_compacts_and_certifies_a_game_with_fortials(tmp_path, capsys):
    full, small = tmp_path / "full.strategy", tmp_path / "small.strategy"
    rules = "--longs-to-win 1 --smalls-per-long 2 --declarations truc --rotten-goes-to next"
    line = ["solve", str(full), "--compact", str(small), "--tolerance", "0.0005", *rules.split()]
    assert main(line) == 0
    assert capsys.readouterr().out.count("a best response wins 50.0") == 2
    check_certificate(solution := strategy.load(full), 0.0005)
    assert small.stat().st_size < full.stat().st_size * 0.7
    assert main(["solve", str(full)]) == 1
    assert main(["play", "--watch", "--strategy", str(small)]) == 0

    # A declaration that calls is answered as any Truc.
    game = truc.new_game(solution.rules, dealer=1)
    state = truc.deal(game, [["AH", "AS", "AD"], ["7C", "7D", "7H"]])
    declared = truc.apply(state, truc.Declare(0, "brelan"))
    assert solution.advice(truc.view(declared, 1))[truc.Accept(1)] > 0.99


@pytest.mark.slow
def test_the_shipped_strategy_is_beaten_as_seldom_as_the_manual_says():
    assert solver.certify(strategy.load()).win_rate == pytest.approx(0.501338, abs=5e-7)


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        (Rules(players=4), {}, "two players"),
        (Rules(longs_to_win=99), {}, "limit is 2500"),
        (Rules(), {"tolerance": float("nan")}, "tolerance"),
        (Rules(), {"workers": 0}, "workers"),
    ],
)
def test_what_cannot_be_solved(rules, options, message, tmp_path):
    with pytest.raises(TrucError, match=message):
        solver.solve(rules, tmp_path / "file", **options)
    assert not list(tmp_path.iterdir())


# The file


def test_the_certificate_reads_the_same_chances_as_the_expert(tiny_file):
    file, stored, rng = strategy.load(tiny_file)._policy.file, unpacked(tiny_file), Random(0)
    questions = list(stored.questions.items())
    for _ in range(300):
        (name, rows), place = rng.choice(questions), rng.randrange(len(stored.scores))
        expected = stored.levels[place, rows] / stored.scale
        assert file.chances_of_yes(place, name, range(len(rows))) == list(expected)


def test_a_file_holds_exactly_its_levels(tiny_file, tmp_path):
    stored = unpacked(tiny_file)
    questions = dict(list(stored.questions.items())[:300])
    shape = len(stored.scores), sum(map(len, questions.values()))
    noise = np.random.default_rng(0).integers(1, 2**16, shape).astype(np.uint16)
    (tmp_path / "noise").write_bytes(_dense.pack(evolve(stored, questions=questions, levels=noise)))
    assert (unpacked(tmp_path / "noise").levels == noise).all()


def test_one_changed_digit_anywhere_in_the_header_is_found(tiny_file, tmp_path):
    content, changed = tiny_file.read_bytes(), tmp_path / "changed"
    header = content[: content.index(b"}\n")]
    for place in [place for place, byte in enumerate(header) if chr(byte).isdigit()][::9]:
        changed.write_bytes(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])
        with pytest.raises(FormatError):
            strategy.load(changed)


# Stopping, and other people's files


def test_a_solve_survives_a_stop_and_a_file_that_takes_its_path(tiny_file, tmp_path):
    path, parts, ticks = tmp_path / "again", tmp_path / "again.parts", []

    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    def take_the_path(done, total):
        ticks.append(done)
        path.write_text("mine")

    with pytest.raises(KeyboardInterrupt):
        solver.solve(TINY_GAME, path, tolerance=TOLERANCE, progress=stop)
    with pytest.raises(TrucError, match=r"unfinished solve .* tolerance of 0\.002"):
        solver.solve(TINY_GAME, path)
    with pytest.raises(TrucError, match=r"kept in .*again\.parts"):
        solver.solve(TINY_GAME, path, tolerance=TOLERANCE, workers=1, progress=take_the_path)
    assert (ticks[0], path.read_text()) == (1, "mine")

    path.rename(parts / "notes")
    ticks.clear()
    solver.solve(TINY_GAME, path, tolerance=TOLERANCE, progress=lambda done, _: ticks.append(done))
    assert ticks == [4]
    assert path.read_bytes() == tiny_file.read_bytes()
    assert [each.name for each in parts.iterdir()] == ["notes"]


def test_a_finished_solve_leaves_only_its_file_and_is_not_done_again(tiny_file):
    before = tiny_file.stat().st_mtime_ns
    assert solver.solve(TINY_GAME, tiny_file, tolerance=TOLERANCE, progress=pytest.fail).rules
    assert (list(tiny_file.parent.iterdir()), tiny_file.stat().st_mtime_ns) == ([tiny_file], before)


@pytest.mark.parametrize(
    "write",
    [
        lambda solution, path: solver.solve(TINY_GAME, path, tolerance=TOLERANCE / 2),
        lambda solution, path: solver.solve(Rules(), path, tolerance=TOLERANCE),
        lambda solution, path: solver.compact(solution, path),
        lambda solution, path: solver.train(Rules(players=4), path),
    ],
)
def test_a_path_that_is_taken_is_refused_before_any_work(write, tiny_file, tmp_path):
    contents = {tmp_path / "notes": b"mine", tmp_path / "solution": tiny_file.read_bytes()}
    for path, content in contents.items():
        path.write_bytes(content)
    for path in *contents, tmp_path:
        with pytest.raises(TrucError, match="name a new file"):
            write(strategy.load(tiny_file), path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == contents
