"""What a seat's page tells its reader, in a real browser: results, waits, and lost connections."""

import re
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.cases import FOUR, TWO
from tests.examples.web.clients import Guest, finished_game, move, pass_time, tap
from tests.table import table
from truc.host import Seat

pytestmark = pytest.mark.browser

#: In pixels on the screen.
SMALLEST_TEXT = """svg => Math.min(...[...svg.querySelectorAll("text")].map(
  (text) => text.getAttribute("font-size") * text.getScreenCTM().d))"""


def test_a_result_stays_until_the_reader_s_own_move_and_the_log_outlives_a_reload(sit):
    page, _, bo = sit(table(TWO, "1 truc", dealer=0))
    result = page.locator(".result")
    tap(page, ".GiveUp")
    expect(result).to_contain_text("Bo")
    told = result.inner_text()
    move(bo, "1 deal", 3)
    move(bo, "1 truc", 4)
    expect(page.locator(".Accept")).to_be_visible()
    expect(result).to_have_text(f"Last round: {told}")
    page.reload()
    expect(result).to_have_text(f"Last round: {told}")
    expect(result).to_be_in_viewport(ratio=1)
    tap(page, ".Accept")
    expect(result).to_be_empty()
    tap(page, ".open-log")
    expect(page.locator("dialog li")).to_have_count(7)
    expect(page.locator("dialog .RoundEnded")).to_have_text(told)


def test_whoever_comes_back_after_a_rematch_is_told_who_won(sit):
    page, _, bo = sit(table(TWO, "0 truc", longs=(6, 0), smalls=(2, 0)), options=["--pace=0"])
    address = page.url
    page.goto("about:blank")
    move(bo, "1 give_up", 2)
    bo.socket.send('{"again": true}')
    bo.catch_up(5)
    move(bo, "1 truc", 5)
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("Last game: You win the game.")
    tap(page, ".notice button")
    expect(page.locator(".report svg").first).to_be_visible()
    page.click(".close")
    expect(page.locator("dialog")).to_have_count(0)
    tap(page, ".Accept")
    expect(page.get_by_role("alert")).to_be_empty()
    page.reload()
    expect(page.locator(".own")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_empty()


@pytest.mark.parametrize(
    ("hands", "history"),
    [(TWO, "1 truc"), (FOUR, "1 truc, 2 give_up")],
    ids=["two", "four"],
)
def test_a_review_opens_on_the_costliest_choice_and_its_picture(sit, hands, history):
    page, *_ = sit(table(hands, history, dealer=1, smalls=(0, 2), longs_to_win=1, fortial=False))
    tap(page, ".GiveUp")
    expect(page.locator(".outcome")).to_have_text("You lose")
    tap(page, ".review")
    verdict, picture = page.locator(".verdict").first, page.locator(".report svg").first
    expect(verdict).to_have_text(re.compile(r"^\w+\. You gave up\. Better: accept\.$"))
    expect(verdict).to_be_in_viewport(ratio=1)
    expect(picture).to_be_in_viewport(ratio=1 if hands == TWO else 0.6)
    expect(picture).to_have_attribute("aria-label", re.compile("You hold: .*seven"))
    expect(picture.locator("text", has_text=re.compile("^(played|better)$"))).to_have_count(2)
    assert picture.evaluate(SMALLEST_TEXT) >= 11
    assert page.evaluate("(d => d.scrollWidth <= d.clientWidth)(document.querySelector('dialog'))")


def test_a_review_shows_its_progress(sit):
    ended = finished_game(seats := [Seat(name) for name in "ABCD"], longs_to_win=2)
    page, *_ = sit(ended.state, seats, record=ended.record)
    tap(page, ".review")
    expect(page.locator("progress")).to_have_attribute("max", str(len(ended.record.rounds)))
    expect(page.locator(".report svg").first).to_be_visible(timeout=300_000)


def test_a_seat_is_told_who_is_missing(serve, set_table, phone):
    server, page, secrets = serve(), phone(), set_table(table(TWO, dealer=0))
    page.goto(f"http://{server.address}/seat.html#{secrets[0]}")
    expect(page.get_by_role("alert")).to_have_text("Waiting for Bo to open their link.")
    Guest(server, secrets[1])
    expect(page.get_by_role("alert")).to_be_empty()


def test_the_warning_counts_down_over_a_dialog_and_then_a_bot_plays(serve, set_table, phone):
    server, page, secrets = serve("--idle=9", "--pace=0.05"), phone(), set_table(table(TWO))
    page.goto(f"http://{server.address}/seat.html#{secrets[0]}")
    expect(page.locator(".own")).to_be_visible()
    tap(page, ".rules")
    bo, notice = Guest(server, secrets[1]), page.locator("dialog [role=alert]")
    expect(notice).to_have_text("A bot will play for you in 3 s.")
    assert notice.evaluate("n => n.checkVisibility()")
    page.clock.run_for(1000)
    expect(notice).to_have_text("A bot will play for you in 2 s.")
    expect(notice).to_have_text("A bot is playing for you.")
    assert page.locator(".own .seat").inner_text().split()[:2] == ["Ana", "bot"]
    bo.socket.close()
    page.click(".close")
    expect(page.locator(".news [role=alert]")).to_have_text("A bot is playing for you.")
    tap(page, ".notice button")
    expect(page.locator(".own .seat > small")).to_be_empty()
    expect(page.locator(".controls:focus-within")).to_be_visible()


def test_a_dead_connection_is_told_within_ten_seconds_and_mended(serve, set_table, phone):
    server, page, secrets = serve(), phone(), set_table(table(TWO))
    page.add_init_script("""
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) { window.cut || send.call(this, text) };
    """)
    page.goto(f"http://{server.address}/seat.html#{secrets[0]}")
    expect(page.locator(".status")).to_have_text("Your turn to play.")
    page.evaluate("cut = true")  # Silence, with no socket closed.
    page.clock.run_for(8000)
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    expect(page.locator(".status")).to_be_empty()
    expect(page.locator(".offered")).to_have_count(0)
    page.evaluate("cut = false")
    pass_time(page, until=".card.offered")
    tap(page, ".card")
    expect(page.locator(".trick figure")).to_have_count(1)


def test_a_quiet_connection_is_kept(sit):
    page, *_ = sit(table(TWO))
    page.evaluate("""() => {
      const parse = JSON.parse;
      JSON.parse = (text) => (console.log(text), parse(text));
    }""")
    for _ in range(5):
        with page.expect_console_message(lambda message: "pong" in message.text):
            page.clock.run_for(2500)
        assert not page.locator(".frozen").count()


def test_a_table_that_cannot_save_says_so_and_then_goes_on(sit, database):
    page, _, bo = sit(table(TWO, "1 truc"), options=["--pace=0"])
    # SQLite raises what it does for a full disk, an OperationalError, at every later write.
    db = sqlite3.connect(database, isolation_level=None)
    fail = "CREATE TRIGGER full BEFORE UPDATE ON games {} BEGIN SELECT json('{{'); END"
    db.execute(fail.format(""))
    tap(page, ".GiveUp")
    expect(page.get_by_role("alert")).to_contain_text("could not save")
    db.execute("DROP TRIGGER full")
    db.execute(fail.format("WHEN json_extract(new.state, '$.version') > 3"))
    tap(page, ".GiveUp")
    expect(page.get_by_role("alert")).to_contain_text("will go on as soon as it can")
    db.execute("DROP TRIGGER full")
    expect(page.locator(".card:visible")).to_have_count(3)
    expect(page.get_by_role("alert")).to_be_empty()
    bo.catch_up(4)
