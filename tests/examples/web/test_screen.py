"""What both pages show, tried at the table in a real browser."""

import json
import re
from itertools import product

import pytest
from attrs import evolve
from playwright.sync_api import expect

import truc
from examples.screen import ending, log, screen
from examples.table.store import Store
from tests.cases import FOUR, TWO
from tests.examples.web.clients import look, middle, move, play_out, tap
from tests.table import actions, random_game, table
from truc import host, record, text
from truc.host import Seat

pytestmark = pytest.mark.browser

DOUBLE_TAP_MS = 350
LONG_NAMES = ("W" * 40, "Marie-Charlotte de La Rochefoucauld-Doud")


def pictured(page, selector):
    return page.locator(f"{selector} svg:visible").evaluate_all("all => all.map(s => s.ariaLabel)")


def test_a_double_tap_on_deal_only_deals(sit):
    page, moves, _ = sit(truc.new_game(dealer=0))
    finger = middle(page, ".Deal")
    tap(page, ".Deal")
    expect(page.locator(".Truc")).to_be_visible()
    page.clock.run_for(DOUBLE_TAP_MS)
    page.touchscreen.tap(*finger)
    page.touchscreen.tap(*middle(page, ".Truc"))
    assert moves() == actions("0 deal")
    tap(page, ".Truc")
    assert moves() == actions("0 deal, 0 truc")


def test_a_double_tap_on_a_winning_card_plays_one(sit):
    page, moves, _ = sit(table(TWO, "1 JH", dealer=0))
    finger = middle(page, ".card")
    tap(page, ".card")
    expect(page.locator(".tricks")).to_contain_text("Won")
    page.touchscreen.tap(*finger)
    look(page)
    page.touchscreen.tap(*finger)  # However slow the second tap.
    assert moves() == actions("0 7H")


def test_no_answer_is_under_a_finger_that_was_going_to_call(sit):
    page, moves, bo = sit(table(TWO))
    look(page)
    finger = middle(page, ".Truc")
    move(bo, "1 truc", 1)
    expect(page.locator(".GiveUp")).to_be_visible()
    page.clock.run_for(DOUBLE_TAP_MS)
    page.touchscreen.tap(*middle(page, ".GiveUp"))
    look(page)
    page.touchscreen.tap(*finger)
    assert moves() == ()
    tap(page, ".Accept")
    assert moves() == actions("0 accept")


def test_the_keyboard_plays_a_round_without_losing_its_place(sit):
    page, moves, bo = sit(table(TWO))
    page.locator(".card").first.focus()
    look(page)
    page.keyboard.press("Enter")
    move(bo, "1 JH", 2)
    expect(page.locator(".status")).to_have_text("Your turn to play.")
    expect(page.locator(".card").nth(1)).to_be_focused()
    look(page)
    page.keyboard.press("Enter")
    move(bo, "1 KD", 4)
    expect(page.locator(".Deal")).to_be_focused()
    page.keyboard.press("Enter")  # Too soon to have been meant.
    assert moves() == actions("0 7H, 0 KC")


def test_a_newcomer_is_shown_what_matters(sit):
    seats = [Seat("Ana", None), Seat("Bo", "expert"), Seat("Cy", None), Seat("Di", None)]
    state = table(FOUR, top_rank="8", timing="own_turn", declarations="off", longs=(2, 0))
    page, *_ = sit(state, seats)
    expect(page.locator(".order b")).to_have_text(["8", "7", "A", "K", "Q", "J", "10", "9"])
    assert pictured(page, ".card") == ["seven of clubs", "king of hearts", "nine of spades"]
    expect(page.locator(".status")).to_have_text("Your turn to play.")
    expect(page.locator(".team").first).to_contain_text("2/7 longs")
    expect(page.locator(".others .seat > small")).to_have_text(["bot", "partner", ""])
    tap(page, ".rules")
    expect(page.locator("dialog p")).to_have_text(text.summary(state.rules).splitlines())


def test_whoever_follows_a_link_is_shown_the_house_rules(sit):
    page, *_ = sit(state := table(TWO, top_rank="8", fortial=False), locale="fr")
    lines = text.house_rules(state.rules, "fr")
    expect(page.locator(".house li")).to_have_text(lines)
    expect(page.locator(".house li").last).to_be_in_viewport(ratio=1)
    tap(page, ".card")
    expect(page.locator(".house")).to_be_hidden()
    tap(page, ".rules")
    expect(page.locator("dialog .house li")).to_have_text(lines)


def test_a_name_keeps_its_accent_and_earlier_tricks_can_be_read(sit):
    page, *_ = sit(table(TWO, "0 7H, 1 JH, 0 KC"), [Seat("Élodie"), Seat("Bo")])
    expect(page.locator(".index")).to_have_text(["7♥", "J♥"])
    expect(page.locator(".index").first).to_have_css("font-size", re.compile(r"^1[5-9]"))
    # A short name looks the same whether it may be cut or not.
    box = page.locator("figcaption").bounding_box()
    around = {**box, "y": box["y"] - 4, "height": box["height"] + 8}
    cut = page.screenshot(clip=around)
    page.add_style_tag(content=".name { overflow: visible }")
    assert page.screenshot(clip=around) == cut


def test_a_completed_long_is_said_once_and_briefly(sit):
    page, *_ = sit(table(TWO, "1 truc", smalls=(1, 2)), locale="fr")
    tap(page, ".GiveUp")
    expect(page.locator(".result")).to_contain_text("long")
    assert page.inner_text(".result").count("long") == 1
    lines = "p => Math.floor(p.scrollHeight / parseFloat(getComputedStyle(p).lineHeight))"
    assert page.locator(".result").evaluate(lines) <= 2


def test_the_browser_chooses_the_language(sit, phone):
    page, *_ = sit(table(TWO, "1 truc"), locale="fr-CA")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator(".word:visible")).to_have_text(
        [text.label(answer, "fr") for answer in actions("0 give_up, 0 accept")]
    )
    expect(page.locator(".rules")).to_have_text("Règles")
    assert pictured(page, ".card")[1] == "roi de trèfle"
    (german := phone("de-DE")).goto(page.url)
    expect(german.locator(".rules")).to_have_text("Rules")


def test_a_trick_stays_whole_until_the_next_and_no_longer_than_its_round(sit):
    page, _, bo = sit(table(TWO, "0 7H"))
    move(bo, "1 JH", 2)
    expect(page.locator(".trick .won .name")).to_have_text("Ana")
    assert pictured(page, ".trick") == ["seven of hearts", "jack of hearts"]
    tap(page, ".card:visible")
    expect(page.locator(".trick figure")).to_have_count(1)
    move(bo, "1 KD", 4)
    expect(page.locator(".tricks b")).to_have_text(["Won", "Rotten"])
    assert pictured(page, ".trick") == ["king of clubs", "king of diamonds"]
    tap(page, ".Deal")
    expect(page.locator(".trick figure, .tricks li")).to_have_count(0)


def test_the_end_says_who_won_and_offers_another_game_to_the_same_people(sit):
    page, _, bo = sit(table(TWO, "1 truc", longs=(0, 6), smalls=(0, 2)))
    tap(page, ".GiveUp")
    expect(page.locator(".outcome")).to_have_text("You lose")
    expect(page.locator(".status")).to_contain_text(
        text.describe(truc.GameEnded(1), names=["Ana", "Bo"])
    )
    tap(page, ".again")
    expect(page.locator(".team").last).to_contain_text("0/7 longs")
    while bo.view.step:
        bo.receive()
    assert [seat["name"] for seat in bo.message["screen"]["seats"]] == ["Bo", "Ana"]


#: Whatever is off the screen, cut short, or under something else.
FAULTS = """(updates) => updates.flatMap((update) => {
  mounted.show(update);
  const faults = [];
  const name = `\\u2068${update.screen.seats[1].name}\\u2069`;
  const replies = (...keys) => ({ replies: keys.map((key) => [say(key)]) });
  const notices = [
    [say("warning", 30), replies("here")],
    [say("countdown", name, 30)],
    [say("waiting", name), replies("their_link")],
    [say("asks_back", name, say("move", update.longest)), replies("agree", "refuse")],
    [say("stalled")],
    "hint",
  ];
  if (!update.screen.tricks.length) {
    notices.push([say("another", update.ending), replies("review")]);
  }
  for (const notice of [[], ...notices]) {
    if (notice === "hint") (mounted.tell(), document.querySelector(".hint").click());
    else mounted.tell(...notice);
    const parts = "button, .order > *, .team, .seat, q, figure, .tricks li, .stake,"
      + ".status, .result, .house, .wins, [role=alert]";
    const boxes = [...document.querySelectorAll(parts)]
      .filter((node) => node.checkVisibility() && node.textContent)
      .map((node) => [node, node.getBoundingClientRect()]);
    for (const [n, [node, a]] of boxes.entries()) {
      const fault = (what) => faults.push(`${update.n} ${notice}: "${node.textContent}" ${what}`);
      const margin = Math.min(a.left, a.top, innerWidth - a.right, innerHeight - a.bottom);
      if (margin < 0) fault("is off the screen");
      if (node.clientWidth && node.scrollWidth > node.clientWidth + 1) fault("overflows");
      if (node.matches("figure") && a.width < 36) fault("is tiny");
      for (const [other, b] of boxes.slice(0, n)) {
        const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (width > 1 && height > 1) fault(`covers "${other.textContent}"`);
      }
    }
  }
  return faults;
})"""


def crowded_updates(lang):
    """What two seats are sent through games with the longest names, sentences and scores."""
    talkative = (
        "0 pair, 1 pair, 2 pair, 3 pair, 1 truc, 0 give_up, 2 accept, "
        "0 7C, 1 KD, 2 KS, 3 JH, 0 KH, 1 8C, 2 AC, 3 10D, 1 8S, 2 AD, 3 10C, 0 7S"
    )
    hands = "KH 7C 7S / KD 8C 8S / KS AC AD / JH 10D 10C"
    swept = [table(hands, smalls=(2, 2), longs_to_win=2)]
    for each in actions("0 7C, 1 8C, 2 AC, 3 JH, 0 KH, 1 KD, 2 KS, 3 10D, 0 deal, 1 truc"):
        swept.append(truc.apply(swept[-1], each))
    games = [
        swept,
        random_game(1, longs_to_win=2),
        random_game(2, players=4, longs_to_win=2),
        [table(hands, ",".join(talkative.split(",")[:n]), smalls=(2, 2)) for n in range(20)],
        [table(hands, top_rank="8", timing="own_turn", fortial=False, rotten_goes_to="next")],
        [table(hands, longs=(98, 98), smalls=(2, 1), longs_to_win=99)],
    ]
    for states in games:
        names = LONG_NAMES * (states[0].rules.players // 2)
        marks = [[], *[["invited"]] * (len(names) - 1)]
        for seat in 0, 1:
            for state in states:
                seated = host.begin(state, map(Seat, names))
                news = log(seated, seat, evolve(seated, version=seated.version - 1), lang)
                yield {
                    "screen": screen(truc.view(state, seat), names, marks, lang, hints=True),
                    "log": {**news, "whole": state is states[0]},
                    "wins": [10, 12],
                    "longest": text.label(truc.Declare(0, "brelan"), lang),
                    "ending": ending(truc.forfeit(states[0], 0), seat, names, lang),
                }


def bare_screen(page, server):
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"http://{server.address}/")
    page.evaluate("""async () => {
      const { mount } = await import("./screen/screen.js");
      const { say } = await import("./screen/words.js");
      document.querySelector("style").remove();
      const main = Object.assign(document.querySelector("main"), { className: "game" });
      const menu = document.createElement("button");
      menu.textContent = say("new_game");
      Object.assign(window, { say, mounted: mount(main, { menu }) });
    }""")


@pytest.mark.parametrize(
    ("lang", "size"),
    [*product(text.LANGUAGES, [(360, 560), (640, 340)]), ("fr", (1280, 720))],
    ids=str,
)
def test_everything_fits_with_the_longest_names(serve, phone, lang, size):
    updates = [{**update, "n": n} for n, update in enumerate(crowded_updates(lang))]
    bare_screen(page := phone(lang, size=size), serve())
    faults = page.evaluate(FAULTS, json.loads(json.dumps(updates)))
    assert not faults, "\n".join([f"{len(faults)} faults", *faults[:20]])


def cards_in(frame):
    """Every card that a frame names, as a code, a label or in words."""
    frame = re.sub(r' d=\\"[^"]*"', "", frame)  # A drawing's path may well say 9H.
    return {
        card
        for card in truc.DECK
        if re.search(rf"\b{card}\b", frame)
        or text.describe(card) in frame
        or text.label(card) in frame
    }


@pytest.mark.parametrize("players", [2, 4])
def test_a_whole_game_at_the_table_shows_no_hidden_card(serve, phone, database, players):
    name = "<img src=x onerror=alert(1)>"
    server, lobby = serve("--pace=0"), phone()
    lobby.goto(f"http://{server.address}/")
    lobby.select_option("[name=players]", str(players))
    lobby.fill("[name=longs]", "3")
    lobby.fill("[name=name]", name)
    lobby.select_option("[name=North]", "person")
    lobby.click("form button")
    links = [lobby.locator(".sit").evaluate("a => a.href"), lobby.inner_text(".link span")]
    pages, frames = [phone(), phone()], [[], []]
    for page, seen, link in zip(pages, frames, links, strict=True):
        page.on("websocket", lambda ws, seen=seen: ws.on("framereceived", lambda f: seen.append(f)))
        page.goto(link)
        expect(page.locator(".own")).to_be_visible()

    def mishaps(turn):
        if turn == 3:
            pages[0].reload()
        if turn == 6:
            server.kill()
            server.start()

    play_out(pages, mishaps)
    for page in (lobby, *pages):
        assert name in page.inner_text("body")
        assert not page.locator("img").count()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    for seat, seen in zip((0, players // 2), frames, strict=True):
        assert len(seen) > 10
        logged = []
        for frame in seen:
            message, allowed = json.loads(frame), set()
            logged += message.pop("log", {"lines": []})["lines"]
            if "view" in message:
                view = truc.from_dict(message["view"], truc.View)
                history = view.history + (view.last_round or view).history
                allowed = {action.card for action in history if isinstance(action, truc.Play)}
                allowed |= {*(view.hand or ()), *(card for cards in view.draw for card in cards)}
                assert view.seat == seat
            assert cards_in(json.dumps(message, ensure_ascii=False)) <= allowed
        # The same cards come back in other rounds, so it is the sentences that are compared.
        stored = Store(database).load(1)
        names = [each.name for each in stored.seats]
        public = {
            text.describe(event, names=names, reader=seat)
            for state in record.replay(stored.record)
            for event in truc.view(state, None).events
        }
        assert {re.sub("[\u2068\u2069]", "", line["text"]) for line in logged} == public
