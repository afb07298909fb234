import tracemalloc
from importlib import resources
from itertools import product
from random import Random

import pytest
from hypothesis import given

import truc
from tests.cases import PAIRS, TWO
from tests.table import table
from truc import FormatError, Rules, Score, TrucError, analysis, bots, strategy, testing
from truc._model import facts, network
from truc._model import network_file as file
from truc.strategy import win_probability

SHIPPED = (resources.files("truc.strategy") / "default.strategy").read_bytes()
#: In format 1, which has no checksum to catch every change first.
UNCHECKED = SHIPPED.replace(b'"format":2', b'"format":1', 1)[:-4]
RULES = Rules()


def test_the_shipped_file_is_within_5_megabytes():
    assert len(SHIPPED) <= 5_000_000


def test_chances_are_symmetric_and_grow_with_each_token():
    for a, b, c, d, dealer in product(range(7), range(7), range(3), range(3), range(2)):
        score = Score((a, b), (c, d))
        chance = win_probability(score, dealer, 0, RULES)
        assert chance == round(chance, 4)
        assert chance + win_probability(score, dealer, 1, RULES) == pytest.approx(1)
        assert chance == win_probability(Score((b, a), (d, c)), 1 - dealer, 1, RULES)
        for token in truc.Token:
            assert win_probability(truc.award(score, 0, token, RULES), dealer, 0, RULES) > chance


def test_a_finished_or_impossible_score():
    assert [win_probability(Score((7, 2)), 0, team, RULES) for team in (0, 1)] == [1, 0]
    with pytest.raises(TrucError, match="impossible"):
        win_probability(Score((8, 2)), 0, 0, RULES)


@pytest.mark.parametrize("rules", [{"players": 4}, {"longs_to_win": 8}, {"timing": "own_turn"}])
def test_rules_that_were_not_solved_are_refused(rules):
    with pytest.raises(TrucError, match="is not solved"):
        win_probability(Score(), 0, 0, Rules(**rules))
    with pytest.raises(TrucError, match="is not solved"):
        strategy.load().advice(truc.view(truc.new_game(Rules(**rules)), 0))


@given(testing.states(RULES))
def test_advice_is_legal_and_adds_up_in_any_position(state):
    for seat in (0, 1):
        seen = truc.view(state, seat)
        advice = strategy.load().advice(seen)
        assert sum(advice.values()) == pytest.approx(1)
        assert set(advice) <= {*seen.actions, *[None] * (seat != state.to_act)}


@given(testing.states())
def test_a_hint_is_legal_and_adds_up_under_any_rules(state):
    for seat in range(state.rules.players):
        seen = truc.view(state, seat)
        hint = strategy.hint(seen)
        assert sum(hint.advice.values()) == pytest.approx(1)
        assert set(hint.advice) <= {*seen.actions, *[None] * (seat != state.to_act)}
        assert hint.exact == strategy.load().solves(state.rules)


@pytest.mark.parametrize(
    "rules",
    [
        {"top_rank": "8"},
        {"declarations": "off"},
        {"declarations": "truc"},
        {"answer_order": "caller"},
        {"lead_after_rotten": "last_top"},
    ],
)
def test_rules_that_change_nothing_for_two_are_answered_exactly(rules):
    rules = {"longs_to_win": 4, **rules}
    chance = win_probability(Score((1, 3), (1, 0)), 0, 0, Rules(**rules))
    assert chance == win_probability(Score((4, 6), (1, 0)), 0, 0, RULES)
    top = rules.get("top_rank", "7")
    ours = truc.view(table(f"{top}H KS 9D / AC QD 9H", longs=(1, 3), **rules), 0)
    solved = truc.view(table("7H KS 9D / AC QD 9H", longs=(4, 6)), 0)
    advice = strategy.load().advice
    assert list(advice(ours).values()) == list(advice(solved).values())
    assert strategy.hint(ours).exact


def test_after_a_rotten_trick_a_seat_that_leads_out_of_the_solved_order_takes_the_other_s_part():
    ours = table("KH 7S 9D / KC QD 9H", "0 KH, 1 KC", lead_after_rotten="leader", longs=(3, 1))
    solved = table("KC QD 9H / KH 7S 9D", "0 KC, 1 KH", longs=(1, 3))
    borrowed, exact = strategy.hint(truc.view(ours, 0)), strategy.hint(truc.view(solved, 1))
    assert list(borrowed.advice.values()) == list(exact.advice.values())
    assert not borrowed.exact


@pytest.mark.parametrize("hands", [TWO, "7H KC 9S / 8C KD JH / 9C 9D 10H / 10C 10D JS"])
@pytest.mark.parametrize("name", ["default.strategy", "four.strategy"])
def test_a_shipped_file_hints_at_any_table_wherever_it_is_read_from(name, hands, tmp_path):
    (tmp_path / "copy").write_bytes((resources.files("truc.strategy") / name).read_bytes())
    seen = truc.view(table(hands, timing="own_turn"), 0)
    assert strategy.hint(seen, strategy.load(tmp_path / "copy")) == strategy.hint(seen)
    assert strategy.hint(seen, strategy.load()) == strategy.hint(seen)


def test_after_a_rotten_trick_set_aside_two_play_as_after_a_trick_each():
    aside = table("7H KC 8S / 8C KD JH", "0 7H, 1 JH, 0 KC, 1 KD, 1 truc", rotten_goes_to="next")
    each = table("7H KC 8S / 8C AD JH", "0 7H, 1 JH, 0 KC, 1 AD, 1 truc")
    borrowed, exact = (strategy.hint(truc.view(state, 0)) for state in (aside, each))
    assert borrowed.advice == exact.advice
    assert borrowed.advice[truc.Accept(0)] > 0.99
    assert not borrowed.exact


@pytest.mark.parametrize("lead", ["spoiler", "first_top"])
def test_after_a_rotten_trick_set_aside_the_network_goes_by_its_cards(lead):
    network = strategy.load(resources.files("truc.strategy") / "four.strategy")
    for last, answer in ("7S", truc.Accept(0)), ("9S", truc.GiveUp(0)):
        state = table(
            f"7H KC {last} / 8C KD JH / 9C 10C 9D / 9H 10D 10S",
            "0 7H, 1 JH, 2 9C, 3 9H, 0 KC, 1 KD, 2 10C, 3 10D, 1 truc",
            rotten_goes_to="next",
            lead_after_rotten=lead,
        )
        assert network.advice(truc.view(state, 0))[answer] > 0.9


def test_a_newly_written_file_is_checked_whole(tmp_path):
    written = strategy.load()._policy.file.to_bytes()
    (tmp_path / "new").write_bytes(written)
    assert strategy.load(tmp_path / "new").win_probability(Score(), 0, 0) == 0.5027
    start = written.index(b'"values"')
    digits = [place for place in range(start, start + 30) if written[place] in b"0123456789"]
    for place in *digits, written.index(b'"format"') + 9, len(written) // 2, len(written) - 1:
        changed = written[:place] + bytes([written[place] ^ 3]) + written[place + 1 :]
        (tmp_path / "new").write_bytes(changed)
        with pytest.raises(FormatError, match="damaged"):
            strategy.load(tmp_path / "new")


def test_advice_takes_no_notice_of_declarations():
    advice = [strategy.load().advice(truc.view(table(PAIRS, said), 0)) for said in ("", "1 brelan")]
    assert advice[0] == advice[1]


def test_off_its_own_path_it_keeps_a_sure_win_and_never_gives_the_game_up():
    rng, asked = Random(0), 0
    for seed in range(600):
        score = Score((rng.randrange(7), rng.randrange(7)), (rng.randrange(2), rng.randrange(3)))
        score = score if seed % 3 else Score((6, 6), (2, 2))
        state = truc.new_game(seed=seed, score=score)
        while state.last_round is None:
            if truc.Truc(0) in truc.legal_actions(state) and state.phase == "play":
                called = truc.apply(state, truc.Truc(0))
                # With nines it may be sure to lose, and then either answer will do.
                has_hope = not called.tricks and all(card.rank != "9" for card in called.hands[1])
                if is_sure_to_win(called) or (seed % 3 == 0 and has_hope):
                    asked += 1
                    assert strategy.load().advice(truc.view(called, 1))[truc.Accept(1)] > 0.95
            state = truc.apply(state, rng.choice(calm_actions(state)))
    assert asked > 200


def calm_actions(state):
    legal = truc.legal_actions(state)
    return [action for action in legal if isinstance(action, truc.Play)] or legal


def is_sure_to_win(state):
    """Seat 1 took the first trick, and has a seven for the next."""
    on_table = [play.card for play in state.current_trick if play.seat == 1]
    for_next = on_table or state.hands[1]
    took_first = state.tricks and state.tricks[0].winning_team == 1
    return took_first and any(card.rank == "7" for card in for_next)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a strategy file"),
        (SHIPPED[:1000], "cut short"),
        (SHIPPED[:-1], "cut short"),
        (SHIPPED.replace(b'"format":2', b'"format":3', 1), "upgrade"),
        (SHIPPED.replace(b'"format":2', b'"format":1', 1), "damaged"),
        (UNCHECKED.replace(b'"format":1', b'"format":2', 1), "damaged"),
        (UNCHECKED.replace(b'"longs_to_win":7', b'"longs_to_win":6', 1), "damaged"),
        (SHIPPED + b"!", "damaged"),
        (UNCHECKED.replace(b'"longs_to_win":7', b'"longs_to_win":99', 1), "damaged"),
        (UNCHECKED.replace(b'"players":2', b'"players":4', 1), "damaged"),
        *[
            (UNCHECKED.replace(b'"format":1', b'"format":' + wrong, 1), "damaged")
            for wrong in (b'"1"', b"null", b"0", b"true")
        ],
        *[
            (UNCHECKED.replace(b'"scale":32768', b'"scale":' + wrong, 1), "damaged")
            for wrong in (b"0", b"-1", b"1", b"32767", b"65536", b"1e999", b'"32768"', b"null")
        ],
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file(content, message, tmp_path):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(FormatError, match=message):
        strategy.load(tmp_path / "bad")


@pytest.mark.parametrize("start", [b"", SHIPPED[:20], SHIPPED], ids=["none", "name", "all"])
def test_a_huge_file_is_refused_without_being_read(start, tmp_path):
    with (tmp_path / "huge").open("wb") as stream:
        stream.write(start)
        stream.truncate(200_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(FormatError):
            strategy.load(tmp_path / "huge")
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()


@pytest.fixture
def for_four(tmp_path):
    """A network that says yes to everything, as a file."""
    outputs = [[0.0] * network.NARROW + [9.0 * (n == network.YES)] for n in range(network.OUTPUTS)]
    eager = network.Network(
        dict.fromkeys(facts.STAKES, [0.0] * network.WIDE),
        [[0.0] * (network.WIDE + 1)] * network.NARROW,
        outputs,
    )
    (tmp_path / "four").write_bytes(file.write(eager, file.Training(Rules(players=4), 0, 1)))
    return tmp_path / "four"


def test_a_strategy_for_four_plays_any_game_for_four_and_solves_none(for_four):
    eager = strategy.load(for_four)
    assert eager.rules == Rules(players=4)
    assert not eager.solves(eager.rules)
    hands = "7H 7S 8D / 9C 9D 10H / KH KS QD / AC JD 10S"
    seen = truc.view(table(hands, "0 truc", longs_to_win=3), 1)
    assert strategy.hint(seen, eager) == strategy.Hint({truc.Accept(1): 1}, exact=False)
    assert eager.advice(seen) == {bots.make("expert", solution=for_four)(seen): 1}
    for refused in (
        lambda: eager.win_probability(Score(), 0, 0),
        lambda: analysis.win_chances(truc.view(table(TWO), 0), solution=eager),
        lambda: strategy.hint(truc.view(table(TWO), 0), eager),
    ):
        with pytest.raises(TrucError, match="this strategy is for four players"):
            refused()


def test_a_damaged_block_is_noticed(tmp_path):
    header, _, blocks = SHIPPED.partition(b"}\n")
    (tmp_path / "bad").write_bytes(header + b"}\n" + blocks.replace(b"\x55", b"\x56"))
    with pytest.raises(FormatError, match="damaged"):
        strategy.load(tmp_path / "bad").advice(truc.view(table(TWO), 0))
