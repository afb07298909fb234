"""Make the conformance vectors: ``python -m docs.conformance`` rewrites conformance.json.

After the rules' own examples, each family below goes through every case of one subject. What
its subject does not depend on, such as the suits, is drawn from a fixed seed.
"""

import json
from functools import reduce
from itertools import product
from pathlib import Path
from random import Random

from attrs import asdict, fields

import truc
from tests.cases import CASES, Case
from tests.table import action, actions, spelled, table

PATH = Path(__file__).with_suffix(".json")
VERSION = 1
SEEDS = (0, 7, -12, "7", "", "fortial", "cœur", b"\x00\xff")
CHOICES = {option.name: option.metadata["choices"] for option in fields(truc.Rules)}
#: Each size of table with each of its dealers, then with each of its seats too.
TABLES = [(players, dealer) for players in CHOICES["players"] for dealer in range(players)]
SEATS = [(players, dealer, seat) for players, dealer in TABLES for seat in range(players)]
#: By size of table, each way to answer a Truc.
ANSWERS = {
    2: (["accept"], ["give_up"]),
    4: (["accept"], ["give_up"], ["give_up", "accept"], ["give_up", "give_up"]),
}
CARD = ["card"]


def scripted(rule, name, hands, script, **setting):
    """The case whose last action is the last of this script.

    An action with no seat is by the seat awaited, and "card" is that seat's next one in ``hands``.
    """
    dealt, left, made = " / ".join(map(" ".join, hands)), [list(hand) for hand in hands], []
    state = table(dealt, **setting)
    for step in script:
        if made:
            state = truc.apply(state, action(made[-1]))
        seat, _, word = step.rpartition(" ")
        seat = int(seat or state.to_act)
        made.append(f"{seat} {left[seat].pop(0) if word == 'card' else word}")
    return Case(rule, name, dealt, ", ".join(made[:-1]), made[-1], {}, setting)


def hands_by_height(rng, players, *tricks):
    """Hands whose cards compare, trick by trick, as these heights by seat do."""
    ranks, cards = rng.sample(list(truc.Rank), len(truc.Rank)), []
    for heights in [*tricks, *[[0] * players] * (3 - len(tricks))]:
        own = [ranks.pop() for _ in range(max(heights) + 1)]
        own.sort(key=lambda rank: truc.strength(f"{rank}C", truc.Rules()))
        suits = rng.sample("CDHS", players)
        cards.append([own[height] + suit for height, suit in zip(heights, suits, strict=True)])
    return list(zip(*cards, strict=True))


def hands_by_result(rng, players, results):
    """Hands whose tricks go to team A, to team B, or are rotten (=), in this order."""
    tricks = []
    for result in results:
        teams = {"A": [0], "B": [1], "=": [0, 1]}[result]
        tops = [rng.randrange(team, players, 2) for team in teams]
        tricks.append([int(seat in tops) for seat in range(players)])
    return hands_by_height(rng, players, *tricks)


def hands_by_rank(rng, wanted):
    """Hands that begin with these ranks, by seat, and are filled with any others."""
    deck, hands = rng.sample([str(card) for card in truc.DECK], len(truc.DECK)), []
    for ranks in wanted:
        hands.append([deck.pop([card[:-1] for card in deck].index(rank)) for rank in ranks])
    spare = [card for card in deck if not any(card[:-1] in ranks for ranks in wanted)]
    return [hand + [spare.pop() for _ in range(3 - len(hand))] for hand in hands]


def ranks(rng):
    """Every rank led to every rank, under both orders."""
    for top_rank, led, answered in product(CHOICES["top_rank"], truc.Rank, truc.Rank):
        dealer = rng.randrange(2)
        hands = hands_by_rank(rng, [[led], [answered]] if dealer else [[answered], [led]])
        name = f"{led} then {answered}"
        yield scripted("R2", name, hands, CARD * 2, dealer=dealer, top_rank=top_rank)


def ties(rng):
    """Every way for a trick's cards to compare, under each way to choose the next leader."""
    for players, lead in product(CHOICES["players"], CHOICES["lead_after_rotten"]):
        for pattern in product(range(players), repeat=players):
            if len(set(pattern)) == max(pattern) + 1:
                dealer, name = rng.randrange(players), f"heights {pattern}"
                hands = hands_by_height(rng, players, from_leader(pattern, dealer + 1))
                setting = {"dealer": dealer, "lead_after_rotten": lead}
                yield scripted("R5 R6", name, hands, CARD * players, **setting)


def later_ties(rng):
    """Every set of strongest cards in a second trick, which the dealer's left does not lead."""
    patterns = [pattern for pattern in product((0, 1), repeat=4) if any(pattern)]
    for pattern, lead in product(patterns, CHOICES["lead_after_rotten"]):
        # Any first trick will do that moves the lead and lets the round go on. There may be none.
        for first in rng.sample(patterns, len(patterns)):
            setting = {"dealer": rng.randrange(4), "lead_after_rotten": lead}
            opening = scripted("", "", hands_by_height(rng, 4, first), CARD * 4, **setting)
            leader = opening.outcome()["to_act"]
            hands = hands_by_height(rng, 4, first, from_leader(pattern, leader))
            case = scripted("R5 R6", f"heights {pattern} in trick 2", hands, CARD * 8, **setting)
            if leader != opening.position().leader and not case.outcome()["ending"]:
                yield case
                break


def from_leader(heights, leader):
    """Heights by seat, from heights in the order played."""
    return [heights[(seat - leader) % len(heights)] for seat in range(len(heights))]


def rounds(rng, **rules):
    """Every run of tricks at every table, with no Truc and with one by each team."""
    runs, game = ["A", "B", "="], truc.Rules(**rules)
    for run in runs:
        if not truc.round_is_over([{"A": 0, "B": 1}.get(result) for result in run], game):
            runs += [run + result for result in "AB="]
        for number, (players, dealer) in enumerate(TABLES):
            call = ([], ["0 truc", "accept"], ["1 truc", "accept"])[(number + len(runs)) % 3]
            hands, script = hands_by_result(rng, players, run), call + CARD * players * len(run)
            setting = {"dealer": dealer, "smalls": (1, 2), **rules}
            yield scripted("R7 R10", f"tricks {run}", hands, script, **setting)


def calls(rng):
    """Every seat's Truc under every dealer, with every answer in both orders."""
    for (players, dealer, seat), order in product(SEATS, CHOICES["answer_order"]):
        for answer in ([], *ANSWERS[players]):
            played = rng.randrange(players + 2)
            hands, script = hands_by_result(rng, players, "AB"), [f"{seat} truc", *answer]
            name, script = f"Truc after {played} cards", CARD * played + script
            yield scripted("R8 R9", name, hands, script, dealer=dealer, answer_order=order)


def last_tricks(rng):
    """Every seat's Truc in the last trick, where a caller or an answerer may have no card."""
    for players, dealer, seat in SEATS:
        for played in range(1, players):
            hands = hands_by_result(rng, players, rng.choice(["AB", "BA", "=="]))
            name = f"Truc after {played} cards of the last trick"
            script = [*CARD * (2 * players + played), f"{seat} truc"]
            case = scripted("R8", name, hands, script, dealer=dealer)
            if "refused" in case.outcome():
                yield case
                continue
            for answer in rng.sample(ANSWERS[players], 2):
                order = rng.choice(CHOICES["answer_order"])
                yield scripted(
                    "R9", name, hands, script + answer, dealer=dealer, answer_order=order
                )


def scores(rng):
    """Each token gained at each score near a long, a fortial or the end, in games of many sizes."""
    for rules in (
        {},
        {"truc_keeps_smalls": True},
        {"fortial": False},
        {"longs_to_win": 5},
        {"smalls_per_long": 5},
        {"longs_to_win": 1, "smalls_per_long": 2},
        {"longs_to_win": 12, "smalls_per_long": 4, "truc_keeps_smalls": True},
    ):
        game = truc.Rules(**rules)
        longs, smalls = game.longs_to_win - 1, game.smalls_per_long - 1
        ours = product({max(0, longs - 1), longs}, {0, smalls - 1, smalls})
        theirs = sorted({(0, smalls), (longs, smalls - 1), (longs, smalls)})
        for own, other, token in product(sorted(ours), theirs, truc.Token):
            team, (players, dealer) = rng.randrange(2), rng.choice(TABLES[:2] * 4 + TABLES)
            held = zip(*((other, own) if team else (own, other)), strict=True)
            setting = dict(zip(("longs", "smalls"), held, strict=True), dealer=dealer, **rules)
            score = truc.Score(setting["longs"], setting["smalls"])
            short = [each for each in (0, 1) if truc.in_fortial(score, each, game)]
            tricks, call = CARD * 2 * players, "truc" if len(short) == 1 else f"{team} truc"
            if token is truc.Token.LONG:
                script = [call, "accept", *tricks]
            elif short == [1 - team]:
                script = ["pass"] * (players // 2)
            elif short == [team] or rng.randrange(2):
                script = [call, *["give_up"] * (players // 2)]
            else:
                script = tricks
            hands = hands_by_result(rng, players, "AB"[team] * 2)
            yield scripted("R11 R12 R13", f"a {token} to team {team}", hands, script, **setting)


def fortials(rng):
    """Each team's fortial under every dealer, with all that may be said in it."""
    for (players, dealer), team in product(TABLES, (0, 1)):
        short = {"longs": (3, 6) if team else (6, 3), "smalls": (1, 2) if team else (2, 1)}
        passes = [["pass"] * count for count in range(players // 2 + 1)]
        scripts = [(said, "dealer") for said in [["truc"], *passes[1:]]]
        scripts += [
            ([*passed, "truc", *answer], order)
            for passed, order in product(passes[:-1], CHOICES["answer_order"])
            for answer in rng.sample(ANSWERS[players], 2)
        ]
        scripts.append((["truc", "accept", *CARD * 3 * players, "deal"], "dealer"))
        for script, order in scripts:
            hands, name = hands_by_result(rng, players, "==="), f"team {team} in fortial"
            setting = {"dealer": dealer, "answer_order": order, **short}
            yield scripted("R13 R14 R15", name, hands, script, **setting)


def declarations(rng):
    """Every shape of hand declared as each, then every seat's declaration under every dealer."""
    for shape in ("7C 7D AS", "7C AD 7S", "AC 7D 7S", "7C 7D 7S", "7C 8C 9C", "10C JD 10S"):
        for word, mode in product(truc.Combination, CHOICES["declarations"]):
            hands = [shape.split(), ["KC", "KD", "QH"]]
            yield scripted("R17", f"{shape} as a {word}", hands, [word], declarations=mode)
    for players, dealer, seat in SEATS:
        brelans = [[rank] * 3 for rank in rng.sample(list(truc.Rank), players)]
        hands, said = hands_by_rank(rng, brelans), f"{seat} brelan"
        # Up to the seat's own turn, so that it still holds three cards.
        turn = (seat - dealer - 1) % players
        early = [*CARD * rng.randint(0, turn), said]
        yield scripted("R17", "a declaration", hands, early, dealer=dealer)
        yield scripted("R17", "declaring again", hands, [*early, said], dealer=dealer)
        for order in CHOICES["answer_order"]:
            setting = {"dealer": dealer, "declarations": "truc", "answer_order": order}
            script = early + rng.choice(ANSWERS[players])
            yield scripted("R17 R9", "a declaration that calls", hands, script, **setting)
        script = [*CARD * turn, rng.choice([said, f"{seat} truc"])]
        yield scripted("R8 R17", "in turn", hands, script, dealer=dealer, timing="own_turn")


def refusals(rng):
    """Every kind of action by every seat at each point of a round, once for each result.

    Several reasons often apply, so this also fixes their order.
    """
    hands = [["7H", "7S", "9S"], ["KC", "KD", "JH"]]
    short = {"longs": (6, 3), "smalls": (2, 0)}
    late = ["0 9S", "1 KC", "1 JH", "0 7H", "0 7S"]
    points = {
        "just dealt": ([], {}),
        "after a card": (CARD, {}),
        "after a declaration": (["0 pair"], {}),
        "after a declaration and a card": (["0 pair", *CARD], {}),
        "awaiting an answer": (["0 truc"], {}),
        "after an accepted Truc": (["0 truc", "accept"], {}),
        "after a Truc and a card": (["0 truc", "accept", *CARD], {}),
        "after a declaration that called": (["0 pair", "accept"], {}),
        "with one card left": (late, {}),
        "after a Truc, with one card left": (["0 truc", "accept", *late], {}),
        "between rounds": (["0 truc", "give_up"], {}),
        "in a fortial": ([], short),
        "awaiting a fortial's answer": (["0 truc"], short),
        "after the game": (["0 truc", "give_up"], short),
    }
    rules = {"deal": "R4", "7S": "R5", "KD": "R5", "truc": "R8", "accept": "R9", "give_up": "R9"}
    rules |= {"pass": "R13", "pair": "R17", "brelan": "R17"}
    for name, (script, score) in points.items():
        seen = set()
        for timing, mode in product(CHOICES["timing"], CHOICES["declarations"]):
            setting = {"timing": timing, "declarations": mode, **score}
            try:
                start = scripted("", name, hands, [*script, "0 deal"], **setting)
            except truc.IllegalActionError:
                continue  # These house rules do not lead to this point.
            for word, rule in rules.items():
                # A seat that the table lacks is tried with a few of the words only.
                absent = [rng.choice([-1, 2])] if word in ("7S", "truc") else []
                for seat in [*rng.sample((0, 1), 2), *absent]:
                    case = start._replace(action=f"{seat} {word}")
                    outcome = case.outcome()
                    reason = outcome.get("refused")
                    anybody = reason in ("wrong_phase", "game_over", "no_such_seat")
                    key = word, reason, outcome.get("phase"), None if anybody else seat
                    if key not in seen:
                        seen.add(key)
                        yield case._replace(rule=outcome.get("rule", rule))
    four = hands_by_result(rng, 4, "")
    yield scripted("R1", "there is no fifth seat", four, ["4 truc"])
    yield scripted("R5", "a partner's card is not held", four, [four[2][0]])


def later_rounds(rng):
    """Nothing said in a round is left over in the next. Its cards are those of seed 0."""
    for (players, dealer), mode in product(TABLES, ("announce", "truc")):
        hands = hands_by_rank(rng, [[rank] * 2 for rank in rng.sample(list(truc.Rank), players)])
        said = [f"{seat} pair" for seat in range(players)] if mode == "announce" else []
        script = [*said, *CARD, "truc" if said else "pair", *["give_up"] * (players // 2), "deal"]
        for last in ("truc", f"{rng.randrange(players)} brelan"):
            setting = {"dealer": dealer, "declarations": mode}
            yield scripted("C2 R4", "the next round", hands, [*script, last], **setting)


def mixtures(rng, rotten_goes_to="first", count=100):
    """Play at random with the other house rules all drawn at once, for faults between two."""
    choices = {name: values[:4] for name, values in CHOICES.items() if name != "rotten_goes_to"}
    for _ in range(count):
        rules = {name: rng.choice(values) for name, values in choices.items()}
        rules["rotten_goes_to"] = rotten_goes_to
        players, game = rules.pop("players"), truc.Rules(**rules)
        setting = {
            "dealer": rng.randrange(players),
            "longs": rng.choices(range(game.longs_to_win)[-2:], k=2),
            "smalls": rng.choices(range(game.smalls_per_long)[-2:], k=2),
            **rules,
        }
        deck = [str(card) for card in truc.DECK if card.rank in "78AK"]
        cards = rng.sample(deck, 3 * players)
        hands = [cards[seat::players] for seat in range(players)]
        state, script = table(" / ".join(map(" ".join, hands)), **setting), []
        while state.is_dealt:
            legal = truc.legal_actions(state)
            weights = [1 if type(each) in (truc.Truc, truc.GiveUp) else 4 for each in legal]
            [chosen] = rng.choices(legal, weights)
            state, script = truc.apply(state, chosen), [*script, spelled(chosen)]
        length = min(len(script), rng.randint(2, 2 * len(script)))
        yield scripted("R5 R7 R9 R11 R17", "mixed house rules", hands, script[:length], **setting)


def rotten_to_next(rng):
    """Every run of tricks again, and more mixtures, with a rotten trick set aside for the next."""
    yield from rounds(rng, rotten_goes_to="next")
    yield from mixtures(rng, "next", count=50)


FAMILIES = (
    ranks, ties, later_ties, rounds, calls, last_tricks, scores, fortials, declarations,
    refusals, later_rounds, mixtures, rotten_to_next,
)  # fmt: skip


def changed(rules):
    return dict(sorted(asdict(rules).items() - asdict(truc.Rules()).items()))


def words(hands):
    return [" ".join(str(card or "-") for card in hand) for hand in hands]


def play_vector(case):
    start, history = table(case.hands, **case.setting), actions(case.history)
    state = reduce(truc.apply, history, start)
    return {
        "rule": case.rule,
        "name": case.name,
        "position": {
            "rules": changed(start.rules),
            "dealer": start.dealer,
            "longs": list(start.score.longs),
            "smalls": list(start.score.smalls),
            "hands": words(start.hands),
        },
        "history": list(map(spelled, history)),
        "legal": list(map(spelled, truc.legal_actions(state))),
        "visible": [truc.view(state, seat).hand is not None for seat in range(len(start.hands))],
        "action": case.action,
        "outcome": case.outcome(state),
    }


def deal_vector(seed, **rules):
    first = state = truc.new_game(truc.Rules(**rules), seed=seed)
    hands = []
    for _ in range(3):
        state = truc.apply(state, truc.Deal(state.dealer))
        hands.append(words(state.hands))
        state = truc.apply(state, truc.Truc(0))
        while state.is_dealt:
            state = truc.apply(state, truc.GiveUp(state.to_act))
    return {
        "rule": "C2 R3 R4",
        **({"seed_hex": seed.hex()} if isinstance(seed, bytes) else {"seed": seed}),
        "rules": changed(first.rules),
        "key": truc.to_dict(first)["key"],
        "draw": words(first.draw),
        "dealer": first.dealer,
        "rounds": hands,
    }


def draws():
    """The first seed for each dealer, each set of seats that tie, and each close pair of ranks."""
    for players, top_rank in product(CHOICES["players"], CHOICES["top_rank"]):
        rules, seen = truc.Rules(players=players, top_rank=top_rank), set()
        for seed in range(1000):
            state = truc.new_game(rules, seed=seed)
            *lower, second, best = sorted(truc.strength(card, rules) for card in state.draw[0])
            shown = {("dealer", state.dealer), ("attempts", len(state.draw))}
            if best == second and top_rank == "7":
                shown.add(("tied", *map(bool, state.draw[1])))
            if best == second + 1 and (players == 2 or best == len(truc.Rank)):
                shown.add(("beaten by one", second))
            if best > second and second in lower:
                shown.add("a tie below the best")
            if shown - seen:
                seen |= shown
                yield deal_vector(seed, players=players, top_rank=top_rank)


def text():
    def listed(vectors):
        return ",\n".join(json.dumps(vector, separators=(",", ":")) for vector in vectors)

    deals = [*map(deal_vector, SEEDS), deal_vector(3, players=4), deal_vector(7, players=4)]
    deals += [deal for deal in draws() if deal not in deals]
    cases = [*CASES, *[case for family in FAMILIES for case in family(Random(family.__name__))]]
    return (
        f'{{"version": {VERSION},\n"default_rules": {json.dumps(asdict(truc.Rules()))},\n'
        f'"deals": [\n{listed(deals)}\n],\n"plays": [\n{listed(map(play_vector, cases))}\n]}}\n'
    )


if __name__ == "__main__":
    PATH.write_text(text(), "utf-8")
