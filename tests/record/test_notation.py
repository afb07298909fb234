import attrs
import pytest

import truc
from tests.record.games import DEALER, NAMES, ROUND
from tests.table import actions, random_game, recorded
from truc import FormatError, record, text


@pytest.mark.parametrize(
    "start",
    [
        "Round #1:",
        "Round # 1",
        "Round 1 —",
        "Round 1–",
        "Manche n°1 :",
        "Manche Nº 1 -",
        "Round no. 1.",
        "* Round 1 (Friday):",
    ],
)
def test_a_deal_as_people_type_it(start):
    assert record.read(DEALER + ROUND.replace("Round 1:", start)) == record.read(DEALER + ROUND)


@pytest.mark.parametrize("hand", ["xx xx xx", "XX, XX, XX", "? ? ?", "", "(not seen)", "[?? x xx]"])
def test_an_unknown_hand(hand):
    [round_] = record.read(f"{DEALER}Round 1: 7S QH 9D / {hand}").rounds
    assert round_ == record.Round([["7S", "QH", "9D"], [None] * 3])


@pytest.mark.parametrize(
    "deal",
    [
        "Round 1: 7S QH 9D / (AC 10H 1OS)",
        "Round 1: 7S QH 9D / AC 10H 10S (top_rank=8)",
        "Rond 1: 7S QH 9D / AC 10H 10S",
        "1: 7S QH 9D / AC 10H 10S",
    ],
)
def test_no_part_of_a_deal_is_lost(deal):
    with pytest.raises(FormatError, match="line 2"):
        record.read(DEALER + deal)


@pytest.mark.parametrize(
    "lines",
    [
        "1 AC, 0 dit Truc",
        "1 — AC\n0 dit : « Truc ! »",
        "• 1 plays AC\n- 0 calls Truc",
        "1. 1 AC\n2) 0 truc",
        "1 plays AC (bold, no doubt.), 0 truc [a bluff] # so it goes",
        "1 AC, (a pause), 0 truc",
        "Player #1 plays AC. Joueur 0 trute !",
        "jean-luc d. plays AC; ANA: truc",
        "1 ace 0 Truc",
        "Jean-Luc D. joue l'as et Ana trute",
        "Jean-Luc D. played his ace, and then Ana called Truc.",
        "Pli 1 : Jean-Luc D. a mis l'as, mais Ana a truté",
        "First trick: 1 A / 0 calls",
        "[21:03] 1 had played the ace\n(later) Ana truta",
        "0 deals\nJean-Luc D. joue l'as de trèfle\n\nAna dit Truc",
    ],
)
def test_actions_as_people_type_them(lines):
    assert record.read(NAMES + DEALER + ROUND + lines).rounds[0].actions == actions("1 AC, 0 truc")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 AC (0 truc)", "looks like an action"),
        ("1 AC [truc]", "looks like an action"),
        ("1 AC (Truc accepted), 0 7S", "looks like an action"),
        ("1 truc (non)", "looks like an action"),
        ("1 truc (acceptée)", "looks like an action"),
        ("(0 truc) 1 AC", "looks like an action"),
        ("1 AC (refus)", "looks like an action"),
        ("1 AC et je trute", "not an action"),
        ("Trick 2: 1 AC", "this is trick 1"),
        ("1 king", "not in the player's hand"),
        ("1 yes", "neither a card"),
        ("1 abandonne", "R9"),
        ("1 plays xx", "cannot be unknown"),
        ("1 deals", "R4"),
        ("Ana sings", "neither a card"),
        ("Cy truc", "needs a header"),
        ("l plays AC", "not an action"),
        ("plays AC", "not an action"),
        ("1AC", "not an action"),
        ("Team 0 forfiets", "neither a card"),
        ("Cy forfeits", "not an action"),
    ],
)
@pytest.mark.parametrize("below", ["", f"\n\n{DEALER}{ROUND}"])
def test_a_mistyped_last_action_is_never_a_title(line, cause, below):
    with pytest.raises(FormatError, match=f"line 5: .*{cause}"):
        record.read(NAMES + DEALER + ROUND + line + below)


@pytest.mark.parametrize("name", ["Ana#12", "Ana (Niort)", "Dupont, A.", "Round", "As", "Ana B"])
def test_any_name_may_act(name):
    game = record.read(f'[Player0 "Ana"]\n[Player1 "{name}"]\n{DEALER}{ROUND}{name} AC, Ana truc')
    assert game.rounds[0].actions == actions("1 AC, 0 truc")


def test_a_number_is_never_a_name_and_a_shared_name_is_refused():
    game = record.read(f'[Player0 "1"]\n{DEALER}{ROUND}1 truc')
    assert game.rounds[0].actions == actions("1 truc")
    with pytest.raises(FormatError, match=r"line 5: .* several seats"):
        record.read(f'[Player0 "Bo"]\n[Player1 "bo"]\n{DEALER}{ROUND}Bo truc')


def test_players_may_be_called_by_numbers_that_are_not_their_seats():
    names = '[Player0 "Joueur 1"]\n[Player1 "Joueur 2"]\n[Dealer "Joueur 1"]\n'
    game = record.read(f"{names}{ROUND}Joueur 1 trute, Joueur 2 accepte, 1 AC")
    assert (game.dealer, game.rounds[0].actions) == (0, actions("0 truc, 1 accept, 1 AC"))


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_no_name_changes_what_the_library_wrote(lang):
    game = record.read(f"{DEALER}{ROUND}1 AC, 0 truc, 1 accepts, 0 7S\nTeam 1 forfeits")
    words = record.write(game, lang).split()[4:]
    for name in {" ".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 4)}:
        named = attrs.evolve(game, headers={"Player0": name, "Player1": name.upper()})
        assert record.read(record.write(named, lang)) == named, name


TWO = '[Player0 "Ana"]\n[Player1 "Bo"]\n[Dealer "1"]\n'
FOUR = TWO.replace('"1"', '"3"') + '[Player2 "Cy"]\n[Player3 "Di"]\n[Rules "players=4"]\n'


@pytest.mark.parametrize(
    "deal",
    [
        "Round 1: 7H 7S 8D (Bo) / 9C 10D JS (Ana)",
        "Round 1: 9C 10D JS / 7H 7S 8D (Bo)",
        "Round 1: 7H 7S 8D (Bo), 9C 10D JS (Ana).",
        "Round 1: 7H 7S 8D Bo / 9C 10D JS Ana",
        "Round 1: Bo: 7H, 7S, 8D, Ana: 9C, 10D, JS",
        "Round 1: Bo (7H 7S 8D); Ana (9C 10D JS)",
        "Round 1: Bo had 7H 7S 8D and Ana had 9C 10D JS",
        "Donne 1 : Bo a 7♥ 7♠ 8♦ et Ana a 9♣ 10♦ V♠",
        "Manche 1\nBo : 7H-7S-8D\n0 : le 9 de trèfle, le 10 de carreau et le valet de pique",
    ],
)
def test_a_hand_goes_to_the_name_beside_it(deal):
    assert record.read(TWO + deal) == record.read(f"{TWO}Round 1: 9C 10D JS / 7H 7S 8D")


@pytest.mark.parametrize(
    "hands",
    [
        "7H 7S 8D (Bob) / 9C 10D JS (Anna)",
        "7H 7S 8D (Robert) / 9C 10D JS",
        "7 7 8 (lui) / 9 10 J (moi)",
        "8 R V (lui) / R 7 9",
        "8 R V / R 7 9 [moi]",
        "(lui) 8 R V / R 7 9",
        "8 R V lui / R 7 9",
        "lui : 8 R V / R 7 9",
        "Ana 8 R V (lui) / R 7 9",
        "8 R V (Ana) (Bo) / R 7 9",
        "(BOB) 7 7 8 / (ANNA) 9 10 J",
        "7H 7S 8D / 9C 10D JS (Ana)",
        "Bo 7 7 8 / Bo 9 J Q",
    ],
)
def test_a_doubtful_name_beside_a_hand_is_refused(hands):
    with pytest.raises(FormatError, match="line 4"):
        record.read(f"{TWO}Round 1: {hands}")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("KC 7H 9S / 8C KD JH; Ana joue le roi", "KC 7H 9S / 8C KD JH; 0 KC"),
        ("KC KS 9S / ; Ana K, Bo K, Bo 7, Ana KS", "KC KS 9S / ; 0 KC, 1 KH, 1 7S, 0 KS"),
        ("R D V / R 7 7; Ana R♠", "KS QS JS / KH 7S 7H; 0 KS"),
        ("R D V / 7 8 9; Ana R♦", "KD QS JS / 7S 8S 9S; 0 KD"),
        ("Ana joue l'as et Bo le sept puis le huit", "/ ; 0 AS, 1 7S, 1 8S"),
    ],
)
def test_a_rank_alone_takes_any_suit_that_fits(typed, meant):
    assert record.read(f"{TWO}Round 1: {typed}") == record.read(f"{TWO}Round 1: {meant}")


@pytest.mark.parametrize("typed", ["K K K / K K 9", "7 7 7 / ; Ana 7, Bo 7, Bo 7"])
def test_there_is_no_fifth_card_of_a_rank(typed):
    with pytest.raises(FormatError, match=r"line 4: .*R[25]"):
        record.read(f"{TWO}Round 1: {typed}")


@pytest.mark.parametrize(
    ("answer", "meant"),
    [
        ("Bo et Di se couchent", "1 give_up, 3 give_up"),
        ("Di et Bo se sont couchés", "1 give_up, 3 give_up"),
        ("L'équipe 1 abandonne", "1 give_up, 3 give_up"),
        ("Bo passe et l'équipe 1 abandonne", "1 give_up, 3 give_up"),
        ("Bo abandonne", "1 give_up"),
        ("Abandon de Bo", "1 give_up"),
        ("Abandon de l'équipe 1", "1 give_up, 3 give_up"),
        ("Bo and Di both conceded", "1 give_up, 3 give_up"),
        ("Bo et Di n'ont pas suivi", "1 give_up, 3 give_up"),
        ("Team 1 accepts", "1 accept"),
        ("Bo: no. Di: yes.", "1 give_up, 3 accept"),
        ("Bo calls", "1 accept"),
    ],
)
@pytest.mark.parametrize("start", ["", '[Format "1"]\n'])
def test_an_answer_to_a_truc(start, answer, meant):
    game = record.read(f"{start}{FOUR}Round 1\nAna trute\n{answer}")
    assert (game.rounds[0].actions, game.forfeited) == (actions(f"0 truc, {meant}"), None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ana et Cy se couchent", "R9"),
        ("Bo et Cy se couchent", "neither a card"),
        ("Bo accepte, l'équipe 0 joue le roi", "which of the partners"),
        ("Équipe 1 abandonne", "the round or the game"),
    ],
)
def test_a_team_s_doubtful_move_is_refused(line, cause):
    with pytest.raises(FormatError, match=f"line 9: .*({cause})"):
        record.read(f"{FOUR}Round 1\nAna trute\n{line}")


def test_the_words_of_a_written_forfeit_are_one_only_on_a_line_of_their_own():
    with pytest.raises(FormatError, match=r"line 6: .* the round or the game"):
        record.read(f'[Format "1"]\n{TWO}Round 1\nAna trute, Équipe 1 abandonne')


@pytest.mark.parametrize("line", ["Forfait de Bo", "Di resigns", "L'équipe 1 abandonne la partie"])
def test_a_forfeit_as_people_type_it(line):
    assert record.read(f"{FOUR}Round 1\nAna trute\n{line}").forfeited == 1


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_a_forfeit_written_in_answer_to_a_truc_stays_a_forfeit(lang):
    game = record.read(f"{TWO}Round 1\nAna trute\nTeam 1 forfeits")
    assert record.read(record.write(game, lang)) == game


SAYINGS = {
    "sentences": lambda action, lang: text.describe(action, lang),
    "names": lambda action, lang: text.describe(action, lang, ["Ana", "Bo", "Cy", "Di"]),
    "labels": lambda action, lang: f"{action.seat} {text.label(action, lang)}",
}


@pytest.mark.parametrize("lang", text.LANGUAGES)
@pytest.mark.parametrize("saying", SAYINGS)
def test_whatever_text_says_for_an_action_reads_back(saying, lang):
    names = {f"Player{seat}": name for seat, name in enumerate(["Ana", "Bo", "Cy", "Di"])}
    said = set()
    for seed in range(12):
        game = recorded(random_game(seed, players=4, longs_to_win=2, smalls_per_long=2), names)
        lines = [record.write(attrs.evolve(game, rounds=()))]
        for number, each in enumerate(game.rounds):
            lines.append(SAYINGS[saying](truc.Deal((game.dealer + number) % 4), lang))
            lines.append("Round: " + " / ".join(" ".join(map(str, hand)) for hand in each.hands))
            lines += [SAYINGS[saying](action, lang) for action in each.actions]
            said |= {getattr(action, "combination", type(action)) for action in each.actions}
        assert record.read("\n".join(lines)) == game
    assert said >= {truc.Play, truc.Truc, truc.Accept, truc.GiveUp, truc.Pass, "pair"}
    line = SAYINGS[saying](truc.Declare(1, "brelan"), lang)
    game = record.read(f'[Player1 "Bo"]\n{DEALER}Round 1\n{line}')
    assert game.rounds[0].actions == actions("1 brelan")
