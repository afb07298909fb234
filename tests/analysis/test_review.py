from xml.etree import ElementTree

import pytest
from attrs import evolve

import truc
from tests.analysis.games import played
from tests.table import action, actions, recorded, table
from truc import Rules, Score, TrucError, analysis, record, strategy
from truc.record import Change, Player


def typed(hands, history, rules=""):
    return record.read(f'{rules}\n[Dealer "1"]\nRound 1: {hands}\n{history}')


@pytest.mark.parametrize(
    "rules",
    [
        Rules(longs_to_win=1),
        Rules(longs_to_win=1, rotten_goes_to="next", timing="own_turn"),
        Rules(players=4, longs_to_win=1, smalls_per_long=2),
    ],
)
def test_each_decision_is_reviewed_from_the_seat_s_cards_alone(rules):
    game, asked = played(rules, 4, skill=0)
    asked, ticks = [(view, did) for view, did in asked if view.seat == 0], []
    found = analysis.report(record.redact(game, 0), 0, progress=lambda *tick: ticks.append(tick))
    assert found.choices == tuple(analysis.judge(view, did) for view, did in asked)
    assert [found.view(choice) for choice in found.choices] == [view for view, _ in asked]
    assert ticks == [(done, len(game.rounds)) for done in range(len(game.rounds) + 1)]
    assert found.exact == (rules == Rules(longs_to_win=1))


def test_a_seat_waits_only_where_it_was_asked_before_the_one_who_spoke():
    hands = "?? ?? ?? / ?? ?? ?? / 7H QS 8D / ?? ?? ??"
    start = f'[Rules "players=4"]\n[Dealer "3"]\nRound 1: {hands}\n'
    before, after = [analysis.review(record.read(f"{start}{n} truc"), 2) for n in (1, 3)]
    assert (before, [choice.action for choice in after]) == ((), [None])


def test_a_choice_that_the_hint_often_makes_costs_nothing_though_another_scores_higher():
    mixed = 0
    for view, _ in played(Rules(players=4, longs_to_win=1), 0)[1]:
        chances = analysis.win_chances(view)
        for choice, share in strategy.hint(view).advice.items():
            if share >= 0.1 and chances[choice] < max(chances.values()):
                mixed += 1
                judged = analysis.judge(view, choice)
                assert (judged.best, judged.cost, judged.grade) == (choice, 0, None)
                assert judged.describe() == "That choice is no mistake."
    assert mixed


def test_the_call_and_the_card_are_judged_apart():
    view = truc.view(table("7H 8S 10D / KD QC 9H", smalls=(2, 2)), 0)
    chances, choice = analysis.win_chances(view), analysis.judge(view, action("0 7H"))
    assert strategy.hint(view).advice[truc.Truc(0)] > 0.5
    assert chances[action("0 8S")] == pytest.approx(chances[truc.Truc(0)], abs=0.0005)
    assert (choice.is_mistake, choice.best, choice.kind) == (True, action("0 8S"), "cards")


@pytest.mark.parametrize(
    ("cost", "grade"),
    [
        (0.0004, None),
        (0.0006, "slip"),
        (0.0099, "slip"),
        (0.01, "mistake"),
        (0.0499, "mistake"),
        (0.05, "blunder"),
    ],
)
def test_the_grade_of_a_choice(cost, grade):
    assert analysis.Choice(1, None, 0, truc.Truc(0), cost).grade == grade


def test_a_mistake_is_measured_against_the_hint_s_likeliest_choice():
    view = truc.view(table("7H 10H 10S / KD 8C 9H", "0 7H, 1 KD", smalls=(2, 0)), 0)
    advice, chances = strategy.hint(view).advice, analysis.win_chances(view)
    choice = analysis.judge(view, truc.Truc(0))
    assert choice.best == max(advice, key=advice.get)
    assert choice.cost == chances[choice.best] - chances[truc.Truc(0)] > 0.05
    assert (choice.is_mistake, choice.kind) == (True, "calling")


def test_either_card_of_a_rank_follows_the_hint():
    view = truc.view(table("7C QS 9D / KD 9H 9S", "0 truc, 1 accept, 0 7C"), 1)
    assert {analysis.judge(view, action(f"1 {card}")).cost for card in ("9H", "9S")} == {0}


@pytest.mark.parametrize(
    ("made", "best", "kind"),
    [
        ("0 accept", "0 give_up", "answering"),
        ("0 7H", "0 9S", "cards"),
        ("0 7H", "0 truc", "calling"),
        ("0 truc", "0 9S", "calling"),
        ("0 pass", "0 pass", "calling"),
    ],
)
def test_the_kind_of_a_choice(made, best, kind):
    assert analysis.Choice(1, action(made), 0.5, action(best), 0.5).kind == kind


def test_a_cost_within_the_margin_is_no_mistake():
    costly = [
        analysis.Choice(1, None, 0.5, truc.Truc(0), 0.51, margin) for margin in (0.009, 0.011)
    ]
    assert [choice.is_mistake for choice in costly] == [True, False]


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_the_expert_loses_next_to_nothing_and_weaker_levels_lose_more(players):
    def lost(skill):
        games = [
            played(Rules(players=players, longs_to_win=2), n, skill, 0.25)[0] for n in range(8)
        ]
        choices = [choice for game in games for choice in analysis.review(game, 0)]
        return sum(choice.cost for choice in choices) / len(choices)

    expert, beginner = lost(1), lost(0)
    assert expert < 0.0003
    assert beginner > 0.003


@pytest.mark.slow
def test_under_unsolved_rules_their_own_solution_is_seldom_blamed(tmp_path):
    from truc import solver

    rules = Rules(longs_to_win=1, rotten_goes_to="next")
    solution = solver.solve(rules, tmp_path / "solved", tolerance=2e-4)
    made = [each for seed in range(40) for each in played(rules, seed, solution=solution)[1]]
    assert sum(analysis.judge(*each).is_mistake for each in made) <= len(made) / 200


def test_under_unsolved_rules_the_margin_is_a_share_of_the_stake():
    def margin(**start):
        return analysis.explain(truc.view(table("7H QS 9D / AC KD 9H", **start), 0)).margin

    assert margin() == 0
    assert margin(longs_to_win=1, timing="own_turn") == pytest.approx(0.04)
    assert 0.005 < margin(timing="own_turn") < 0.01


def test_a_report_tells_play_from_luck():
    game, _ = played(Rules(longs_to_win=2), 4, skill=0)
    found = analysis.report(game, 0)
    *_, last = record.replay(game)
    assert found.start == strategy.win_probability(Score(), game.dealer, 0, game.rules)
    assert found.end == (last.winner == 0)
    assert found.lost == pytest.approx(sum(c.best_chance - c.chance for c in found.choices))
    assert found.costliest[0].cost == max(choice.cost for choice in found.choices) > 0
    told = found.describe()[-len(found.costliest) :]
    assert all(map(str.startswith, told, [choice.describe() for choice in found.costliest]))
    chart = ElementTree.fromstring(found.svg("fr"))
    assert chart.get("aria-label").startswith("Vos chances")
    heights = [float(p.split(",")[1]) for p in chart.find("{*}polyline").get("points").split()]
    assert heights[-1] == (min if found.end else max)(heights)


def test_the_words_of_a_report():
    rules = '[Score "longs 1-3, smalls 2-0"]'
    game = typed("?? ?? ?? / 9H KD 7S", "0 QH, 1 KD, 1 9H, 0 truc, 1 gives up", rules)
    found = analysis.report(game, 1)
    assert found.describe(names=["Ana", "Bo"]) == (
        "Your chance of the game went from 70.5% to 63.4%.",
        "Your choices cost 22.0 points of that chance.",
        "Luck, from the cards and the others' play: +14.9 points.",
        "A point is one chance in 100 of winning the game. Luck can give back what a choice cost, "
        "round after round, so either total can pass 100.",
        "The figures assume an expert opponent.",
        "Your costliest mistakes (in each score, yours comes first):",
        "Blunder. You gave up. Better: accept. Ana already has two smalls, so giving up hands them "
        "the long anyway, and playing on risks nothing more. The cards seen prove that you can win "
        "the round. It costs 22.0 points: your chance of the game is 63.4% instead of 85.4%. "
        "Round 1, longs 3-1, smalls 0-2. Trick 1 won (Ana Q♥, you K♦). Then: you 9♥, Ana “Truc!”. "
        "You held 7♠.",
    )
    french = found.describe("fr-CA")[-1].replace("\xa0", " ")
    assert french.startswith("Grosse erreur. Vous avez refusé le Truc. Mieux valait accepter.")


def test_what_the_players_said_is_told_as_speech():
    game = typed("?? ?? ?? / 7D AH 9S", "0 truc, 1 accepts, 0 7C, 1 AH")
    french = analysis.report(game, 1).describe("fr")[-1].replace("\xa0", " ")
    assert "vous : « J'accepte »" in french


def test_a_round_with_a_forgotten_card_is_left_out_and_named():
    game = record.read("""[Dealer "1"]
        Round 1: ?? ?? ?? / 7H 7S 8D
        0 truc, 1 gives up
        Round 2: ?? ?? ?? / KD ?? 9S
        1 KD, 0 truc, 1 gives up
        Round 3: ?? ?? ?? / 9H 10S JD
        0 truc, 1 gives up""")
    found = analysis.report(game, 1)
    assert found.skipped == (2,)
    assert {found.view(choice).round_number for choice in found.choices} == {1, 3}
    assert found.choices == analysis.review(game, 1)
    assert "Round 2 is left out, as the record lacks some of your cards." in found.describe()


def test_each_player_of_a_seat_is_reviewed_for_their_own_moves():
    hands = "?? ?? ?? / 7H 7S 8D"
    game = record.read(f"""[Dealer "1"]\n[Player0 "Ana"]\n[Player1 "Bo"]
        Round 1: {hands}\n0 truc, 1 gives up
        Round 2: {hands}\n1 8D, 0 truc, 1 gives up
        Round 3: {hands}\n0 truc, 1 gives up""")
    bo, bot, cy = Player("Bo"), Player("Bo", bot=True), Player("Cy")
    changes = [Change(3, 1, bo, bot), Change(6, 1, bot, bo), Change(7, 1, bo, cy)]
    game = evolve(game, changes=changes)

    def steps(player):
        return [choice.step for choice in analysis.review(game, 1, player=player)]

    assert (steps(None), steps("Bo"), steps("Cy")) == ([1, 2, 6], [1, 2, 6], [8, 9])
    lines = analysis.report(game, 1).describe(names=["Ana", "Bo"])
    assert "Somebody else played your seat for part of the game. That play counts as luck." in lines
    assert any("So far: your seat 8♦, Ana “Truc!”." in line for line in lines)
    with pytest.raises(TrucError, match="nobody called 'Ana' played seat 1"):
        steps("Ana")


def test_a_seat_waits_once_before_a_declaration_and_the_card_after_it():
    game = typed("?? ?? ?? / 7H QS 8D", "0 pair, 0 KD, 1 8D")
    assert [(c.step, c.action) for c in analysis.review(game, 1)] == [
        (1, None),
        (3, action("1 8D")),
    ]


def test_a_declaration_is_a_decision_only_where_it_is_a_call():
    hands, rules = "KD KH 7S / ?? ?? ??", '[Rules "declarations=truc"]'
    assert analysis.review(typed(hands, "0 pair"), 0) == ()
    [declared], [called] = (
        analysis.review(typed(hands, h, rules), 0) for h in ("0 pair", "0 truc")
    )
    assert (declared.action, called.action) == actions("0 pair, 0 truc")
    assert declared.chance == called.chance


def test_a_game_with_no_round_or_with_a_forfeit():
    start = truc.new_game(dealer=0)
    found = analysis.report(recorded([start, truc.forfeit(start, 0)]), 0)
    assert (found.choices, found.end, found.lost, found.luck) == ((), 0.5027, 0, 0)
    assert found.describe()[0].endswith("Then you lost the game by forfeit.")
    assert found.describe()[-1] == "The play that was reviewed has no mistake worth telling."
    winner = analysis.report(recorded([start, truc.forfeit(start, 0)]), 1)
    assert winner.describe()[0].endswith("Then you won the game by forfeit.")
    assert ElementTree.fromstring(found.svg()).get("lang") == "en"


def test_what_is_refused():
    game = typed("KD ?? ?? / 7H 7S 8D", "0 KD, 1 truc, 0 gives up")
    with pytest.raises(TrucError, match="round 1 does not give them all"):
        analysis.review(game, 0)
    with pytest.raises(TrucError, match="no seat 2"):
        analysis.review(game, 2)
    with pytest.raises(TypeError, match="must be a Record"):
        analysis.report("Round 1", 0)
    view = truc.view(table("7H QS 9D / AC KD 9H"), 0)
    for choice in (None, action("0 AC"), action("1 truc"), action("0 pair")):
        with pytest.raises(TrucError, match="not among the choices of seat 0"):
            analysis.judge(view, choice)
    with pytest.raises(TypeError, match="must be an action or None"):
        analysis.judge(view, "7H")
    with pytest.raises(TrucError, match="not one of the report's"):
        analysis.report(game, 1).view(analysis.judge(view, action("0 7H")))
    with pytest.raises(TrucError, match="lang"):
        analysis.report(game, 1).describe("de")
