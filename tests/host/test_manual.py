"""The manual's recipes, run as they are printed."""

import asyncio
import json
from contextlib import suppress

import pytest

import truc
from tests.cases import TWO
from tests.table import table
from tests.test_snippets import blocks
from truc import host
from truc.host import Seat

ANA, BO, BOT, OWN = Seat("Ana"), Seat("Bo"), Seat("Marcel", "expert"), Seat("Rex", "mine:Rex")
SHORT = host.begin(truc.new_game(truc.Rules(longs_to_win=1), seed=0), [ANA, BOT])
TRUC = truc.to_dict(truc.Truc(0))


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setattr(host, "_PACE", 0.0001)
    code = [blocks("docs/embed.md", "python")[0], *blocks("docs/server.md", "python")]
    exec("".join(code), names := {})
    return names


def run(coroutine):
    """A room that has frozen fails the test, and does not hang it."""
    return asyncio.run(asyncio.wait_for(coroutine, 120))


def test_the_asyncio_host_plays_a_whole_game(page):
    inbox, views, refusals = asyncio.Queue(), [], []

    def send(seat, version, news):
        if isinstance(news, str):
            refusals.append(news)
        elif seat == 0:
            views.append(news)
            if news.to_act == 0:
                for _ in range(2):
                    inbox.put_nowait((0, news.actions[0], version))

    game = run(page["run"](SHORT, inbox, send))
    assert game.state.is_over
    assert tuple(views) == host.since(game, 0, 0)
    assert len(set(refusals)) == 1


@pytest.mark.parametrize("broken", [None, 0, 1])
def test_the_room_plays_a_whole_game_though_a_send_fails(page, broken, caplog):
    seat = 1 if broken == 0 else 0
    start = host.reseat(host.reseat(SHORT, 1 - seat, BOT), seat, ANA)
    to_ana = asyncio.Queue()

    def send(to, message):
        if to == broken:
            raise ConnectionError
        if to == seat:
            to_ana.put_nowait(message)

    async def play():
        room, views = page["Room"](start, send), []
        while not (views and views[-1].is_over):
            message = await to_ana.get()
            views.append(truc.from_dict(message["view"]))
            if views[-1].to_act == seat:
                with suppress(host.StaleError):
                    room.receive(seat, message | {"action": message["view"]["actions"][0]})
        return tuple(views), room.table

    views, game = run(play())
    assert views == host.since(game, seat, 0)
    assert ("ConnectionError" in caplog.text) == (broken is not None)


@pytest.mark.parametrize("fault", [RuntimeError("I hold JH"), truc.Play(1, "7H"), "JH"])
def test_the_room_tells_of_a_bot_that_fails_and_tries_it_again(page, fault, caplog):
    choices, to_ana = [fault, fault, truc.Accept(1)], asyncio.Queue()

    def rex(view):
        if isinstance(choice := choices.pop(0), Exception):
            raise choice
        return choice

    async def play():
        start = host.begin(table(TWO, "0 truc", timing="own_turn"), [ANA, OWN])
        page["Room"](start, lambda seat, sent: seat or to_ana.put_nowait(sent), {OWN.bot: rex})
        return [await to_ana.get() for _ in range(3)]

    *errors, told = run(play())
    assert errors == [{"error": "The game is held up. Trying again."}] * 2
    assert truc.from_dict(told["view"]).events == (truc.Acted(truc.Accept(1)),)
    assert [bool(entry.exc_info) for entry in caplog.records] == [True, True]


@pytest.mark.parametrize(
    "message",
    [
        *[{"action": TRUC, "version": version} for version in ("1", None, True, 1.5, [1], 0)],
        *[{"action": action, "version": 1} for action in (None, "Truc", {}, TRUC | {"seat": 1})],
        *[{"action": TRUC}, {"version": 1}, [], "Truc", 1, None],
    ],
    ids=str,
)
def test_the_room_refuses_any_bad_message_with_a_truc_error(page, message):
    async def play():
        room = page["Room"](start := host.begin(table(TWO), [ANA, BO]), print)
        with pytest.raises(truc.TrucError):
            room.receive(0, message)
        assert room.table is start
        room.receive(0, {"action": TRUC, "version": 1})
        assert room.table.state.caller == 0

    run(play())


def test_a_player_who_connects_to_the_room_gets_the_present_view(page):
    game, sent = host.begin(table(TWO, "0 truc"), [ANA, BO]), []
    page["Room"](game, lambda *each: sent.append(each)).tell(1, -1)
    assert sent == [(1, {"version": 2, "view": truc.to_dict(truc.view(game.state, 1))})]


def test_a_game_by_post_is_played_from_its_saves_and_nobody_speaks_out_of_turn(page):
    saved = page["first_save"]([ANA, Seat("Cy", "random"), BO, Seat("Di", "random")])
    for _ in range(20):
        if (game := truc.from_dict(json.loads(saved))).state.is_over:
            break
        seat = game.state.to_act
        assert (game.seats[seat].bot, truc.turns.offers(game.state)) == (None, (seat,))
        action = truc.view(game.state, seat).actions[0]
        saved = page["next_save"](saved, seat, action, game.version)
    assert len(game.record.rounds) > 1
