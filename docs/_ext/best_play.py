"""The plots and figures of "How to play well", from the shipped strategy."""

from collections import defaultdict
from functools import cache
from itertools import combinations, product

import numpy as np
from generated import plot, table
from matplotlib.figure import Figure

import truc
from truc import Accept, Play, Score, Truc, bots, strategy
from truc.turns import Turn

RULES = truc.Rules()
RANKS = sorted(truc.Rank, key=lambda rank: -truc.strength(rank + "S", RULES))
LONGS, SMALLS = range(RULES.longs_to_win), range(RULES.smalls_per_long)
ROUNDS = 12_000


def chance(score, dealer=None):
    """Team 0's. Without a dealer, the average over both."""
    dealers = (0, 1) if dealer is None else (dealer,)
    return np.mean([strategy.win_probability(score, each, 0, RULES) for each in dealers])


def grids(panels, rows, columns, description, *, digits=0, limits=(0, 1)):
    """Heat maps side by side. ``rows`` and ``columns`` are an axis's title and its labels."""
    figure = Figure(figsize=(4.4 * len(panels), 0.48 * len(rows[1]) + 0.4))
    for axes, title in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        values = np.array(panels[title])
        axes.pcolormesh(values, cmap="Greens", vmin=limits[0], vmax=limits[1], edgecolor="white")
        axes.set(
            title=title, ylabel=rows[0], xlabel=columns[0], ylim=(len(values), 0), frame_on=False
        )
        axes.set_xticks(np.arange(len(columns[1])) + 0.5, map(str, columns[1]))
        axes.set_yticks(np.arange(len(rows[1])) + 0.5, map(str, rows[1]))
        for (y, x), value in np.ndenumerate(values):
            if not np.isnan(value):
                ink = "white" if value > 0.4 * limits[0] + 0.6 * limits[1] else "black"
                axes.text(
                    x + 0.5,
                    y + 0.5,
                    f"{100 * value:.{digits}f}",
                    color=ink,
                    ha="center",
                    va="center",
                )
    return plot(figure, description)


def by_longs(value):
    return [[value(Score((ours, theirs))) for theirs in LONGS] for ours in LONGS]


def by_smalls(value):
    return [[value(Score(smalls=(ours, theirs))) for theirs in SMALLS] for ours in SMALLS]


def ranks_of(hand):
    return tuple(sorted((card.rank for card in hand), key=RANKS.index))


def by_hand(panels, description):
    """Each panel has pairs of a hand's ranks and a value, and shows their means by best two."""
    means = {}
    for title, pairs in panels.items():
        values = defaultdict(list)
        for ranks, value in pairs:
            values[ranks[:2]].append(value)
        means[title] = [[np.mean(values[a, b] or np.nan) for b in RANKS] for a in RANKS]
    return grids(means, ("best card", RANKS), ("second card", RANKS), description)


def advised(score, dealer, choice, *earlier):
    """For every hand of seat 0, its ranks and how often it makes this choice."""

    @cache
    def share(ranks):
        hand = [truc.Card(rank, suit) for rank, suit in zip(ranks, "CDH", strict=True)]
        state = truc.deal(truc.new_game(dealer=dealer, score=score), [hand, ["7S", "8S", "9S"]])
        for action in earlier:
            state = truc.apply(state, action)
        return strategy.load().advice(truc.view(state, 0)).get(choice, 0)

    return [(ranks, share(ranks)) for ranks in map(ranks_of, combinations(truc.DECK, 3))]


@cache
def rounds():
    """First rounds of the expert against itself: the state dealt, and the one after the Truc."""
    expert, played = bots.make("expert", 0), []
    for seed in range(ROUNDS):
        dealt = truc.apply(truc.new_game(seed=seed, dealer=1), truc.Deal(1))
        called = played_on(dealt, expert, lambda state: state.caller is not None)
        if called.caller is None:
            played.append((dealt, None, None, None))
            continue
        accept = Accept(called.to_act)
        accepted = strategy.load().advice(truc.view(called, called.to_act)).get(accept, 0)
        ended = played_on(truc.apply(called, accept), expert, lambda state: False)
        played.append((dealt, called, accepted, ended.last_round.winning_team != called.caller))
    return played


def played_on(state, bot, stop):
    turn = Turn.first(state)
    while turn.state.last_round is None and not stop(turn.state):
        turn = turn.after(bot(truc.view(turn.state, turn.seat)))
    return turn.state


def chances():
    return (
        f"One long ahead at the start is {chance(Score((1, 0))):.1%}. One small ahead is "
        f"{chance(Score(smalls=(1, 0))):.1%}, and two are {chance(Score(smalls=(2, 0))):.1%}.\n\n"
    ) + grids(
        {"Your chance of the game, %": by_longs(chance)},
        ("your longs", LONGS),
        ("their longs", LONGS),
        "The chance of the game by the longs of each side",
    )


def deal():
    def worth(score):
        return chance(score, 0) - chance(score, 1)

    last = Score((LONGS[-1],) * 2, (SMALLS[-1],) * 2)
    return (
        f"The first dealer wins {chance(Score(), 0):.2%} of games. With both sides in fortial one "
        f"round decides, and its dealer wins {chance(last, 0):.1%}.\n\n"
    ) + grids(
        {"What dealing adds to your chance, in points": by_longs(worth)},
        ("your longs", LONGS),
        ("their longs", LONGS),
        "What the deal is worth, by the longs of each side",
        digits=1,
        limits=(0, np.max(by_longs(worth))),
    )


def calls():
    panels = {
        title: [
            (ranks_of(dealt.hands[seat]), called is not None and called.caller == seat)
            for dealt, called, _, _ in rounds()
        ]
        for seat, title in enumerate(
            ("The leader calls, % of rounds", "The dealer calls, % of rounds")
        )
    }
    return by_hand(panels, "How often each hand calls Truc at some point of the round") + (
        f"These are counted over {ROUNDS:,} seeded rounds, so a rare hand's figure is rough."
    )


def accepts():
    panels = {
        title: [
            (ranks_of(dealt.hands[seat]), accepted)
            for dealt, called, accepted, _ in rounds()
            if called is not None and called.caller != seat
        ]
        for seat, title in enumerate(("The leader accepts, %", "The dealer accepts, %"))
    }
    return by_hand(panels, "How often each hand accepts, at any point of the round")


def accepts_at_once():
    panels = {
        "The leader accepts at once, %": advised(Score(), 1, Accept(0), Truc(1)),
        "The dealer accepts at once, %": advised(Score(), 0, Accept(0), Truc(1)),
    }
    return by_hand(panels, "How often each hand accepts a Truc called before the first card")


def bluffs():
    moments = defaultdict(list)
    for _, called, accepted, lost in rounds():
        if called is not None:
            moments[sum(isinstance(a, Play) for a in called.history)].append((accepted, lost))
    total = sum(map(len, moments.values()))
    rows = [
        [cards, f"{len(found) / total:.0%}", *(f"{mean:.0%}" for mean in np.mean(found, axis=0))]
        for cards, found in sorted(moments.items())
        if len(found) >= 100
    ]
    heading = ["Cards played", "Share of the calls", "Accepted", "Would not win if played out"]
    return (
        f"Truc is called in {total / ROUNDS:.0%} of these rounds, and before the first card in "
        f"{len(moments[0]) / ROUNDS:.1%}.\n\n"
    ) + table(heading, rows)


def last_card():
    def after(score, team, token):
        return chance(truc.award(score, team, token, RULES), dealer=1)

    def bluffs(score):
        won, lost = after(score, 0, "long"), after(score, 1, "long")
        return (won - after(score, 0, "small")) / (won - lost)

    return grids(
        {"Bluffs among your last-card calls, %": by_smalls(bluffs)},
        ("your smalls", SMALLS),
        ("their smalls", SMALLS),
        "The share of last-card calls that can be bluffs, by the smalls of each side",
    )


def fortial():
    def passes(longs, smalls):
        score = Score((LONGS[-1], longs), (SMALLS[-1], smalls))
        if truc.in_fortial(score, 1, RULES):
            return [(None, np.nan)]
        return [pair for dealer in (0, 1) for pair in advised(score, dealer, truc.Pass(0))]

    hands = {(longs, smalls): passes(longs, smalls) for longs, smalls in product(LONGS, SMALLS)}
    shares = [[np.mean([p for _, p in hands[n, smalls]]) for n in LONGS] for smalls in SMALLS]
    panels = {"Pass against no token, %": hands[0, 0], "Pass against six longs, %": hands[6, 0]}
    return grids(
        {"Hands that pass, %": shares},
        ("their smalls", SMALLS),
        ("their longs", LONGS),
        "The share of hands that pass in fortial, by the opponent's score",
    ) + by_hand(panels, "How often each hand passes in fortial")
