"""Nothing that a player may be shown depends on the cards that are hidden from them."""

import json
import re

import pytest

import truc
from tests.host.test_host import ANA, BO, BOT, after
from tests.json.values import changed, through_text
from tests.table import table
from truc import FormatError, TrucError, host, record, text
from truc.host import Seat
from truc.turns import Turn

REX = Seat("Rex", "mine:Rex")
#: Seat 0 has the same cards in both. In the second, seat 1 has a pair to declare.
DEALS = "7H KC 9S / JH 8C AD", "7H KC 9S / QH QD 10S"


def games(history="", seats=(ANA, BO), **options):
    """Two tables that seat 0 cannot tell apart: the other hand and the deals to come differ."""
    states = [table(hands, history, seed=seed, **options) for seed, hands in enumerate(DEALS)]
    return [host.begin(Turn.first(state), seats) for state in states]


def key_of(game):
    return truc.to_dict(game.state)["key"]


def resumed(game, written):
    return host.begin(game.state, game.seats, record=record.read(f'[Dealer "1"]\n{written}'))


def loaded(game, *path, value):
    return truc.from_dict(changed(truc.to_dict(game), path, value))


@pytest.mark.parametrize(
    "refused",
    [
        lambda game: host.act(game, 0, truc.Play(1, "JH"), 2),
        lambda game: host.act(game, 0, truc.Declare(1, "pair"), 2),
        lambda game: host.act(game, 0, truc.Play(0, "JH"), 2),
        lambda game: host.act(game, 0, truc.Truc(0), 1),
        lambda game: host.act(host.advance(game), 1, None, 2),
        lambda game: host.advance(host.advance(game)),
        lambda game: host.advance(host.reseat(host.advance(game), 1, REX)),
        lambda game: host.undo(game, 0),
        lambda game: host.undo(game, 1, agreed=True),
        lambda game: host.resign(game, 0, 3),
        host.again,
        lambda game: resumed(game, ""),
        lambda game: resumed(game, "Round 1: 7H KC 9S / 7S 7D 7C\n0 plays 7H"),
        lambda game: loaded(game, "state", "key", value=key_of(game)[1:]),
        lambda game: loaded(game, "state", "history", value=str(game.state.hands)),
    ],
)
def test_a_refusal_is_the_same_whatever_is_hidden(refused):
    told = set()
    for game in games("0 7H"):
        with pytest.raises(TrucError) as caught:
            refused(game)
        told.add((repr(caught.value), text.describe(caught.value, "fr")))
    assert len(told) == 1


def test_so_are_the_pauses_the_versions_the_log_and_the_json_of_views():
    def shown(game):
        for _ in range(2):
            views = [*host.since(game, 0, 0), *(view for view, _ in host.log(game, 0))]
            yield repr(game), host.pause(game), json.dumps([*map(truc.to_dict, views)])
            game = host.act(game, 1, None, game.version) if game.turn.may_wait else game

    one, other = games()
    assert one.turn.may_wait
    assert [*shown(one)] == [*shown(other)]


def test_an_own_bot_is_shown_its_own_view_when_it_is_asked_out_of_turn():
    game, seen = games(seats=[ANA, REX])[0], []
    host.advance(game, bots={REX.bot: seen.append})
    assert (seen, game.state.to_act) == ([truc.view(game.state, 1)], 0)


def test_cards_that_stay_face_down_are_null_in_a_view_s_json():
    game = games(longs=(6, 0), smalls=(2, 0))[0]
    [view] = host.since(game, 1, 0)
    assert through_text(view)["hand"] is None
    assert not re.search('"(10|[789JQKA])[CDHS]"', json.dumps(through_text(view)))


def test_a_view_s_json_cannot_hold_cards_that_its_seat_may_not_see():
    [view] = host.since(games(longs=(6, 0), smalls=(2, 0))[0], 1, 0)
    with pytest.raises(FormatError) as caught:
        loaded(view, "hand", value=["JH", "8C", "AD"])
    assert str(caught.value) == "$.hand: this does not follow from the rest of the View"


def test_a_save_holds_a_spectator_s_views_only():
    between = table(DEALS[0], "0 truc, 1 give_up")
    over = host.resign(host.begin(between, [ANA, BO]), 0)
    with pytest.raises(FormatError, match="a spectator's view"):
        loaded(over, "start", value=truc.to_dict(truc.view(between, 0)))
    with pytest.raises(FormatError, match="a spectator's view"):
        loaded(host.again(over), "previous", "view", value=truc.to_dict(truc.view(over.state, 0)))


def test_nobody_can_foresee_the_deals_after_an_undo_or_of_a_rematch():
    tables = []
    for game in games("0 7H", [ANA, BOT]):
        undone = host.undo(game, 0)
        over = host.resign(game, 0)
        later = host.resign(after(game, "0 truc"), 0)
        tables += [game, undone, host.undo(over, 0), host.again(over), host.again(later)]
    assert len({key_of(game) for game in tables}) == len(tables)
