"""Games among bots, for the coach to look at."""

import truc
from tests.bots.occasional import hasty
from tests.table import recorded
from truc import analysis, bots, strategy, turns


def played(rules, seed, skill=1.0, others=1.0, solution=None):
    """``between`` experts, of which seat 0's has this ``skill``."""
    skills = [skill, *[others] * (rules.players - 1)]
    players = [
        bots.make("expert", f"{seed} {seat}", skill=each, solution=solution)
        for seat, each in enumerate(skills)
    ]
    return between(players, rules, seed)


def between(players, rules, seed):
    """A game's record, and each view in which a seat had a choice, with what it chose."""
    asked = []

    def seated(bot):
        def player(view):
            choice = bot(view)
            offered = [a for a in view.actions if not isinstance(a, truc.Declare)]
            if len(offered) + (view.seat != view.to_act) > 1:
                asked.append((view, choice))
            return choice

        return player

    start = truc.new_game(rules, seed=seed)
    return recorded([start, *turns.play(start, [*map(seated, players)])]), asked


def hasty_views(rules, games):
    """Every view with a choice in it, in games between hasty players."""
    for seed in range(games):
        players = [hasty(f"{seed} {seat}") for seat in range(rules.players)]
        yield from (view for view, _ in between(players, rules, seed)[1])


def answers_at_once(view):
    """Whether the seat has to answer a Truc that was called before the first card."""
    is_opening = not any(isinstance(action, truc.Play) for action in view.history)
    return is_opening and view.phase is truc.Phase.ANSWER


def hint_is_off(view):
    """Whether the hint's likeliest choice is more than a point below the best figure."""
    advice, chances = strategy.hint(view).advice, analysis.win_chances(view)
    return max(chances.values()) - chances[max(advice, key=advice.get)] > 0.01
