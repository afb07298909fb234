"""For whom a table waits, how its bots take their time, and what a full disk does."""

import asyncio
import re
import sqlite3
import threading

import pytest
from attrs import evolve

import truc
from examples import screen
from examples.table import room as rooms
from examples.table.room import Guest, Room, Timing
from examples.table.store import Store
from tests.cases import FOUR, TWO
from tests.table import action, actions, table
from truc import bots, host
from truc.host import Seat

ANA, BO, BOT = Seat("Ana"), Seat("Bo"), Seat("Bot", "search")
IDLE = 0.03
#: Nobody is asked out of turn.
IN_TURN = {"timing": "own_turn", "declarations": "off"}


@pytest.fixture
def store(database):
    return Store(database)


@pytest.fixture
def open_room(store):
    """Gives the room, and a page for each of the seats present."""

    def open_(state, seats, present, pace=0, idle=IDLE):
        game, _ = store.find(store.create(host.begin(state, seats))[0])
        room = Room(store, game, Timing(pace, idle))
        return room, *[Page(room, seat) for seat in present]

    return open_


class Page:
    def __init__(self, room, seat):
        self.room, self.guest = room, Guest(seat, "en")
        room.join(self.guest)

    async def first(self, wanted=bool):
        async with asyncio.timeout(30):
            while not wanted(message := await self.room.update(self.guest)):
                pass
        return message

    async def is_told_more(self):
        for _ in range(10):  # In steps, so that even a stalled loop runs the room's timers.
            await asyncio.sleep(IDLE)
        return self.guest.behind.is_set()


def history(message):
    return truc.from_dict(message["view"], truc.View).history


def told(message):
    return [re.sub("[\u2068\u2069]", "", line["text"]) for line in message["log"]["lines"]]


@pytest.mark.parametrize(
    ("seats", "leader"),
    [([ANA, BO], 1), ([ANA, BO], 0), ([ANA, BOT], 0)],
    ids=["a friend who has not come", "the first to come", "a lone player"],
)
def test_the_table_waits_for(open_room, seats, leader):
    async def wait():
        room, ana = open_room(table(TWO, dealer=1 - leader, **IN_TURN), seats, present=[0])
        await ana.first()
        assert not await ana.is_told_more()
        assert room.table.seats == tuple(seats)

    asyncio.run(wait())


def test_nobody_is_told_of_a_wait(open_room):
    async def wait():
        room, ana = open_room(table(TWO), [ANA, BO], present=[0])
        await ana.first()
        assert room.table.turn.seat == 1
        while room.table.turn.seat == 1:
            await asyncio.sleep(0.001)
        assert not await ana.is_told_more()

    asyncio.run(wait())


def test_a_bot_plays_for_a_friend_who_came_and_left(open_room):
    async def leave():
        room, ana, bo = open_room(table(TWO, dealer=0), [ANA, BO], present=[0, 1])
        room.leave(bo.guest)
        return await ana.first(history)

    bo = asyncio.run(leave())["screen"]["seats"][1]
    assert (bo["name"], bo["marks"]) == ("Bo", ["bot"])


def test_whoever_answers_the_warning_keeps_the_seat(open_room):
    async def answer():
        room, ana, _ = open_room(table(TWO), [ANA, BO], present=[0, 1], idle=0.3)
        await ana.first(lambda message: message["warning"])
        room.come_back(0)
        return await ana.first(), await ana.first()

    answered, later = asyncio.run(answer())
    assert (answered["warning"], later["warning"], later["away"]) == (None, 1, False)


def test_a_slow_page_misses_no_line_of_the_log(open_room):
    async def play():
        room, ana = open_room(table(TWO, **IN_TURN), [ANA, BO], present=[0])
        first = await ana.first()
        for each in actions("0 7H, 1 JH, 0 KC"):
            room.act(each.seat, each, room.table.version)
        return first["log"], (await ana.first())["log"], (await Page(room, 0).first())["log"]

    first, missed, reloaded = asyncio.run(play())
    assert [line["type"] for line in missed["lines"]] == ["Acted", "Acted", "TrickEnded", "Acted"]
    assert reloaded == {"whole": True, "lines": first["lines"] + missed["lines"]}


def test_a_slow_bot_is_waited_for_and_holds_up_no_other_table(open_room, monkeypatch):
    done, make = threading.Event(), bots.make

    def slow(view):
        done.wait(30)
        return action("1 KD")

    monkeypatch.setattr(host, "make", lambda name, seed: slow if name == BOT.bot else make(name))

    async def play():
        state = table(TWO, dealer=0, **IN_TURN)
        _, ana = open_room(state, [ANA, BOT], present=[0], pace=0.01)
        _, other = open_room(state, [ANA, Seat("Bot", "random")], present=[0])
        await ana.first()
        await other.first(history)
        assert not await ana.is_told_more()
        done.set()
        return await ana.first()

    assert history(asyncio.run(play())) == actions("1 KD")


def test_a_table_goes_on_by_itself_once_its_disk_takes_writes_again(open_room, store, monkeypatch):
    monkeypatch.setattr(rooms, "RETRY_SECONDS", 0.01)

    async def play():
        room, ana = open_room(table(TWO, dealer=0, **IN_TURN), [ANA, Seat("Bot", "random")], [0])
        store._db.execute("PRAGMA query_only = ON")
        assert history(await ana.first(lambda message: message["stalled"])) == ()
        assert (await Page(room, 0).first())["stalled"]
        store._db.execute("PRAGMA query_only = OFF")
        assert not (await ana.first(history))["stalled"]
        assert store.load(1).state == room.table.state

    asyncio.run(play())


def test_a_move_that_cannot_be_saved_is_not_made_and_costs_no_seat(open_room, store):
    async def play():
        room, ana, _ = open_room(table(TWO, **IN_TURN), [ANA, BO], present=[0, 1], idle=0.3)
        await ana.first(lambda message: message["warning"])
        store._db.execute("PRAGMA query_only = ON")
        with pytest.raises(sqlite3.OperationalError):
            room.act(0, action("0 7H"), 1)
        return await ana.first()

    message = asyncio.run(play())
    assert (history(message), message["warning"]) == ((), None)


def test_a_game_under_way_is_not_started_again(open_room, store):
    async def ask():
        room, _ = open_room(table(TWO, "0 7H"), [ANA, BO], present=[0])
        room.again(0)

    asyncio.run(ask())
    assert (store.load(1).state.history, store.endings(1)) == (actions("0 7H"), [])


def test_a_stand_in_s_moves_are_its_own_in_the_log_and_the_review(open_room, store):
    async def play():
        state = table("7H 7S 8D / 9C 10D JH", "1 truc", **IN_TURN, dealer=0)
        room, ana, bo = open_room(state, [ANA, BO], present=[0, 1])
        room.leave(ana.guest)
        await bo.first(lambda message: len(history(message)) > 1)
        room.leave(bo.guest)
        return await Page(room, 0).first()

    message = asyncio.run(play())
    assert told(message)[1:4] == [
        "Bo calls Truc!",
        "A bot takes over from Ana.",
        "Ana (bot) accepts.",
    ]
    assert told(message)[-1] == "Ana is back."
    assert not any(line["mine"] for line in message["log"]["lines"])
    assert len(store.load(1).record.changes) == 2  # The return is saved, though no move followed.


def test_a_review_leaves_out_a_stand_in_s_blunder():
    seated = host.begin(table("7H 7S 8D / 9C 10D JH", "1 truc"), [ANA, BO])
    minded = host.reseat(seated, 0, Seat("Ana", "expert"))
    own, bots_ = (host.act(each, 0, action("0 give_up"), 2).record for each in (seated, minded))
    assert screen.review(own, 0, ["Ana", "Bo"], "en")["costliest"]
    assert not screen.review(bots_, 0, ["Ana", "Bo"], "en")["costliest"]


def test_a_rematch_is_still_the_game_of_whoever_is_away(open_room):
    async def play():
        room, ana, bo = open_room(table(TWO, dealer=0), [ANA, BO], present=[0, 1])
        room.leave(bo.guest)
        await ana.first(history)
        room.resign(0, room.table.version)
        room.again(0)
        assert room.table.seats[1].bot
        return await Page(room, 1).first()

    message = asyncio.run(play())
    assert told(message) == ["A bot takes over from Bo.", "Bo is back."]
    assert message["wins"] == [1, 0]
    assert "You win the game, by forfeit" in message["earlier"][0]


def test_a_stand_in_that_the_record_knows_nothing_of_takes_no_move_from_its_person(store):
    seated = host.begin(table(TWO, "0 7H"), [ANA, BO])
    store.create(seated)
    store.save(1, evolve(seated, seats=(Seat("Ana", "expert"), BO)))  # As release 0.3 left it.

    async def come_back():
        return await Page(Room(store, 1, Timing(0, 90)), 0).first()

    assert told(asyncio.run(come_back()))[1:] == ["You play the seven of hearts."]


def four_with_a_request(open_room):
    """Ana asks for her card back. Two people have to agree, and a bot is about to play."""
    seats = [ANA, Seat("Bot", "random"), Seat("Cy"), Seat("Di")]
    room, *pages = open_room(table(FOUR, "0 7C", **IN_TURN), seats, present=[0, 2, 3], idle=90)
    room.ask_takeback(0)
    return room, *pages


def test_a_takeback_needs_every_other_person_and_stops_the_bots(open_room):
    async def ask():
        room, ana, _, di = four_with_a_request(open_room)
        room.answer_takeback(0, 0, 2, agrees=True)
        room.answer_takeback(2, 0, 2, agrees=True)
        assert (await ana.first())["takeback"]["awaited"] == ["Di"]
        assert not await ana.is_told_more()
        room.answer_takeback(3, 0, 2, agrees=True)
        return await di.first()

    message = asyncio.run(ask())
    assert (history(message), message["taken_back"], message["log"]["whole"]) == ((), "7♣", True)


@pytest.mark.parametrize("end", ["refused", "withdrawn", "the asker leaves", "a resignation"])
def test_a_takeback_that_is_dropped_cannot_be_agreed_to_later(open_room, end):
    async def ask():
        room, ana, cy, _ = four_with_a_request(open_room)
        room.answer_takeback(3, 0, 2, agrees=True)
        match end:
            case "refused" | "withdrawn":
                room.answer_takeback(2 if end == "refused" else 0, 0, 2, agrees=False)
            case "the asker leaves":
                room.leave(ana.guest)
            case "a resignation":
                room.resign(3, 2)
        with pytest.raises(host.StaleError):
            room.answer_takeback(2, 0, 2, agrees=True)
        assert (await cy.first())["taken_back"] is False
        while room.table.version == 2:  # The game goes on.
            await cy.first()
        assert room.table.record.rounds[0].actions[0] == action("0 7C")

    asyncio.run(ask())


def test_taking_back_a_game_s_end_uncounts_it(open_room, store):
    async def play():
        room, ana = open_room(table(TWO, "0 7H"), [ANA, Seat("Bot", "random")], present=[0])
        room.resign(0, 2)
        assert (await ana.first())["wins"] == [0, 1]
        room.ask_takeback(0)
        return await ana.first()

    message = asyncio.run(play())
    assert (history(message), message["wins"], store.endings(1)) == (actions("0 7H"), [0, 0], [])
