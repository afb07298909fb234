"""Who is playing: a front-end's own bots, stand-ins, takebacks and rematches."""

import sys

import pytest

import truc
from tests.cases import TWO, WON
from tests.host.test_host import ANA, BO, BOT, HANDS, after, until_a_person
from tests.json.values import through_text
from tests.table import random_game, recorded, table
from truc import TrucError, bots, host, record, turns
from truc.host import Seat
from truc.record import Change, Player

CY, FOR_ANA, FOR_BO = Seat("Cy"), Seat("Ana", "expert"), Seat("Bo", "expert")
REX = Seat("Rex", "mine:Rex")


def told(game, shown=None):
    """The log, as each change's sentence and each action's author."""
    lines = []
    for news, players in host.log(game, None, shown):
        match news if isinstance(news, Change) else news.events[0]:
            case Change():
                lines.append(news.describe())
            case truc.Acted(made):
                lines.append(f"{players[made.seat].describe()}: {getattr(made, 'card', 'speaks')}")
            case event:
                lines.append(type(event).__name__)
    return lines


# Own bots


@pytest.mark.parametrize("players", [2, 4])
def test_an_own_bot_is_asked_whenever_a_player_of_the_turns_is(players):
    def watched(seen):
        bot = bots.make("random", 1)
        return lambda view: seen.append(view) or bot(view)

    state = truc.new_game(truc.Rules(players=players, longs_to_win=2), seed=0)
    hosted, played = [], []
    game = until_a_person(host.begin(state, [REX] * players), bots={REX.bot: watched(hosted)})
    bot = watched(played)
    dealer_or_bot = [lambda view: bot(view) if view.is_dealt else view.actions[0]] * players
    *_, last = turns.play(state, dealer_or_bot)
    assert (game.state, hosted) == (last, played)
    assert any(view.seat != view.to_act for view in hosted)


def test_an_own_bot_is_needed_only_when_it_is_asked_and_bars_no_takeback():
    game = host.advance(host.begin(truc.new_game(dealer=1), [ANA, REX]))
    with pytest.raises(TrucError, match="'mine:Rex' in seat 1 is not one of the library's"):
        host.advance(game, bots={"mine:Other": print})
    assert host.undo(after(game, "0 truc"), 0).state.history == ()


@pytest.mark.parametrize(
    ("bot", "error", "cause"),
    [
        (lambda view: None, TrucError, "cannot wait"),
        (lambda view: truc.Accept(0), TrucError, "chose Accept"),
        (lambda view: truc.Play(1, view.hand[0]), TrucError, "chose Play"),
        (lambda view: view.hand[0], TypeError, "an Action or None, not Card"),
        ("Rex", TypeError, "a function"),
    ],
)
def test_an_own_bot_s_wrong_answer_names_it_and_none_of_its_cards(bot, error, cause):
    messages = set()
    for hands in TWO, "7H 8C 9S / AS AD QH":
        with pytest.raises(error, match=f"the bot 'mine:Rex' in seat 1 .*{cause}") as caught:
            host.advance(host.begin(table(hands, "0 truc"), [ANA, REX]), bots={REX.bot: bot})
        messages.add(repr(caught.value))
    assert len(messages) == 1


def test_a_label_is_never_imported(tmp_path, monkeypatch):
    (tmp_path / "my_rex.py").write_text("def bot(view): return view.actions[0]")
    monkeypatch.syspath_prepend(tmp_path)
    game = host.begin(table(TWO, "0 truc"), [ANA, Seat("Rex", "my_rex:bot")])
    loaded = truc.from_dict(through_text(game))
    assert loaded == game
    with pytest.raises(TrucError, match="give it to advance"):
        host.advance(loaded)
    assert "my_rex" not in sys.modules


# Changes of player


def minded(game):
    """Ana leads, a bot plays a card for Bo, and Bo comes back to play the next."""
    game = host.reseat(after(game, "0 7H"), 1, FOR_BO)
    return after(host.reseat(after(game, "1 JH"), 1, BO), "0 KC, 1 8C")


MINDED = [
    *["Dealt", "Ana: 7H", "A bot takes over from Bo.", "Bo (bot): JH"],
    *["Bo is back.", "Ana: KC", "Bo: 8C"],
]


def test_the_log_and_the_record_credit_each_move():
    game = minded(start := host.begin(table(TWO), [ANA, BO]))
    assert (told(game), told(game, start), told(game, game)) == (MINDED, MINDED[1:], [])
    assert game.record.changes == (
        Change(2, 1, Player("Bo"), Player("Bo", bot=True)),
        Change(3, 1, Player("Bo", bot=True), Player("Bo")),
    )


def test_so_they_do_in_a_game_taken_up_midway():
    state = truc.deal(table(TWO, "0 truc, 1 give_up", dealer=0), HANDS)
    game = minded(host.begin(state, [ANA, BO]))
    assert told(game) == told(truc.from_dict(through_text(game))) == MINDED
    assert [view.step for view, _ in host.log(game, 0)[:2]] == [4, 5]
    assert [change.step for change in game.record.changes] == [2, 3]
    assert [change.step for change in host.undo(game, 0, agreed=True).record.changes] == [2, 3]


def test_the_first_name_stays_and_a_new_level_is_no_change():
    game = host.begin(table(TWO), [ANA, BOT])
    assert host.reseat(game, 1, Seat("Marcel", "mine:Rex", 0.5)).record == game.record
    game = host.reseat(game, 1, CY)
    assert (game.record.names, game.seats) == (("Ana", "Marcel"), (ANA, CY))
    assert game.record.changes == (Change(1, 1, Player("Marcel", bot=True), Player("Cy")),)


def test_whoever_takes_up_another_s_record_takes_over_from_them():
    states = random_game(1)[:30]
    kept = host.begin(states[-1], [ANA, BO], record=recorded(states, {"Player0": "Zoé"})).record
    assert kept.names == ("Zoé", "Bo")
    assert kept.changes == (Change(29, 0, Player("Zoé"), Player("Ana")),)
    assert host.begin(states[-1], [ANA, BO], record=kept).record == kept
    [_, change] = host.begin(states[-1], [FOR_ANA, BO], record=kept).record.changes
    assert change.describe() == "A bot takes over from Ana."


# Takebacks


@pytest.mark.parametrize(
    ("seats", "changes", "is_alone"),
    [
        ([ANA, BOT], [], True),
        ([ANA, BOT], [(1, REX)], True),
        ([ANA, BOT], [(0, FOR_ANA)], True),
        ([ANA, BOT], [(0, FOR_ANA), (0, ANA)], True),
        ([BOT, BOT], [(0, ANA)], True),
        ([BOT, ANA], [], False),
        ([ANA, BO], [], False),
        ([ANA, ANA], [], False),
        ([ANA, BO], [(1, FOR_BO)], False),
        ([ANA, BOT], [(1, BO), (1, BOT)], False),
        ([CY, BOT], [(0, ANA)], False),
    ],
)
def test_a_takeback_must_be_agreed_once_another_person_has_sat(seats, changes, is_alone):
    game = host.begin(table(TWO), seats)
    for change in changes:
        game = host.reseat(game, *change)
    game = truc.from_dict(through_text(after(game, "0 7H")))
    undone = host.undo(game, 0, agreed=True)
    assert undone.state.history == ()
    if is_alone:
        assert host.undo(game, 0) == undone
    else:
        for refused in game, after(undone, "0 KC"), host.resign(game, 0):
            with pytest.raises(TrucError, match="must be agreed"):
                host.undo(refused, 0)


def test_an_undo_across_a_takeover_leaves_everybody_where_they_sit():
    game = after(host.begin(table(TWO), [ANA, BO]), "0 7H, 1 JH")
    game = host.reseat(game, 1, FOR_BO)
    replayed = after(undone := host.undo(game, 0, agreed=True), "0 KC, 1 JH")
    assert (undone.seats, told(undone, game)) == (game.seats, [])
    assert told(replayed) == ["Dealt", "A bot takes over from Bo.", "Ana: KC", "Bo (bot): JH"]
    assert told(replayed, game) == ["Ana: KC", "Bo (bot): JH"]


# Rematches


def won_by_bo():
    game = after(host.begin(table(TWO, longs=(0, 6), fortial=False), [ANA, BO]), "0 truc, 1 accept")
    game = after(game, WON.rpartition(",")[0])
    return game, after(game, WON.rpartition(",")[2])


def test_a_game_counts_as_won_until_it_is_taken_back():
    before, won = won_by_bo()
    assert (before.wins, won.wins) == ((0, 0), (0, 1))
    assert host.undo(won, 0, agreed=True).wins == (0, 0)
    second = host.resign(host.again(won), 1)
    assert (second.wins, host.undo(second, 1, agreed=True).wins) == ((1, 1), (0, 1))
    assert truc.from_dict(through_text(host.again(second))).wins == (1, 1)


def test_a_late_resignation_does_not_lose_the_next_game():
    before, won = won_by_bo()
    new = host.again(won)
    game = truc.from_dict(through_text(after(host.advance(new), "0 truc")))
    game = host.undo(game, 0, agreed=True)
    for version in 0, before.version, won.version, game.version + 1:
        with pytest.raises(host.StaleError, match="not from this game"):
            host.resign(game, 0, version)
    assert host.resign(game, 0, new.version) == host.resign(game, 0)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_player_who_was_away_learns_who_won(seat):
    before, won = won_by_bo()
    game = truc.from_dict(through_text(host.advance(host.again(won))))
    end, present = truc.view(won.state, seat), truc.view(game.state, seat)
    assert host.since(game, seat, before.version) == (end, present)
    assert host.since(game, seat, won.version) == host.since(game, seat, -1) == (present,)
    assert [view for view, _ in host.log(game, seat, before)] == [end, present]


def test_the_last_move_of_the_previous_game_is_its_author_s():
    before, _ = won_by_bo()
    won = after(host.reseat(before, 0, FOR_ANA), "0 9S")
    game = truc.from_dict(through_text(host.again(host.reseat(won, 0, CY))))
    assert told(game, before) == ["Ana (bot): 9S"]


def test_a_rematch_keeps_the_headers_and_begins_with_those_who_sit():
    state = truc.new_game(truc.Rules(players=4))
    kept = record.begin(state, {"Event": "Niort", "joueur_1": "Bo"})
    game = host.begin(state, [ANA, BO, BOT, BOT], record=kept)
    game = host.again(host.resign(host.reseat(game, 1, REX), 0))
    assert [*game.record.headers.values()] == ["Niort", "Ana", "Rex", "Marcel", "Marcel"]
    assert game.record.changes == ()
    assert not host.undo(host.resign(game, 0), 0).state.is_over
