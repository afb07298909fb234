"""Training for four: its arrays against the engine, its gradient, and its files."""

import doctest
from random import Random

import numpy as np
import pytest
from attrs import evolve

import truc
from tests.benchmarks.four import Side, duel, weights_of
from truc import FormatError, Rules, TrucError, solver, strategy, turns
from truc._cli import main
from truc._model import network_file
from truc._model.facts import STAKES
from truc._model.graph import ENDS, first_position_at, from_dealer
from truc._model.network import stakes_at
from truc.solver import _four as trainer
from truc.solver._four import layers, self_play
from truc.solver._four.curriculum import tables_around
from truc.solver._four.decisions import lay_out

FOUR = Rules(players=4, longs_to_win=2)
OTHER = evolve(
    FOUR,
    timing="own_turn",
    answer_order="caller",
    lead_after_rotten="last_top",
    rotten_goes_to="next",
)
TRAIN = ["--players", "4", "--longs-to-win", "2", "--seed", "5", "--steps", "12"]
#: Compiling the trainer takes longer than all the solver's quick tests together.
slow = pytest.mark.slow


@pytest.fixture(scope="module")
def layout():
    """Short stages, and one layout for every test, since building it is slow."""
    built = lay_out((FOUR, OTHER))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trainer, "STAGE", 5)
        patch.setattr(trainer, "tables_around", lambda rules: {FOUR: 0.5, OTHER: 0.5})
        patch.setattr(trainer, "lay_out", lambda tables: built)
        yield built


@pytest.fixture(scope="module")
def trained(layout, tmp_path_factory):
    path = tmp_path_factory.mktemp("trained") / "four.strategy"
    assert main(["solve", str(path), *TRAIN, "--workers", "1"]) == 0
    return path


def network_in(path):
    return network_file.read(path.read_bytes())[0]


@slow
def test_the_example_of_train_runs_and_takes_any_house_rule():
    # It comes first, before ``layout`` narrows the training.
    text = solver.train.__doc__.replace("  # doctest: +SKIP", "")
    text = text.replace("Rules(players=4)", "Rules(players=4, rotten_goes_to='next')")
    example = doctest.DocTestParser().get_doctest(text, {}, "train", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, 3)


def test_other_house_rules_are_practised_too():
    tables = tables_around(OTHER)
    assert sum(tables.values()) == pytest.approx(1)
    assert tables[OTHER] > 0.5
    assert {rules.timing for rules in tables} == {"any_time", "own_turn"}
    assert len({rules.lead_after_rotten for rules in tables}) == 4


@slow
@pytest.mark.parametrize("rules", [FOUR, OTHER])
def test_the_trainer_plays_the_engines_game_and_thinks_as_the_bot_does(
    layout, trained, rules, monkeypatch
):
    """Random rounds are followed in the arrays, and their chances compared with the advice."""
    monkeypatch.setattr("truc._model.network.RAREST", 0)
    network, solution, game = network_in(trained), strategy.load(trained), layout.decisions
    net, play = layers.layers_of(weights_of(network, layout.facts)), self_play.new_trajectory()
    rng, endings = Random(0), set()
    for seed in range(150):
        dealer, score = seed % 4, truc.Score((seed % 2, 1), (seed % 3, seed % 5 % 3))
        start = truc.new_game(rules, seed=seed, dealer=dealer, score=score)
        turn = turns.Turn.first(truc.apply(start, truc.Deal(dealer)))
        hands = turn.state.hands[dealer:] + turn.state.hands[:dealer]
        cards = [[truc.strength(card, rules) for card in hand] for hand in hands]
        self_play.pick_up(game, play, np.array(cards))
        stakes = stakes_at(network, from_dealer(score, dealer), rules)
        stakes = np.array([stakes, stakes.turned()], np.float32)
        at, remembered = layout.starts[first_position_at(from_dealer(score, dealer), rules)][0], 0
        while at >= 0:
            seat = (game.seat[at] + dealer) % 4
            while turn.seat != seat:  # It is asked only whether it declares.
                assert truc.Truc(turn.seat) not in truc.legal_actions(turn.state)
                turn = turn.after(None)
            advice = solution.advice(truc.view(turn.state, seat))
            self_play.policy(game, net, stakes, play, 0, at, remembered)
            if game.of_card[at]:
                plays = [choice for choice in advice if isinstance(choice, truc.Play)]
                choice = rng.choice(plays)
                hand = sorted(truc.strength(card, rules) for card in turn.state.hands[seat])
                option = hand.index(truc.strength(choice.card, rules))
                expected = advice[choice] / sum(map(advice.get, plays))
                assert play.chances[0, option] == pytest.approx(expected, abs=1e-4)
            else:
                yes, *others = advice
                assert play.chances[0, 1] == pytest.approx(advice[yes], abs=1e-4)
                option = int(rng.random() < (0.05 if turn.state.phase == "play" else 0.5))
                choice = yes if option else others[0]
            if game.of_card[at] or not isinstance(choice, truc.Play):
                turn = turn.after(choice)
            at, remembered = self_play.take(game, play, at, option, remembered)
        result, (team, token) = turn.state.last_round, ENDS[~at]
        assert (result.winning_team, result.token) == (token and (team + dealer) % 2, token)
        endings.add(result.ending)
    assert endings >= {"tricks", "given_up", "passed"}


@slow
def test_backpropagation_agrees_with_finite_differences():
    rng = np.random.default_rng(0)
    weights, upstream = trainer.untrained(5, rng)[0], rng.normal(size=6)
    net, units, gradient = layers.layers_of(weights), layers.new_activations(1), 0 * weights
    units.active[0, 0, :3], units.values[0, 0, :3], units.counts[0, 0] = (0, 2, 4), (-0.5, 1, 1), 3

    def height(weights):
        inputs, hidden, outputs = layers.layers_of(weights)
        wide = np.maximum(inputs[2] + inputs[4] - 0.5 * inputs[0], 0)
        return (
            np.maximum(wide @ hidden[:-1] + hidden[-1], 0) @ outputs[:-1] + outputs[-1]
        ) @ upstream

    layers.forward(net, units, 0)
    assert units.outputs[0] @ upstream == pytest.approx(height(weights), abs=1e-6)
    units.outputs[0] = upstream
    layers.backward(layers.transpose(net), units, 0, layers.layers_of(gradient))
    for nudge in 1e-7 * rng.normal(size=(5, len(weights))):
        rise = height(weights + nudge) - height(weights - nudge)
        assert 2 * gradient @ nudge == pytest.approx(rise, rel=1e-3)


@slow
def test_a_little_training_beats_none(layout, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "learning_rate", lambda step, steps: 0.005)  # No time to warm up.
    solver.train(FOUR, tmp_path / "longer", steps=20)
    network = network_in(tmp_path / "longer")
    untrained = trainer.untrained(len(layout.facts), np.random.default_rng(0))[0]
    sides = Side(weights_of(network, layout.facts), network), Side(untrained, network)
    assert duel(layout, FOUR, sides, 1000) > 0.55


@slow
def test_a_training_survives_a_stop_and_a_file_that_takes_its_path(trained, tmp_path):
    path, steps = tmp_path / "again", []

    def stop(done, total):
        if done == 7:
            raise KeyboardInterrupt

    def take_the_path(done, total):
        steps.append(done)
        path.write_text("mine")

    with pytest.raises(KeyboardInterrupt):
        solver.train(FOUR, path, seed=5, steps=12, workers=2, progress=stop)
    with pytest.raises(TrucError, match=r"unfinished.*seed 5"):
        solver.train(FOUR, path, seed=6, steps=12)
    with pytest.raises(TrucError, match=r"kept in .*again\.partial"):
        solver.train(FOUR, path, seed=5, steps=12, workers=100, progress=take_the_path)
    assert (steps, path.read_text()) == ([6, 7, 8, 9, 10, 11, 12], "mine")

    path.unlink()
    solver.train(FOUR, path, seed=5, steps=12, progress=pytest.fail)
    assert path.read_bytes() == trained.read_bytes()
    assert list(tmp_path.iterdir()) == [path]


@slow
def test_it_finishes_when_another_file_takes_the_place_of_its_saved_work(trained, tmp_path):
    path, other = tmp_path / "again", tmp_path / "again.partial"
    solver.train(FOUR, path, seed=5, steps=12, progress=lambda *_: other.write_text("mine"))
    assert (path.read_bytes(), other.read_text()) == (trained.read_bytes(), "mine")


@slow
def test_another_seed_gives_other_weights(trained, tmp_path):
    solver.train(FOUR, tmp_path / "other", seed=-5, steps=12)
    assert network_in(trained).hidden != network_in(tmp_path / "other").hidden


@slow
def test_a_finished_training_is_neither_done_again_nor_written_over(trained, capsys):
    before = trained.stat().st_mtime_ns
    assert main(["solve", str(trained), *TRAIN]) == 0
    assert main(["solve", str(trained), *TRAIN, "--seed", "6"]) == 1
    assert "name a new file" in capsys.readouterr().err
    assert trained.stat().st_mtime_ns == before


def test_one_changed_byte_anywhere_in_a_new_file_is_found(tmp_path):
    network = layers.network_of(trainer.untrained(2, np.random.default_rng(0))[0], list(STAKES))
    content = network_file.write(network, network_file.Training(FOUR, seed=0, steps=1))
    (path := tmp_path / "four").write_bytes(content)
    assert strategy.load(path).rules == FOUR
    for place in *range(200), *range(200, len(content), 97):
        path.write_bytes(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])
        with pytest.raises(FormatError):
            strategy.load(path)


def test_another_file_in_the_place_of_saved_work_is_named_before_any_work(tmp_path):
    (tmp_path / "four.partial").write_text("notes")
    with pytest.raises(TrucError, match=r"four\.partial is damaged"):
        solver.train(FOUR, tmp_path / "four")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("new --players 4 --compact small", "--compact is only for --players 2"),
        ("new --players 4 --tolerance 0.1", "--tolerance is only for --players 2"),
        ("new --seed 0", "--seed is only for --players 4"),
        ("nowhere/new --players 4", "nowhere"),
    ],
)
def test_a_wrong_command_is_refused(line, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["solve", *line.split()]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "error"),
    [({"steps": 0}, TrucError), ({"workers": 0}, TrucError), ({"seed": 0.5}, TypeError)],
)
def test_a_wrong_argument_is_named(options, error, tmp_path):
    with pytest.raises(error, match=min(options)):
        solver.train(FOUR, tmp_path / "file", **options)
