"""States, views, rounds and tricks from their fields, refused unless a game reaches them.

They are checked by playing them again, so that no rule is restated.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from types import MappingProxyType

import attrs

from truc._core.actions import Action, Deal
from truc._core.arguments import seat_at
from truc._core.cards import DECK, Card
from truc._core.engine import apply, between_rounds, view
from truc._core.errors import FormatError
from truc._core.events import GameEnded, RoundEnded, RoundResult, Trick, TrickEnded
from truc._core.game import deal, new_game
from truc._core.hidden import played_by, stand_ins
from truc._core.judging import score_trick
from truc._core.round import Phase
from truc._core.rules import OUTSIDE_A_ROUND, Rules
from truc._core.score import Score, game_winner, require_unfinished
from truc._core.state import Opening, State, View
from truc._core.table import next_dealer, whole_hand, winner_of_draw
from truc._json.primitives import Fields, located, require_equal, require_fields

_CHOICES = MappingProxyType({f.name: f.metadata["choices"] for f in attrs.fields(Rules)})
# Rounds before the previous one are not stored, so their steps can only be bounded, loosely.
_FEWEST_STEPS, _MOST_STEPS = 2, 32


def secrets(state: State) -> Fields:
    """The two stored fields of a state that are not its attributes."""
    dealt = tuple(
        tuple(sorted([*hand, *played_by(seat, state.history)], key=DECK.index))
        for seat, hand in enumerate(state.hands)
    )
    return {"key": state._secret.key.hex(), "dealt_hands": dealt if any(dealt) else None}


def build_state(fields: Fields, path: str) -> State:
    hands = fields["dealt_hands"]
    for seat, hand in enumerate(hands or ()):
        with located(f"{path}.dealt_hands[{seat}]"):
            whole_hand(hand)
    return _position(fields, fields["key"], hands, path, "dealt_hands")


def build_view(fields: Fields, path: str) -> View:
    """The view of a state with stand-ins for the hidden cards, if it is the one stored."""
    players, seat, hand = fields["rules"].players, fields["seat"], fields["hand"]
    if seat is not None:
        with located(f"{path}.seat"):
            seat_at(seat, players)
    hands = None
    if fields["phase"] not in (Phase.DEAL, Phase.OVER):
        known: list[Sequence[Card]] = [()] * players
        if seat is not None and hand is not None:
            with located(f"{path}.hand"):
                known[seat] = whole_hand([*hand, *played_by(seat, fields["history"])])
        hands = stand_ins(known, fields["history"])
    seen = view(_position(fields, b"", hands, path, "phase"), seat)
    # An older view tells a forfeit by ``forfeited`` alone.
    if seen.forfeited is not None and fields["events"] == (GameEnded(1 - seen.forfeited),):
        fields = {**fields, "events": seen.events}
    require_fields(seen, fields, path)
    return seen


def build_trick(fields: Fields, path: str) -> Trick:
    trick = Trick(fields["plays"], fields["winning_seat"], fields["next_leader"])
    require_fields(trick, fields, path)
    return trick


def _position(
    fields: Fields, key: bytes, hands: Sequence[Sequence[Card]] | None, path: str, dealt_by: str
) -> State:
    """The state with these hands. ``dealt_by`` is the field that says that cards were dealt."""
    history, last = fields["history"], fields["last_round"]
    if hands is None and history:
        raise FormatError("there is no history before the deal (R4)", path=f"{path}.history")
    opening = Opening(
        rules=fields["rules"],
        draw=fields["draw"],
        round_number=fields["round_number"],
        step=fields["step"] - (0 if hands is None else 1 + len(history)),
        dealer=fields["dealer"],
        score=fields["score"],
        last_round=last,
        forfeited=fields["forfeited"],
    )
    _check_opening(opening, path)
    over = opening.forfeited is not None or game_winner(opening.score, opening.rules) is not None
    state = between_rounds(opening, key, game_over=over)
    if hands is not None:
        with located(f"{path}.{dealt_by}"):
            state = deal(state, hands)
        state = _play(state, history, f"{path}.history")
        if state.history != history:
            cause = "these actions finish the round, so they belong to last_round (R7)"
            raise FormatError(cause, path=f"{path}.history")
    _check_step(opening, path)
    return state


def _check_opening(opening: Opening, path: str) -> None:
    def refusal(name: str, cause: str) -> FormatError:
        return FormatError(cause, path=f"{path}.{name}")

    rules, result = opening.rules, opening.last_round
    with located(f"{path}.dealer"):
        seat_at(opening.dealer, rules.players, "dealer")
    with located(f"{path}.score"):
        won = game_winner(opening.score, rules) is not None
        if result is None:
            require_unfinished(opening.score, rules)
    if won and opening.forfeited is not None:
        raise refusal("forfeited", "a game that was won cannot be forfeited (R12)")
    if (result is None) != (_rounds_played(opening) == 0):
        cause = "last_round must be null until a round has ended, and only until then"
        raise refusal("round_number", cause)
    if result is not None:
        after = _replay(result, rules, f"{path}.last_round")
        if after.score != opening.score:
            raise refusal("score", "this is not the score that last_round leaves (R11)")
        if after.dealer != opening.dealer:
            raise refusal("dealer", "this is not the dealer after last_round (R4)")
    if opening.draw:
        with located(f"{path}.draw"):
            dealer = first = winner_of_draw(opening.draw, rules)
        for _ in range((opening.round_number - 1) % rules.players):
            dealer = next_dealer(dealer, rules)
        if opening.dealer != dealer:
            cause = f"seat {first} won the draw, so this is not the dealer of this round (R3, R4)"
            raise refusal("dealer", cause)


def _rounds_played(opening: Opening) -> int:
    won = game_winner(opening.score, opening.rules) is not None
    return opening.round_number - (0 if won else 1)


def _check_step(opening: Opening, path: str) -> None:
    fewest = most = 0
    if opening.last_round is not None:
        last, earlier = 1 + len(opening.last_round.history), _rounds_played(opening) - 1
        fewest, most = last + earlier * _FEWEST_STEPS, last + earlier * _MOST_STEPS
    if opening.forfeited is not None:
        fewest, most = fewest + 1, most + _MOST_STEPS
    if not fewest <= opening.step <= most:
        cause = "this is not the number of steps that round_number and the history take"
        raise FormatError(cause, path=f"{path}.step")


def _play(state: State, history: Sequence[Action], path: str) -> State:
    """The state after these actions, which must all belong to the round that was just dealt."""
    for index, action in enumerate(history):
        place = f"{path}[{index}]"
        if type(action) is Deal:
            raise FormatError("a round's history holds no deal (R4)", path=place)
        with located(place):
            state = apply(state, action)
    return state


def _replay(result: RoundResult, rules: Rules, path: str) -> State:
    """The state that this round leaves, were it the first of a game."""
    if not result.history:
        cause = "a round with no history is stored only inside a Sheet"
        raise FormatError(cause, path=f"{path}.history")
    with located(f"{path}.score_before"):
        require_unfinished(result.score_before, rules)
    with located(f"{path}.dealer"):
        state = new_game(rules, seed=0, dealer=result.dealer, score=result.score_before)
    state = deal(state, stand_ins([()] * rules.players, result.history))
    state = _play(state, result.history, f"{path}.history")
    if state.last_round is None:
        raise FormatError("these actions do not finish the round (R7)", path=f"{path}.history")
    require_equal(state.last_round, result, path)
    return state


# A trick or a round on its own does not say its house rules, so it may have had any.


def check_alone(value: object, path: str) -> None:
    """Refuse a trick or a round, bare or in its event, that no house rules give."""
    match value:
        case TrickEnded(trick):
            check_alone(trick, f"{path}.trick")
        case RoundEnded(result):
            check_alone(result, f"{path}.result")
        case Trick(plays):
            _require_any(lambda rules: _judge(value, rules, path), _tables(plays))
        case RoundResult(history=history, score_before=score):
            tables = (rules for table in _tables(history) for rules in _lengths(table, score))
            _require_any(lambda rules: _replay(value, rules, path), tables)


def _judge(trick: Trick, rules: Rules, path: str) -> None:
    with located(f"{path}.plays"):
        judged = score_trick(trick.plays, rules)
    require_equal(judged, trick, path)


def _tables(actions: Sequence[Action]) -> Iterator[Rules]:
    """Each way to play a round with these actions, the base game first."""
    fewest, most = _CHOICES["players"]
    players = fewest if all(action.seat < fewest for action in actions) else most
    names = [name for name in _CHOICES if name not in ("players", *OUTSIDE_A_ROUND)]
    for values in product(*(_CHOICES[name] for name in names)):
        yield Rules(players=players, **dict(zip(names, values, strict=True)))


def _lengths(rules: Rules, score: Score) -> Iterator[Rules]:
    """These rules for the longest game, then for the shortest that each team has yet to win."""
    longs, smalls = _CHOICES["longs_to_win"], _CHOICES["smalls_per_long"]
    yield attrs.evolve(rules, longs_to_win=longs[-1], smalls_per_long=smalls[-1], fortial=False)
    for won, held in zip(score.longs, score.smalls, strict=True):
        if won + 1 in longs and held + 1 in smalls:
            yield attrs.evolve(rules, longs_to_win=won + 1, smalls_per_long=held + 1)


def _require_any(check: Callable[[Rules], object], tables: Iterable[Rules]) -> None:
    errors = []
    for rules in tables:
        try:
            check(rules)
        except FormatError as error:
            errors.append(error)
        else:
            return
    raise errors[0]
