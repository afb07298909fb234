from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import truc
from docs import picture as readme
from tests.cases import FOUR
from tests.table import table
from truc import svg, testing, text

LANGUAGES = st.sampled_from(text.LANGUAGES)
SHAPES = {"svg", "title", "g", "rect", "path", "text", "circle", "ellipse", "polyline"}


def parsed(picture):
    root = ElementTree.fromstring(picture)
    assert {element.tag.partition("}")[2] for element in root.iter()} <= SHAPES
    assert root.get("role") == "img"
    assert root.get("aria-label") == root[0].text
    return root


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_each_card_says_its_name_and_looks_different(lang):
    pictures = [svg.card(card, lang=lang) for card in truc.DECK]
    assert [parsed(p).get("aria-label") for p in pictures] == [
        text.describe(c, lang) for c in truc.DECK
    ]
    assert len({picture.partition("</title>")[2] for picture in pictures}) == 32


def test_a_hand():
    assert parsed(svg.hand(["7H", None])).get("aria-label") == "seven of hearts, a card face down"
    assert parsed(svg.hand([])).get("aria-label") == "no card"


def test_a_score_has_a_token_for_each_one_held():
    picture = svg.score(truc.Score((6, 3), (2, 1)), truc.Rules())
    fills = [rect.get("fill") for rect in parsed(picture).findall(".//{*}rect")]
    assert (fills.count("#f4c95d"), fills.count("#fffdf7")) == (9, 3)
    assert "Fortial for team 0" in picture
    assert ">40</text>" in svg.score(truc.Score((40, 3)), truc.Rules(longs_to_win=70))


@given(testing.states(), st.integers(0, 1) | st.none(), LANGUAGES)
def test_a_view_is_drawn_from_what_its_seat_knows(state, seat, lang):
    seen = truc.view(state, seat)
    picture = svg.view(seen, lang=lang)
    assert all(text.describe(card, lang) in parsed(picture)[0].text for card in seen.hand or ())
    assert svg.view(truc.view(truc.sample_state(seen, Random(0)), seat), lang=lang) == picture


@given(st.text() | st.sampled_from(['"><script>alert(1)</script>', "W" * 500, "\ud800\0"]))
def test_names_stay_text(name):
    assert parsed(svg.view(truc.view(table("7H KC 9S / 8C KD JH"), 0), names=[name, "Bo"]))[0].text


def written(picture):
    return [line.text for line in parsed(picture).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("declarations", "history", "shown"),
    [
        ("announce", "0 pair", "pair"),
        ("announce", "0 pair, 0 truc", "pair · Truc!"),
        ("truc", "0 pair", "pair · Truc!"),
        ("truc", "0 pair, 1 accept", "pair · Truc!"),
        ("truc", "0 pair, 1 give_up", "pair · Truc!"),
    ],
)
def test_a_call_is_shown_however_it_was_made(declarations, history, shown):
    picture = svg.view(
        truc.view(table("KH KS 9D / 8C KD JH", history, declarations=declarations), 1)
    )
    assert shown in written(picture)
    assert parsed(picture)[0].text.count(text.describe(truc.Truc(0))) == ("Truc" in shown)


def test_who_leads_and_who_answers_follow_the_house_rules():
    def marked(history, **rules):
        state = table("KH 7C 9S / KD 8C 10S / KS AC JD / JH AD 10C", history, **rules)
        picture = svg.view(truc.view(state, None), names=[*"WXYZ"])
        lines = [line for line in written(picture) if line in [*"WXYZ"] or "leads" in line]
        [awaited] = [line[0] for line in written(picture) if " is to " in line]
        return lines[lines.index("leads") - 1], awaited

    rotten = "0 KH, 1 KD, 2 KS, 3 JH"
    assert marked(rotten) == ("X", "X")
    assert marked(rotten, lead_after_rotten="last_top") == ("Y", "Y")
    assert marked("2 truc") == ("W", "X")
    assert marked("2 truc", answer_order="caller") == ("W", "Z")


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_cards_need_no_font(lang):
    assert written(svg.hand(truc.DECK, lang=lang)) == []
    indices = {parsed(svg.card(card, lang=lang)).find(".//{*}path").get("d") for card in truc.DECK}
    assert len(indices) == len(truc.Rank)


@given(testing.states(), st.integers(0, 1), LANGUAGES)
def test_a_view_fits_a_phone_and_never_names_its_own_seat(state, seat, lang):
    names = ["Zoé" if each == seat else "Bo" for each in range(state.rules.players)]
    picture = svg.view(truc.view(state, seat), lang=lang, names=names)
    root = parsed(picture)
    assert root.get("width") == "360"
    assert min(float(line.get("font-size")) for line in root.findall(".//{*}text")) >= 13
    assert "Zoé" not in picture


def test_the_seat_is_addressed_and_its_team_comes_first():
    seen = truc.view(table("7H KC 9S / 8C KD JH", "0 truc", longs=(4, 2)), 1)
    picture = svg.view(seen, lang="fr", names=["Élodie", ""])
    assert written(picture)[:4] == ["Vous", "2", "Élodie", "4"]
    assert "À vous de répondre." in " ".join(written(picture))
    assert "2 longs pour vous\xa0; 4 longs pour Élodie" in parsed(picture)[0].text
    assert written(svg.view(truc.view(table(FOUR), 3), names=[*"WXYZ"]))[0] == "You and X"


def test_the_caption_says_once_that_a_small_completes_a_long():
    seen = truc.view(table("7H KC 9S / 8C KD JH", "0 truc, 1 give_up", smalls=(2, 0)), 0)
    assert " ".join(written(svg.view(seen))).count("completes a long for you") == 1


def tagged_cards(picture):
    """Each card that carries a word, as the path of its index."""
    cards = [each for each in parsed(picture).iter() if each.get("transform", "").endswith("(0.7)")]
    return {
        word.text: card.find(".//{*}path").get("d")
        for card in cards
        for word in card.findall("{*}g/{*}text")
    }


def test_the_card_played_and_the_better_one_are_marked():
    seen = truc.view(table("7H KC 9S / 8C KD JH"), 0)
    picture = svg.view(seen, played=truc.Play(0, "7H"), better=truc.Play(0, "9S"))
    seven, nine = (parsed(svg.card(card)).find(".//{*}path").get("d") for card in ("7H", "9S"))
    assert tagged_cards(picture) == {"played": seven, "better": nine}
    assert parsed(picture)[0].text.endswith("You chose: seven of hearts. Better: nine of spades.")
    assert tagged_cards(svg.view(seen)) == {}


def test_any_other_choice_is_marked_in_words():
    picture = svg.view(truc.view(table("7H KC 9S / 8C KD JH"), 1), played=None, better=truc.Truc(1))
    assert "played Wait better Truc!" in " ".join(written(picture))
    assert parsed(picture)[0].text.endswith("You chose: Wait. Better: Truc.")


@pytest.mark.parametrize("choice", [None, truc.Play(1, "8C"), truc.Play(0, "8C"), truc.Accept(0)])
def test_only_a_choice_on_offer_is_marked(choice):
    with pytest.raises(truc.TrucError, match="better must be a choice that the view offers"):
        svg.view(truc.view(table("7H KC 9S / 8C KD JH"), 0), better=choice)


def test_a_long_name_is_never_cut_between_a_letter_and_its_accent():
    name = "E\N{COMBINING ACUTE ACCENT}" * 40
    shown = written(svg.score(truc.Score(), truc.Rules(), names=[name, "Bo"]))[0]
    assert shown.endswith("\N{COMBINING ACUTE ACCENT}…")


def test_a_chart_drops_at_a_costly_choice_and_marks_it():
    root = parsed(svg.chart([(0, 0.5, 0), (1, 0.25, 0.5), (2, 0, 0)], description="<b>"))
    assert root[0].text == "<b>"
    assert root.find("{*}polyline").get("points") == "52,118 199,78 199,158 346,198"
    assert root[-1].get("d") == "M199 78V158"


@pytest.mark.parametrize("points", [[], [(0, 0.5)], [(float("inf"), 0.5, 0)]])
def test_a_chart_needs_points(points):
    with pytest.raises(truc.TrucError, match="three finite numbers"):
        svg.chart(points)


def test_jupyter_shows_views_and_pictures_but_not_states():
    state = table("7H KC 9S / 8C KD JH")
    seen = truc.view(state, 0)
    assert seen._repr_svg_() == svg.view(seen) == svg.view(seen)._repr_svg_()
    with pytest.raises(TypeError, match="must be a View"):
        svg.view(state)


def test_the_readme_s_picture_has_not_drifted():
    assert readme.PATH.read_text("utf-8") == readme.text(), "run: python -m docs.picture"
