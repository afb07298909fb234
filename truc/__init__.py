"""The rules of Truc (Trut), the French bluffing card game.

>>> import random, truc
>>> state = truc.new_game(truc.Rules(players=4), seed=7)
>>> while not state.is_over:
...     state = truc.apply(state, random.choice(truc.legal_actions(state)))
>>> state.score.longs[state.winner]
7
"""

from truc._core.actions import (
    Accept,
    Action,
    Combination,
    Deal,
    Declare,
    GiveUp,
    Pass,
    Play,
    Truc,
)
from truc._core.cards import DECK, Card, Rank, Suit
from truc._core.engine import apply, legal_actions, view
from truc._core.errors import FormatError, IllegalActionError, Reason, TrucError
from truc._core.events import (
    Acted,
    Dealt,
    Event,
    FortialReached,
    GameEnded,
    RoundEnded,
    RoundResult,
    SmallsExchanged,
    Trick,
    TrickEnded,
)
from truc._core.game import deal, forfeit, new_game, reseed
from truc._core.hidden import sample_state
from truc._core.judging import combination, round_is_over, round_winner, score_trick
from truc._core.round import Ending, Phase
from truc._core.rules import Rules
from truc._core.score import Score, Token, award, game_winner, in_fortial
from truc._core.state import State, View
from truc._core.table import strength, team_of
from truc._json import from_dict, to_dict

__all__ = [
    "DECK",
    "Accept",
    "Acted",
    "Action",
    "Card",
    "Combination",
    "Deal",
    "Dealt",
    "Declare",
    "Ending",
    "Event",
    "FormatError",
    "FortialReached",
    "GameEnded",
    "GiveUp",
    "IllegalActionError",
    "Pass",
    "Phase",
    "Play",
    "Rank",
    "Reason",
    "RoundEnded",
    "RoundResult",
    "Rules",
    "Score",
    "SmallsExchanged",
    "State",
    "Suit",
    "Token",
    "Trick",
    "TrickEnded",
    "Truc",
    "TrucError",
    "View",
    "apply",
    "award",
    "combination",
    "deal",
    "forfeit",
    "from_dict",
    "game_winner",
    "in_fortial",
    "legal_actions",
    "new_game",
    "reseed",
    "round_is_over",
    "round_winner",
    "sample_state",
    "score_trick",
    "strength",
    "team_of",
    "to_dict",
    "view",
]
__version__ = "0.4.0"
