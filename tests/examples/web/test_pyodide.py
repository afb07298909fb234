"""The static page, in a real browser."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import truc
from tests.examples.web.clients import pass_time, play_out, tap
from tests.table import actions
from truc import host

pytestmark = pytest.mark.browser

SAMPLES = Path(__file__).parents[2] / "samples"
RELEASED = (SAMPLES / "page-1.json").read_text(encoding="utf-8")


def loaded(page):
    """Pyodide needs a clock that runs."""
    page.clock.resume()
    expect(page.locator(".own")).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)


def saved(page):
    return truc.from_dict(json.loads(page.evaluate("localStorage['truc game']")), host.Table)


def resume(page, site, kept):
    page.goto(f"{site}wheels.json")
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.goto(site)
    loaded(page)


def test_no_file_has_a_name_that_static_hosts_drop(site, site_folder):
    names = {path.name for path in site_folder.rglob("*")}
    assert {"pyodide.mjs", "screen.py"} <= names
    assert not [name for name in names if name[0] in "_." or name == "node_modules"]


def test_the_last_release_s_game_goes_on_and_a_second_tab_never_overwrites_it(site, phone):
    first = phone()
    # As a tab that the browser has put to sleep, it hears nothing of the other.
    first.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    resume(first, site, {"truc game": RELEASED})
    expect(first.locator(".others")).to_contain_text("Regular")
    expect(first.locator(".log .Dealt")).to_have_count(5)
    second = phone(beside=first)
    second.goto(site)
    loaded(second)
    tap(second, ".card")
    game = saved(second)
    assert game.state.history == actions("1 truc, 0 accept, 1 JH, 0 AS")
    assert (game.state.score, len(game.record.rounds)) == (truc.Score((2, 0), (0, 2)), 5)

    while "SavedGame" not in first.evaluate("localStorage['truc game']"):
        pass
    tap(first, ".card:nth-child(2)")
    expect(first.get_by_role("alert")).to_contain_text("another tab")
    expect(first.locator(".tricks")).to_contain_text("Won")
    assert saved(first) == game
    tap(first, ".hint")
    expect(first.get_by_role("alert")).to_contain_text("%")
    expect(first.get_by_text("Play here")).to_be_visible()
    tap(first, ".card:nth-child(2)")
    expect(second.get_by_role("alert")).to_contain_text("another tab")
    expect(second.locator(".card:visible")).to_have_count(1)


def test_a_whole_game_survives_a_reload_and_ends_with_a_review(site, phone):
    page, elsewhere = phone(), []
    page.on("request", lambda request: site in request.url or elsewhere.append(request.url))
    page.goto(site)
    loaded(page)
    tap(page, "nav button")
    page.select_option("[name=level]", label="Expert")
    page.click("form button")
    expect(page.locator(".others")).to_contain_text("Expert")
    while not page.locator(".card.offered").count():
        page.clock.run_for(1000)
        page.locator(".Deal, .Accept").evaluate_all("all => all.map(button => button.click())")
    tap(page, ".hint")
    expect(page.get_by_role("alert")).to_contain_text("Best play")
    before, hand = saved(page), page.locator(".card svg").first.get_attribute("aria-label")
    page.reload()
    loaded(page)
    assert saved(page).record.rounds[0].hands == before.record.rounds[0].hands
    expect(page.locator(".card svg").first).to_have_attribute("aria-label", hand)

    play_out([page])
    expect(page.locator(".outcome")).to_contain_text("You")
    expect(page.locator(".review")).to_be_visible()
    tap(page, ".again")
    assert (saved(page).record.rounds, saved(page).seats[1].skill) == ((), 1)
    pass_time(page, until=".card")
    expect(page.get_by_role("alert")).to_contain_text("kept in the log")
    page.reload()
    loaded(page)
    tap(page, ".open-log")
    page.click(".earlier summary")
    page.locator(".earlier button").first.click()
    expect(page.locator("progress")).to_have_attribute("max", re.compile("."), timeout=300_000)
    expect(page.locator(".report > .picture svg")).to_be_visible(timeout=300_000)
    expect(page.locator(".verdict").first).to_be_in_viewport(ratio=1)
    assert not re.search("You (is|holds|plays)", page.inner_html(".report"))
    page.locator(".close").last.click()
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.locator(".earlier button").first.click()
    expect(page.locator(".verdict").first).to_be_visible()
    assert not workers
    assert not elsewhere


@pytest.mark.parametrize(
    ("sample", "when"), [("page-1-earlier.json", ""), ("page-1-dated.json", "2026")]
)
def test_an_earlier_game_is_listed_and_taken_up_again(site, phone, sample, when):
    page, kept = phone(), json.loads((SAMPLES / sample).read_text(encoding="utf-8"))
    resume(page, site, kept)
    present = saved(page)
    unfinished = truc.from_dict(json.loads(json.loads(kept["truc earlier games"])[1]["saved"]))
    tap(page, "nav button")
    page.click(".earlier summary")
    games = page.locator(".earlier li")
    expect(games).to_contain_text([re.compile(f"{when}.*unfinished.*Score"), "(1–0)"])
    expect(page.locator(".take-up")).to_have_count(1)
    page.click(".take-up")
    assert saved(page) == unfinished
    expect(page.locator(".own .name")).to_have_text("You")

    # The game that it replaces has no finished round yet, and is kept all the same.
    expect(page.get_by_role("alert")).to_contain_text("kept in the log")
    page.locator(".notice").get_by_text("Take it up").click()
    assert saved(page) == present
    tap(page, ".card.offered")
    tap(page, "nav button")
    page.click("form button")
    tap(page, ".open-log")
    page.click(".earlier summary")
    expect(games).to_contain_text(["1970", "unfinished", "(1–0)"])


@pytest.mark.parametrize("file", ["words.js", "pyodide.mjs", "*.wasm", "*.zip", "*.whl"])
def test_a_failed_download_says_so(site, phone, file):
    page = phone()
    page.clock.resume()
    page.route(f"**/{file}", lambda route: route.fulfill(status=503))
    page.goto(site)
    expect(page.get_by_text("The download failed.")).to_be_visible()
    expect(page.get_by_text("Try again")).to_be_visible()


def test_a_stuck_download_can_be_tried_again_and_a_damaged_save_is_told(site, phone):
    page = phone("fr")
    page.route("**/*.wasm", lambda route: None, times=1)
    with page.expect_request("**/*.wasm"):
        page.goto(site)
    page.evaluate("localStorage.setItem('truc game', '{\"turn\": 1')")
    page.clock.run_for(30_000)
    expect(page.get_by_text("lent, ou bloqué")).to_be_visible()
    page.get_by_text("Réessayer").click()
    page.clock.resume()
    expect(page.get_by_role("alert")).to_contain_text("illisible")
    expect(page.locator(".card").first).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("illisible")
    assert page.evaluate("localStorage['truc damaged game']") == '{"turn": 1'
