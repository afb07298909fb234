"""The table server, through its own protocol."""

import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosedError

import truc
from examples.table.store import Store
from tests.cases import TWO
from tests.examples.web.clients import Guest, finished_game, get, move, post
from tests.platforms import needs_signals
from tests.table import actions, table
from truc.host import Seat

ROOT = Path(__file__).parents[3]
PEOPLE = [{"name": "Ana"}, {"name": "Bo"}]


def dealt_table(server):
    """The secrets, the seat that leads and the dealer."""
    secrets = [link["secret"] for link in post(server, {"seats": PEOPLE})[1]]
    guests = [Guest(server, secret) for secret in secrets]
    dealer = guests[guests[0].view.dealer]
    leader = guests[1 - dealer.view.seat]
    assert dealer.act(dealer.view.actions[0]) == {"done": 0}
    leader.catch_up(1)
    return secrets, leader, dealer


def test_refusals_are_told_to_the_sender_and_change_nothing(serve):
    _, leader, dealer = dealt_table(serve())
    card = leader.view.actions[0]
    not_held = truc.Play(card.seat, dealer.view.hand[0])
    assert dealer.act(card) == dealer.act(not_held)
    assert dealer.message["refused"] == "not_your_seat"
    assert leader.act(not_held)["refused"] == "card_not_held"
    assert leader.send("x" * 5000)["refused"] == "too_long"
    for text in (
        "",
        "[" * 1900,
        b"\xff",
        '{"version": 1, "action": {"type": "State"}}',
        '"\\ud800"',
    ):
        assert leader.send(text)["refused"] == "unreadable"
    assert leader.send('{"takeback": true}')["refused"] == "not_now"
    assert leader.send('{"resign": true}')["refused"] == "unreadable"
    assert leader.send('{"version": 1, "asker": [], "agree": true}')["refused"] == "stale"
    assert leader.act(card) == {"done": 1}
    assert leader.act(card, version=1)["refused"] == "stale"
    assert leader.act(card, version=True)["refused"] == "unreadable"
    # A Truc that lost its race with the card.
    assert dealer.act(truc.Truc(dealer.view.seat), version=1)["refused"] == "stale"
    dealer.catch_up(2)
    assert dealer.view.history == (card,)
    with pytest.raises(ConnectionClosedError, match="1009"):
        dealer.send("x" * 100_000)


def test_a_killed_server_loses_no_acknowledged_action(serve):
    server = serve()
    secrets, leader, _ = dealt_table(server)
    assert "done" in leader.act(leader.view.actions[0])
    server.kill()
    server.start()
    assert Guest(server, secrets[leader.view.seat]).view == leader.view


def test_a_second_server_on_one_database_is_refused(serve, database):
    _, leader, _ = dealt_table(serve())
    same = database.parent / ".." / database.parent.name / database.name
    command = [sys.executable, "-m", "examples.table", "--port=0", f"--database={same}"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert "another server is using it" in run.stderr
    assert leader.act(leader.view.actions[0]) == {"done": 1}


def test_a_program_that_reads_the_database_holds_up_no_move(serve, database):
    _, leader, _ = dealt_table(serve())
    with closing(sqlite3.connect(database)) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")
        assert leader.act(leader.view.actions[0]) == {"done": 1}


def test_the_main_file_alone_has_every_move(serve, database, tmp_path):
    _, leader, _ = dealt_table(serve())
    leader.act(leader.view.actions[0])
    assert Store(Path(shutil.copy(database, tmp_path / "copy.sqlite"))).load(1).version == 2


def test_a_power_cut_cannot_undo_a_commit(database):
    settings = ("journal_mode", "synchronous", "fullfsync")
    connection = Store(database)._db
    full = 2
    values = [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in settings]
    assert values == ["wal", full, 1]


def test_the_database_of_the_first_release_plays_on(serve, database):
    shutil.copy(ROOT / "tests/samples/table-1.sqlite", database)
    server = serve("--pace=0.01")
    zoe, bo = Guest(server, "OVVx0g9dgyrt-kbkBf_aDA"), Guest(server, "4SXuN2cNla83IGzeXid_sw")
    assert zoe.view.history == actions("1 truc, 0 accept, 1 10C")
    assert (zoe.view.score, [*map(str, zoe.view.hand)]) == (
        truc.Score(smalls=(1, 2)),
        ["8H", "JH", "7S"],
    )
    assert [seat["name"] for seat in zoe.message["screen"]["seats"]] == ["Zoé", "North"]
    assert zoe.act(truc.Play(0, "7S")) == {"done": 23}
    assert (bo.view.rules, bo.view.seat) == (truc.Rules(players=4, longs_to_win=3), 2)
    assert bo.act(truc.Play(2, "8D")) == {"done": 22}
    bo.catch_up(24)  # A bot has followed.


def test_the_database_of_the_second_release_plays_on(serve, database):
    shutil.copy(ROOT / "tests/samples/table-1-skill.sqlite", database)
    store = Store(database)
    seats = Seat("Ana"), Seat("Ana", "expert", 0.25), Seat("Cy"), Seat("East", "expert", 0.25)
    assert (store.load(1).seats, store.people(1)) == (seats, {0: True, 2: False})
    server = serve()
    cy, zoe = Guest(server, "pbe0OgvA2WmENDFHNPbgYA"), Guest(server, "P4uFZwBx89l5Sk0QCNTVCQ")
    assert cy.act(truc.Play(2, "QD")) == {"done": 23}
    assert store.load(1).state.history == actions("0 AC, 1 9H, 2 QD")
    assert (store.load(1).seats, store.load(1).state.round_number) == (seats, 3)
    assert get(server, "/seats/P4uFZwBx89l5Sk0QCNTVCQ/reviews/0")[0] == 200
    zoe.socket.send('{"again": true}')
    zoe.catch_up(10)
    assert zoe.update["earlier"][0].startswith("You win")
    assert store.load(2).seats[1] == Seat("North", "expert", 0)


def test_a_database_of_format_2_plays_on_with_its_earlier_game(serve, database):
    shutil.copy(ROOT / "tests/samples/table-2.sqlite", database)
    assert Store(database).finished(1, 0).state.step == 11
    zoe = Guest(serve(), "XyZRjVABZEngZ83AWHSytA")
    assert zoe.view.history == actions("1 AD, 2 9D, 3 8H")
    assert zoe.view.rules == truc.Rules(players=4, longs_to_win=1, rotten_goes_to="next")
    marks = [seat["marks"] for seat in zoe.update["screen"]["seats"]]
    assert marks == [[], ["bot"], ["partner", "invited"], ["bot"]]
    assert zoe.update["earlier"][0].endswith("(1–0)")
    assert zoe.update["wins"] == [1, 0]
    assert zoe.act(truc.Play(0, "KH")) == {"done": 16}


def test_a_database_with_a_rematch_and_a_stand_in_plays_on(serve, database):
    shutil.copy(ROOT / "tests/samples/table-2-changes.sqlite", database)
    assert Store(database).load(1).wins == (1, 0)
    bo = Guest(serve(), "BYGp6Ge2c8HNIeBJEoSU6g")
    lines = bo.update["log"]["lines"]
    assert [line["type"] for line in lines] == ["Change", "Dealt", "Acted", "Change"]
    assert (lines[2]["mine"], bo.update["wins"]) == (False, [0, 1])
    assert "forfeit" in bo.update["earlier"][0]


def test_the_database_of_a_later_release_is_refused(database):
    Store(database)._db.execute("PRAGMA user_version = 3")
    with pytest.raises(sqlite3.DatabaseError, match="format 3"):
        Store(database)


def test_another_program_s_database_is_left_alone(database):
    with closing(sqlite3.connect(database)) as theirs:
        theirs.execute("CREATE TABLE recipes (name TEXT)")
    before = database.read_bytes()
    with pytest.raises(sqlite3.DatabaseError, match="another program"):
        Store(database)
    assert database.read_bytes() == before


def test_a_review_is_of_a_finished_game_and_for_its_own_seat(serve, set_table):
    server = serve()
    state = table("7H 7S 8D / 9C 10D JH", "1 truc", longs_to_win=1, smalls=(0, 2), fortial=False)
    secrets = set_table(state)
    ana, paths = Guest(server, secrets[0]), [f"/seats/{secrets[n]}/reviews/0" for n in (0, 1)]
    assert get(server, paths[0])[0] == 404
    move(ana, "0 give_up", 2)
    (_, hers), (_, his) = (get(server, path) for path in paths)
    assert "seven of hearts" in hers["costliest"][0]["picture"]
    assert not re.search("nine of clubs|9♣", json.dumps(hers, ensure_ascii=False))
    assert not re.search("seven of hearts|7♥", json.dumps(his, ensure_ascii=False))
    ana.socket.send('{"again": true}')
    ana.catch_up(4)
    assert get(server, paths[0]) == (200, hers)
    for path in (f"/seats/{secrets[0]}/reviews/1", "/seats/a-guess/reviews/0"):
        assert get(server, path)[0] == 404


def test_a_review_tells_its_progress_and_is_made_once(serve, database):
    ended = finished_game([Seat(name) for name in "ABCD"], longs_to_win=2)
    server, path = serve(), f"/seats/{Store(database).create(ended)[0]}/reviews/0"
    told = []
    while (answer := get(server, path, prefer="respond-async"))[0] == 202:
        told += filter(None, [answer[1]["progress"]])
    assert told == sorted(told)
    assert {total for _, total in told} == {len(ended.record.rounds)}
    assert answer[0] == 200
    assert get(server, path, prefer="respond-async") == answer


@needs_signals
@pytest.mark.parametrize("begun", [False, True], ids=["as it starts", "under way"])
def test_ctrl_c_during_a_review_stops_the_server_quietly(serve, database, begun):
    secret = Store(database).create(finished_game([Seat(name) for name in "ABCD"]))[0]
    server, path = serve(), f"/seats/{secret}/reviews/0"
    waiting = HTTPConnection(server.address)
    waiting.request("GET", path)
    while not get(server, path, prefer="respond-async")[1]["progress"] and begun:
        pass
    os.killpg(server.process.pid, signal.SIGINT)
    assert waiting.getresponse().status == 503
    assert server.process.wait() == 0
    assert database.with_suffix(".log").read_text() == ""


def test_a_game_that_ended_with_no_record_has_no_review(serve, set_table):
    secret = set_table(table(TWO, "1 truc, 0 give_up", longs=(0, 6), smalls=(0, 2)))[0]
    assert get(serve(), f"/seats/{secret}/reviews/0")[1]["refused"] == "unrecorded"


def test_a_client_that_drops_during_a_post_logs_nothing(serve, database):
    server = serve()
    head = (
        "POST /tables HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\ncontent-length: 99"
    )
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(f"{head}\r\nexpect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in client.recv(100)  # So the server is reading the body.
    assert get(server, "/options")[0] == 200  # By then it has seen the other go.
    assert database.with_suffix(".log").read_text() == ""


def test_a_bot_takes_an_idle_seat_after_a_warning_until_its_person_is_back(serve, set_table):
    server = serve("--idle=0.6", "--pace=0.05")
    leader, _ = (Guest(server, secret) for secret in set_table(table(TWO)).values())
    leader.wait_for("warning")
    assert not leader.message["away"]
    leader.wait_for("away")
    me = leader.message["screen"]["seats"][0]
    assert (me["name"], me["marks"]) == (PEOPLE[leader.view.seat]["name"], ["bot"])
    leader.socket.send('{"back": true}')
    while leader.receive()["away"]:
        pass
    assert not leader.view.is_over


def test_ordinary_names_and_media_types(serve):
    server = serve()
    family = "👩\u200d👩\u200d👧"
    for name in ("Jean\xa0Luc", family, "❤️", "李", "می\u200cنا", "O'Neil <3", "e\u0301" * 40):
        status, links = post(server, {"seats": [{"name": name}, PEOPLE[1]]})
        assert (status, links[0]["name"]) == (200, name)
    _, links = post(server, {"seats": [{"name": " \u202aAna\u202c"}, PEOPLE[1]]})
    assert links[0]["name"] == "Ana"
    blanks = "\xa0", "\u200d", "\u3164", "\uffa0", "\u2800 \u115f", "\ufe0f", "\u0301"
    for name in ("", *blanks, "A\nB", "\x1b[2J", "\ud800", "x" * 41):
        assert post(server, {"seats": [{"name": name}, PEOPLE[1]]})[1]["refused"] == "bad_name"
    for twin in ("Éa Li", "éA  li", "E\u0301a\xa0Li", "Éa\u200b Li\u3164", "Éａ Li"):
        seats = [{"name": "Éa Li"}, {"name": twin, "bot": "expert"}]
        assert post(server, {"seats": seats})[1]["refused"] == "same_name"
    assert post(server, {"seats": PEOPLE}, "Application/JSON; charset=utf-8")[0] == 200
    assert post(server, {"seats": PEOPLE}, "text/plain; application/json")[0] == 415


def test_a_script_is_served_as_one_whatever_the_system_says(serve):
    connection = HTTPConnection(serve().address)
    connection.request("GET", "/screen/screen.js")
    assert connection.getresponse().headers.get_content_type() == "text/javascript"


@pytest.mark.parametrize("name", ["table", "browser"])
def test_a_busy_port_gets_a_message(serve, name):
    port = serve().port
    command = [sys.executable, "-m", f"examples.{name}", f"--port={port}"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert run.stderr.startswith(f"Cannot use port {port}")


def test_bad_tables_and_links(serve):
    server = serve()
    expert = {"name": "X", "bot": "expert"}
    for body in (
        [],
        {"seats": PEOPLE[:1]},
        {"seats": PEOPLE, "rules": {"\ud800": 1}},
        {"seats": [{"name": "\n"}, {"name": "x" * 41}]},
        {"seats": [PEOPLE[0], {"name": 7}]},
        {"seats": [PEOPLE[0], {"name": "X", "bot": "oracle"}]},
        {"seats": [PEOPLE[0], {**expert, "skill": 2}]},
        {"seats": [PEOPLE[0], {**expert, "skill": "easy"}]},
        {"seats": [expert, {**expert, "name": "Y"}]},
        {"seats": PEOPLE * 1000},
    ):
        status, answer = post(server, body)
        assert (status, set(answer)) == (400, {"refused", "text"})
    with pytest.raises(ConnectionClosedError, match="4404"):
        Guest(server, "a-guess")
