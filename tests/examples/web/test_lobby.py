"""Setting a table and finding it again, in a real browser."""

import pytest
from playwright.sync_api import expect

from examples.table.store import Store
from tests.examples.web.clients import tap
from truc import Rules, text
from truc.host import Seat

pytestmark = pytest.mark.browser


def set_for_a_friend(page, friend):
    page.select_option("[name=North]", "person")
    page.fill("[name=North_name]", friend)
    page.clock.run_for(1000)
    page.click("form button")
    expect(page.locator(".link .name").first).to_have_text(friend)
    return page.inner_text(".link span")


def test_a_friend_s_link_is_copied_in_the_lobby_and_at_the_seat(serve, phone):
    page, friend = phone(), "Jean\xa0Luc 👩\u200d🚀"
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"http://{serve('--pace=0').address}/")
    link = set_for_a_friend(page, friend)
    expect(page.locator(".sit")).to_be_in_viewport()
    page.reload()
    page.click(".copy")
    expect(page.locator(".copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == link
    page.evaluate("navigator.clipboard.writeText('')")
    page.get_by_text("Take my seat").click()
    expect(page.locator(".own .name")).to_have_text("South")
    tap(page, "nav button")
    page.click(".copy")
    expect(page.locator(".copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == link

    other = phone()
    other.goto(link)
    expect(other.locator(".own .name")).to_have_text(friend)
    tap(other, "nav button")
    expect(other.locator("dialog")).to_be_visible()
    expect(other.locator(".link")).to_have_count(0)


def test_another_table_keeps_the_earlier_ones_and_that_of_the_last_release(serve, phone):
    page = phone()
    page.goto(f"http://{serve().address}/")
    released = '[{"name": "Ana", "secret": "a"}, {"name": "Bo", "secret": "b"}]'
    page.evaluate("links => localStorage.setItem('truc links', links)", released)
    first, second = set_for_a_friend(page, "Cy"), set_for_a_friend(page, "Di")
    page.reload()
    page.get_by_text("Older tables").click()
    expect(page.locator(".link span")).to_have_text([second, first, f"{page.url}seat.html#b"])
    expect(page.locator(".sit:visible")).to_have_count(3)


def test_the_lobby_says_what_went_wrong(serve, phone):
    server, page = serve(), phone("fr")
    page.goto(f"http://{server.address}/")
    page.fill("[name=name]", "x" * 41)
    page.click("form button")
    expect(page.get_by_role("alert")).to_contain_text("de 1 à 40 caractères")
    for name, refusal in ("nord", "le même nom"), ("\N{HANGUL FILLER}", "visible"):
        page.fill("[name=name]", name)
        page.clock.run_for(1000)
        page.click("form button")
        expect(page.get_by_role("alert")).to_contain_text(refusal)
    server.kill()
    page.clock.run_for(1000)
    page.click("form button")
    expect(page.get_by_role("alert")).to_contain_text("Le serveur ne répond pas")
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_the_level_is_the_opponents_and_the_form_agrees_with_itself_after_back(
    serve, phone, database
):
    page = phone()
    page.goto(f"http://{serve().address}/")
    expect(page.locator("[name=West]")).to_be_hidden()
    page.select_option("[name=players]", "4")
    page.select_option("[name=level]", label="Strong")
    page.click("form button")
    expect(page.locator(".others .seat")).to_have_count(3)
    assert Store(database).load(1).seats[1:] == (
        Seat("West", "expert", 0.75),
        Seat("North", "expert", 1),
        Seat("East", "expert", 0.75),
    )
    page.go_back()
    expect(page.locator("[name=players]")).to_have_value("4")
    expect(page.locator("[name=West]")).to_be_visible()
    expect(page.locator("[name=level]")).to_have_value("0.75")


def test_the_house_rules_are_the_library_s_and_are_listed_and_kept_after_back(
    serve, phone, database
):
    page, options = phone("fr"), {option.name: option for option in text.options("fr")}
    page.goto(f"http://{serve().address}/")
    page.click("form summary")
    for name, value in ("rotten_goes_to", "next"), ("fortial", False):
        label = options[name].choices[value]
        page.locator("label", has_text=options[name].title).locator(f"[name={name}]").select_option(
            label=label
        )
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click("form button")
    expect(page.locator(".own")).to_be_visible()
    rules = Rules(rotten_goes_to="next", fortial=False)
    assert Store(database).load(1).state.rules == rules
    page.go_back()
    expect(page.locator("#tables li")).to_have_text(text.house_rules(rules, "fr"))
    expect(page.locator("[name=fortial]")).to_be_visible()
    page.clock.run_for(1000)
    page.click("form button")
    expect(page.locator(".own")).to_be_visible()
    assert Store(database).load(2).state.rules == rules
