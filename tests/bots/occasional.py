"""A model of an occasional player, against which the levels of ``expert`` are set."""

from random import Random

import truc
from truc import Accept, GiveUp, Pass, Phase, Play, Truc

ACE = truc.strength("AS", truc.Rules())


def occasional(seed):
    """Counts its high cards and its tricks: one is enough to accept, and two to call.

    It bluffs before one card in ten, and plays its strongest.
    """
    rng = Random(seed)

    def player(view):
        seat = view.seat
        if seat != view.to_act:
            return None
        if len(view.actions) == 1:
            return view.actions[0]
        hand = {card: truc.strength(card, view.rules) for card in view.hand}
        count = sum(strength >= ACE for strength in hand.values())
        count += sum(trick.winning_team == truc.team_of(seat) for trick in view.tricks)
        if view.phase is Phase.ANSWER:
            return Accept(seat) if count else GiveUp(seat)
        if view.phase is Phase.FORTIAL:
            return Truc(seat) if count or rng.random() < 0.1 else Pass(seat)
        if Truc(seat) in view.actions and (count >= 2 or rng.random() < 0.1):
            return Truc(seat)
        return Play(seat, max(hand, key=hand.get))

    return player


def hasty(seed):
    """The same player, who calls before the first card and misplays, as beginners do.

    Between two of them, about two rounds in five open with a Truc. One card in three is any card,
    and one answer in ten is the wrong one.
    """
    rng, usual = Random(seed), occasional(f"{seed} usual")

    def player(view):
        if Truc(view.seat) in view.actions and not view.history and rng.random() < 0.15:
            return Truc(view.seat)
        choice = usual(view)
        if isinstance(choice, Play) and rng.random() < 1 / 3:
            return Play(view.seat, rng.choice(view.hand))
        if isinstance(choice, Accept | GiveUp) and rng.random() < 0.1:
            return next(action for action in view.actions if action != choice)
        return choice

    return player
