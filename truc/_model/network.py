"""The network that plays for four, without numpy. ``docs/four.md`` has the method."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import exp
from operator import mul
from typing import TypeAlias

from attrs import evolve, frozen

from truc._core.actions import Accept, GiveUp, Pass, Play, Truc
from truc._core.round import DEALER, Phase
from truc._core.rules import Rules
from truc._core.score import Score
from truc._core.table import team_of
from truc._model import facts
from truc._model.graph import Move, choices, first_position_at
from truc._model.hands import Situation
from truc._model.stakes import Reckoning, SmallStakes, worked_back

#: The widths of the two hidden layers.
WIDE, NARROW = 128, 32
#: The outputs. No and yes answer "do you call?" and "do you accept?". The three from ``CARDS``
#: are for the hand's cards, weakest first. ``WORTH`` is a round's value before its deal.
NO, YES, CARDS, WORTH, OUTPUTS = 0, 1, 2, 5, 6
#: A team that needs more longs is taken to need this many, which hardly changes the stakes.
HORIZON = 3
#: A choice less likely than this times the likeliest is dropped, as noise left by training.
RAREST = 0.03

Weights: TypeAlias = Sequence[float]


@frozen(eq=False, repr=False)
class Network:
    """Two hidden layers of rectified units, between the facts and the outputs."""

    #: By fact, what it adds to each unit of the wide layer.
    inputs: Mapping[str, Weights]
    #: By unit of the narrow layer, and by output: a weight for each unit before it, then a bias.
    hidden: Sequence[Weights]
    outputs: Sequence[Weights]

    def __call__(self, known: Iterable[str | None], stakes: SmallStakes) -> list[float]:
        """The outputs. A fact that training never met counts for nothing."""
        rows = [self.inputs[fact] for fact in known if fact and fact in self.inputs]
        for fact, worth in zip(facts.STAKES, stakes, strict=True):
            rows.append([worth * weight for weight in self.inputs[fact]])
        units: list[float] = list(map(sum, zip(*rows, strict=True)))
        for layer in self.hidden, self.outputs:
            active = [unit if unit > 0 else 0.0 for unit in units] + [1.0]
            units = [sum(map(mul, weights, active)) for weights in layer]
        return units


def advice(network: Network, now: Situation) -> dict[Move | None, float]:
    """How often the network makes each choice. One that it never makes is left out."""
    (position, _, seat), hand = now.node, now.hand
    known = [
        *facts.of_position(position, seat),
        *facts.of_hand(hand, facts.top_of(position, seat)),
        *[facts.of_move(node.position, node.seat, *move)[seat] for node, move in now.steps if move],
    ]
    stakes = stakes_at(network, now.score, now.rules)
    logits = network(known, stakes if team_of(seat) == team_of(DEALER) else stakes.turned())

    no, yes = _softmax([logits[NO], logits[YES]])
    if position.phase is Phase.ANSWER:
        chances: dict[Move | None, float] = {Move(Accept): yes, Move(GiveUp): no}
    elif position.phase is Phase.FORTIAL:
        chances = {Move(Truc): yes, Move(Pass): no}
    else:
        calls = yes if Move(Truc) in choices(now.node) else 0.0
        chances = {Move(Truc): calls}
        if seat == position.to_act:
            cards = sorted(set(hand))
            shares = _softmax([logits[CARDS + hand.index(card)] for card in cards])
            for card, share in zip(cards, shares, strict=True):
                chances[Move(Play, card)] = (1 - calls) * share
        else:
            chances[None] = 1 - calls
    return {move: chance for move, chance in chances.items() if chance}


def _softmax(logits: list[float]) -> list[float]:
    """The softmax, with the choices below ``RAREST`` dropped."""
    odds = [exp(logit - max(logits)) for logit in logits]
    odds = [each if each >= RAREST else 0.0 for each in odds]
    return [each / sum(odds) for each in odds]


def stakes_at(network: Network, score: Score, rules: Rules) -> SmallStakes:
    """The stakes of the dealer's team, under any house rules."""
    goal = min(rules.longs_to_win, HORIZON)
    longs = [max(0, goal - (rules.longs_to_win - held)) for held in score.longs]
    return reckoned(network, evolve(rules, longs_to_win=goal))[Score(longs, score.smalls)].stakes


@lru_cache(maxsize=16)
def reckoned(network: Network, rules: Rules) -> dict[Score, Reckoning]:
    """Every score of a short game, by what the network says that each round is worth."""

    def worth(score: Score, stakes: SmallStakes) -> float:
        return network([facts.before_the_deal(first_position_at(score, rules))], stakes)[WORTH]

    return worked_back(rules, worth)
