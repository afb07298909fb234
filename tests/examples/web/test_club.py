"""What people at one table ask of each other, in a real browser: takebacks and rematches."""

import pytest
from playwright.sync_api import expect

from examples.table.store import Store
from tests.cases import TWO
from tests.examples.web.clients import Guest, look, middle, move, tap
from tests.table import actions, table
from truc.host import Seat

pytestmark = pytest.mark.browser


def choose(page, label):
    tap(page, "nav button")
    page.locator("dialog").get_by_text(label).click()


def test_a_takeback_waits_for_the_other_s_agreement(serve, set_table, phone, database):
    server, ana, bo = serve(), phone(), phone("fr")
    for page, secret in zip((ana, bo), set_table(table(TWO, "0 7H")).values(), strict=True):
        page.goto(f"http://{server.address}/seat.html#{secret}")
        expect(page.locator(".trick figure")).to_have_count(1)
    choose(ana, "Take back “7♥”")
    expect(ana.get_by_role("alert")).to_have_text("Takeback: waiting for Bo.")
    expect(bo.get_by_role("alert")).to_have_text("Ana demande à annuler « 7♥ ».")
    bo.get_by_role("button", name="Non", exact=True).click()
    expect(ana.get_by_role("alert")).to_have_text("Nothing was taken back.")
    assert Store(database).load(1).state.history == actions("0 7H")

    choose(ana, "Take back")
    bo.get_by_role("button", name="Oui").click()
    expect(ana.get_by_role("alert")).to_have_text("Taken back: “7♥”.")
    expect(ana.locator(".card.offered")).to_have_count(3)
    expect(bo.locator(".trick figure, .log .Acted")).to_have_count(0)
    assert Store(database).load(1).state.history == ()


def test_against_bots_a_takeback_is_immediate(sit):
    page, _ = sit(table(TWO, "0 7H, 1 JH"), [Seat("Ana"), Seat("Bot", "expert")])
    choose(page, "Take back")
    expect(page.locator(".card.offered")).to_have_count(3)


def test_a_resignation_is_confirmed_counted_and_told_as_a_forfeit(sit):
    page, _, bo = sit(table(TWO))
    expect(page.locator(".wins")).to_have_count(0)
    choose(page, "Resign")
    page.touchscreen.tap(*middle(page, "dialog[aria-label=Resign] .choices button"))  # Too soon.
    expect(page.locator("dialog[aria-label=Resign]")).to_be_visible()
    tap(page, "dialog[aria-label=Resign] .choices button")
    expect(page.locator(".log .GameEnded")).to_contain_text("forfeit")
    expect(page.locator(".wins b")).to_have_text("0–1")
    tap(page, ".again")
    expect(page.locator(".outcome")).to_be_empty()
    page.reload()
    expect(page.locator(".wins b")).to_have_text("0–1")
    bo.catch_up(3)
    assert bo.update["wins"] == [1, 0]


def test_a_late_resignation_does_not_forfeit_the_next_game(sit, database):
    page, _, bo = sit(table(TWO, "0 truc", longs=(6, 0), smalls=(2, 0)))
    choose(page, "Resign")
    move(bo, "1 give_up", 2)
    bo.socket.send('{"again": true}')
    expect(page.get_by_role("alert")).to_contain_text("Last game: You win")
    look(page)
    page.click("dialog .choices button")
    expect(page.get_by_role("alert")).to_contain_text("The game moved on")
    assert not Store(database).load(1).state.is_over


def test_whoever_is_kept_waiting_sees_the_countdown(serve, set_table, phone):
    server, page, secrets = serve("--idle=9", "--pace=0.05"), phone(), set_table(table(TWO))
    page.goto(f"http://{server.address}/seat.html#{secrets[1]}")
    expect(page.get_by_role("alert")).to_contain_text("Waiting for Ana")
    page.evaluate("""() => {
      const alert = document.querySelector("[role=alert]");
      window.told = [];
      new MutationObserver(() => told.push(alert.textContent)).observe(alert, { childList: true });
    }""")
    Guest(server, secrets[0])
    expect(page.locator(".log .Change")).to_have_text("A bot takes over from Ana.")
    assert "A bot will play for Ana in 3\xa0s." in page.evaluate("told")
    expect(page.locator(".log .Acted").last).to_contain_text("Ana (bot)")
