import pickle
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.record.games import CLEAN, GAME, contents, is_french
from tests.table import actions, random_game, recorded
from truc import FormatError, TrucError, record, testing
from truc.record import Change, Player

ANA, BO, CY, STAND_IN = Player("Ana"), Player("Bo"), Player("Cy"), Player("Bo", bot=True)
WRITTEN = """\
[Format "1"]
[Player0 "Ana"]
[Player1 "Bo"]
[Dealer "1"]

Round 1: KC 7H 9S / 8C KD JH
  0 plays KC
  Seat 1: bot "Bo" replaces "Bo"
  1 plays 8C
  1 calls Truc, 0 gives up
  # The Truc is refused: one small for team 1. Now longs 0-0, smalls 0-1.
Seat 1: "Bo" replaces bot "Bo"
Round 2: 9C 9D AS / ?? ?? ??
Seat 0: "Cy" replaces "Ana"
Team 0 forfeits
Result: team 1 wins, longs 0-0, smalls 0-1

"""
CHANGES = (Change(2, 1, BO, STAND_IN), Change(5, 1, STAND_IN, BO), Change(6, 0, ANA, CY))
CHANGED = record.read(WRITTEN)
TYPED = '[Player0 "Ana"]\n[Player1 "Bo"]\n[Dealer "1"]\nRound 1\nAna plays KC\n'
NAMES = st.none() | st.text() | st.sampled_from(["?", "a  b", 'x"]', "e\u0301#", '" replaces "'])
PLAYERS = st.builds(Player, NAMES, st.booleans())


def test_a_change_is_written_where_it_happened():
    assert CHANGED.changes == CHANGES
    assert record.write(CHANGED) == WRITTEN
    assert '\n  Place 1\xa0: robot "Bo" remplace "Bo"\n' in record.write(CHANGED, "fr")


def test_who_plays_at_each_step():
    assert CHANGED.names == ("Ana", "Bo")
    assert [CHANGED.players_at(step) for step in range(8)] == [
        *[(ANA, BO)] * 2,
        *[(ANA, STAND_IN)] * 3,
        (ANA, BO),
        *[(CY, BO)] * 2,
    ]
    assert GAME.players_at(3) == (Player(None), Player(None))


def test_a_bot_that_sat_first_is_known_by_its_leaving():
    game = attrs.evolve(CHANGED, changes=[Change(3, 1, STAND_IN, CY)])
    assert game.players_at(0) == (ANA, STAND_IN)


def test_a_change_counts_in_equality_and_survives_redact():
    assert attrs.evolve(CHANGED, changes=()) != CHANGED
    assert record.redact(CHANGED, None).changes == CHANGES
    assert pickle.loads(pickle.dumps(CHANGED)) == CHANGED


@pytest.mark.parametrize(
    ("left", "came", "english", "french"),
    [
        (BO, STAND_IN, "A bot takes over from Bo.", "Un robot remplace Bo."),
        (STAND_IN, BO, "Bo is back.", "Bo est de retour."),
        (BO, CY, "Cy takes over from Bo.", "Cy remplace Bo."),
        (STAND_IN, CY, "Cy takes over from Bo (bot).", "Cy remplace Bo (robot)."),
        (Player(None), CY, "Cy takes over from Player 1.", "Cy remplace Joueur 1."),
    ],
)
def test_a_change_in_words(left, came, english, french):
    change = Change(0, 1, left, came)
    assert (change.describe(), change.describe("fr")) == (english, french)


@settings(max_examples=40)
@given(testing.games(), st.data(), st.sampled_from(["en", "fr"]))
def test_any_players_at_any_steps_read_back(states, data, lang):
    states = states[: data.draw(st.integers(1, len(states)))]
    game, last = recorded(states), len(states) - 1
    seated = [data.draw(PLAYERS) for _ in range(game.rules.players)]
    changes = []
    for step in sorted(data.draw(st.lists(st.integers(0, last) | st.just(last), max_size=5))):
        seat, came = data.draw(st.integers(0, len(seated) - 1)), data.draw(PLAYERS)
        changes.append(Change(step, seat, seated[seat], came))
        seated[seat] = came
    game = attrs.evolve(game, changes=changes, headers={"Player0": "Renamed"})
    written = record.write(game, lang)
    assert all(line.replace("\xa0", " ").isprintable() for line in written.split("\n"))
    assert contents((written * 2 + CLEAN).encode()) == [game, game, GAME]


def test_the_text_that_a_record_remembers_follows_its_changes():
    game = recorded(random_game(3, longs_to_win=2))
    for changes in (), CHANGES[:1], CHANGES, CHANGES[1:], ():
        game = attrs.evolve(game, changes=changes)
        assert record.read(record.write(game)).changes == changes


@pytest.mark.parametrize(("lang", "joint"), [("fr", b""), ("en", b"\n")])
def test_a_change_that_is_cut_is_never_another_and_costs_no_other_game(lang, joint):
    changes = [Change(0, 1, Player(None, bot=True), Player('É#"]')), CHANGES[2]]
    whole = record.write(attrs.evolve(CHANGED, changes=changes), lang).encode()
    other = attrs.evolve(GAME, headers={"Scores": "none"})
    for cut in range(whole.index(b"\n\n"), len(whole)):
        first, last = contents(whole[:cut] + joint + record.write(other).encode())
        assert last == other, whole[:cut]
        if not isinstance(first, FormatError):
            assert list(first.changes) == changes[: len(first.changes)]


@pytest.mark.parametrize(
    "line",
    ['- SEAT 1 :  "Cy"  replaces "Bo". # late', "Place 1 : « Cy » remplace « Bo »\u200e"],
)
def test_after_a_change_the_newcomer_acts_by_name(line):
    game = record.read(f"{TYPED}{line}\nCy plays 8C")
    assert game.changes == (Change(2, 1, BO, CY),)
    assert game.rounds[0].actions == actions("0 KC, 1 8C")
    with pytest.raises(FormatError, match="line 7"):
        record.read(f"{TYPED}{line}\nBo plays 8C")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('Seat 2: "Cy" replaces "Bo"', "line 6: there is no seat 2"),
        ('Seat 0: "Cy" replaces "Bo"', "line 6: .* not the one"),
        ('Seat 1: bot "Bo" replaces "Bo"\nSeat 1: "Cy" replaces "Bo"', "line 7: .* not the one"),
        (f'Seat 1: "{"x" * 10_001}" replaces "Bo"', "line 6: .* limited"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_change_is_refused_at_its_line(lines, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        record.read(TYPED + lines)
    assert is_french(caught.value)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ([Change(8, 1, BO, CY)], "the last is 7"),
        ([Change(-1, 1, BO, CY)], "in order"),
        ([CHANGES[2], CHANGES[0]], "in order"),
        ([Change(1, 2, BO, CY)], "no seat 2"),
        ([CHANGES[0], CHANGES[0]], "not the one"),
    ],
)
def test_changes_made_by_hand_are_checked(changes, cause):
    with pytest.raises(TrucError, match=cause):
        attrs.evolve(CHANGED, changes=changes)


def test_a_record_cannot_be_cut_back_past_a_change():
    with pytest.raises(TrucError, match="changes hands at step 6"):
        attrs.evolve(CHANGED, rounds=CHANGED.rounds[:1], forfeited=None)


def test_wrong_types():
    for make in (
        lambda: Player(3),
        lambda: Player("Bo", "expert"),
        lambda: Change(0, 1, "Bo", CY),
        lambda: Change("0", 1, BO, CY),
        lambda: attrs.evolve(CHANGED, changes=[(0, 1, BO, CY)]),
    ):
        with pytest.raises(TypeError):
            make()


def test_the_frozen_sample():
    english, french = contents(
        (Path(__file__).parents[1] / "samples/record-1-changes.truc").read_bytes()
    )
    assert english == french
    assert english.changes == (
        Change(0, 0, Player(None, bot=True), Player('Zoé  "Z" #1')),
        Change(2, 1, BO, STAND_IN),
        Change(5, 1, STAND_IN, BO),
        Change(7, 1, BO, CY),
    )
    assert (english.names, english.forfeited) == ((None, "Bo"), 0)
