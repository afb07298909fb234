"""The rules joined to real cards and seats: what is legal in a state, and the state that follows.

Nothing is decided here. ``round`` and ``score`` are asked, and their answers are remembered.
"""

from functools import cache, lru_cache

from truc._core.actions import Accept, Action, Deal, Declare, GiveUp, Pass, Play, Truc
from truc._core.arguments import seat_at, wrong_type
from truc._core.cards import DECK, Rank
from truc._core.errors import EXPLANATIONS, IllegalActionError, Reason
from truc._core.events import RoundResult, Trick
from truc._core.round import (
    Kind,
    Outcome,
    Phase,
    after,
    combination_of,
    first_position,
    judge_trick,
    no_round,
    objection,
)
from truc._core.rules import Rules, shared
from truc._core.score import Score, Token, settle, teams_in_fortial
from truc._core.state import (
    Allowed,
    Combinations,
    Opening,
    Public,
    Seated,
    Secret,
    State,
    StateOrView,
    View,
    seated,
)
from truc._core.table import HAND_SIZE, MOST_SEATS, cards_to_deal, left_of, next_dealer, strength_of

_RULE_OF_PHASE = {Phase.DEAL: "R4", Phase.FORTIAL: "R13", Phase.ANSWER: "R9", Phase.OVER: "R12"}
_RULE_OF_KIND: dict[Kind, str] = {
    Deal: "R4",
    Play: "R5",
    Truc: "R8",
    Accept: "R9",
    GiveUp: "R9",
    Pass: "R13",
    Declare: "R17",
}


def legal_actions(state: State, seat: int | None = None) -> tuple[Action, ...]:
    """Everything that may be done now.

    Args:
        state: The game.
        seat: Whose actions to list. Without it they are everybody's, and so show the hands:
            keep them as secret as the state.

    Returns:
        The actions of ``state.to_act``, then those of the other seats, clockwise. A seat's
        cards come in hand order, then its other actions in the order of :data:`Action`.

    Raises:
        TrucError: The table has no such seat.

    >>> import truc
    >>> state = truc.deal(truc.new_game(dealer=1), [["7H", "8C", "9S"], ["AS", "AD", "JH"]])
    >>> truc.legal_actions(state, 1)
    (Truc(seat=1), Declare(seat=1, combination='pair'))
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    secret = state._secret
    seat = None if seat is None else seat_at(seat, state.rules.players)
    player, spoken = _on_offer(state._public.table.allowed, secret.combinations, seat)
    return spoken if player is None else secret.held[player] + spoken


def apply(state: State, action: Action) -> State:
    """Make an action.

    Args:
        state: The game, which is left as it is.
        action: One of ``legal_actions(state)``.

    Returns:
        The state that follows.

    Raises:
        IllegalActionError: The rules forbid the action now.

    >>> import truc
    >>> state = truc.apply(truc.new_game(seed=7, dealer=0), truc.Deal(0))
    >>> truc.apply(state, truc.Truc(1))
    <State step=2 round=1 phase=answer to_act=0 longs=0-0 smalls=0-0>
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    kind: Kind = type(action)
    if kind not in _RULE_OF_KIND:
        raise wrong_type("action", "an Action, such as Play(0, '7H')", action)
    public, secret, seat = state._public, state._secret, action.seat
    rank = action.card.rank if type(action) is Play else None
    declared = kind is Declare and state._has_declared(seat)
    reason, following, verdict = _ruling(public.table, seat, kind, rank, declared)
    if reason:
        raise refusal(state, action, reason)

    opening, history, tricks, plays = public.opening, public.history, public.tricks, public.plays
    if type(action) is Play:
        secret = _hands_after(state, action)
        plays += (action,)
    elif kind is Deal:
        return dealt(state, cards_to_deal(secret.key, opening.round_number, opening.rules))
    elif type(action) is Declare:
        if action.combination is not secret.combinations[seat]:
            raise refusal(state, action, Reason.FALSE_DECLARATION)
        secret = Secret(secret.key, secret.held, _cleared(secret.combinations, seat))
    if verdict:
        tricks += (Trick(plays, *verdict),)
        plays = ()
    history += (action,)
    if isinstance(following, Seated):
        return State(Public(opening, following, history, tricks, plays), secret)
    return _end_round(opening, following, history, tricks, secret.key)


def view(state: State, seat: int | None) -> View:
    """What one seat may know of a game: all that its player should be sent.

    Args:
        state: The game.
        seat: A seat, or None for a spectator.

    Returns:
        The public facts, with that seat's hand and legal actions.

    Raises:
        TrucError: The table has no such seat.

    >>> import truc
    >>> state = truc.deal(truc.new_game(dealer=0), [["7H", "8C", "9S"], ["AS", "AD", "JH"]])
    >>> truc.view(state, 0)
    <View seat=0 hand=[8C 7H 9S] step=1 round=1 phase=play to_act=1 longs=0-0 smalls=0-0>
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    if seat is None:
        return View(state._public, None, None, ())
    public, secret = state._public, state._secret
    seat = seat_at(seat, public.opening.rules.players)
    player, spoken = _on_offer(public.table.allowed, secret.combinations, seat)
    held = secret.held[seat]
    hand = tuple([play.card for play in held]) if public.table.allowed.looks[seat] else None
    return View(public, seat, hand, spoken if player is None else held + spoken)


@lru_cache(maxsize=4_000)
def _on_offer(
    allowed: Allowed, combinations: Combinations, only: int | None
) -> tuple[int | None, tuple[Action, ...]]:
    """The seat that may play a card, and every other action, for seat ``only`` or for all."""
    player, spoken = None, []
    for seat, kind in allowed.moves:
        if only in (None, seat):
            if kind is Play:
                player = seat
            elif kind is not Declare:
                spoken.append(shared(kind(seat)))
            elif combination := combinations[seat]:
                spoken.append(shared(Declare(seat, combination)))
    return player, tuple(spoken)


@lru_cache(maxsize=18_000)
def _ruling(
    table: Seated, seat: int, kind: Kind, rank: Rank | None, declared: bool
) -> tuple[Reason | None, Seated | Outcome, tuple[int | None, int] | None]:
    """What the rules say of a move, in the table's own seat numbers.

    That is the reason to refuse it, or None; the position or the outcome that follows; and, if it
    ends a trick, who takes that trick and who leads next.
    """
    position, rules = table.position, table.position.rules
    mover, at_table = (seat - table.dealer) % rules.players, 0 <= seat < rules.players
    if reason := objection(position, mover if at_table else None, kind, declared):
        return reason, table, None
    strength = strength_of(rank, rules) if rank else 0
    following, verdict = after(position, mover, kind, strength), None
    if kind is Play and len(strengths := (*position.trick, strength)) == rules.players:
        verdict = judge_trick(left_of(seat, rules), strengths, rules)
    if isinstance(following, Outcome):
        return None, following, verdict
    return None, seated(following, table.dealer), verdict


def _hands_after(state: State, play: Play) -> Secret:
    """The hands once a card has left them."""
    secret, seat = state._secret, play.seat
    hands, hand, combinations = [*secret.held], [*secret.held[seat]], secret.combinations
    try:
        hand.remove(play)
    except ValueError:
        raise refusal(state, play, Reason.CARD_NOT_HELD) from None
    hands[seat] = tuple(hand)
    if combinations[seat]:  # It is too late to declare it, so it must not stay in a cache's key.
        combinations = _cleared(combinations, seat)
    return Secret(secret.key, tuple(hands), combinations)


def _cleared(combinations: Combinations, seat: int) -> Combinations:
    left = list(combinations)
    left[seat] = None
    return tuple(left)


def refusal(facts: StateOrView, action: Action, reason: Reason) -> IllegalActionError:
    """The error for a refused action. It is given public facts only, so it cannot leak."""
    cause = EXPLANATIONS[reason]
    if reason in (Reason.WRONG_PHASE, Reason.NOT_YOUR_TURN):
        cause += f"; the game waits for seat {facts.to_act} in phase {facts.phase}"
    # A refused declaration is not repeated: "not a brelan" would hint at the hand.
    tried = f"Declare(seat={action.seat})" if isinstance(action, Declare) else repr(action)
    message = f"{tried} is refused: {cause}"
    return IllegalActionError(message, reason, rule_against(type(action), facts.phase, reason))


def rule_against(kind: Kind, phase: Phase, reason: Reason) -> str:
    """The id of the rule that a refusal cites."""
    return "R1" if reason is Reason.NO_SUCH_SEAT else _RULE_OF_PHASE.get(phase, _RULE_OF_KIND[kind])


def dealt(state: State, places: list[int]) -> State:
    """The state once the cards at these places in ``DECK`` are dealt, three to each seat."""
    opening, held, combinations = state._public.opening, [], []
    for plays in every_play()[: opening.rules.players]:
        first, second, third = sorted(places[:HAND_SIZE])
        places = places[HAND_SIZE:]
        a, b, c = hand = plays[first], plays[second], plays[third]
        held.append(hand)
        combinations.append(combination_of(a.card.rank, b.card.rank, c.card.rank))
    table = _first_table(opening.rules, opening.score, opening.dealer)
    secret = Secret(state._secret.key, tuple(held), tuple(combinations))
    return State(Public(opening, table), secret)


@lru_cache(maxsize=2_000)
def _first_table(rules: Rules, score: Score, dealer: int) -> Seated:
    in_fortial = tuple((team + dealer) % 2 for team in teams_in_fortial(score, rules))
    return seated(first_position(rules, in_fortial), dealer)


def _end_round(
    old: Opening, end: Outcome, history: tuple[Action, ...], tricks: tuple[Trick, ...], key: bytes
) -> State:
    team = None if end.team is None else (end.team + old.dealer) % 2
    result = RoundResult(team, end.token, end.ending, old.dealer, tricks, history, old.score)
    score, table = _score_and_table_after(old.rules, old.score, old.dealer, team, end.token)
    number, step = old.round_number + (table.to_act is not None), old.step + 1 + len(history)
    opening = Opening(old.rules, old.draw, number, step, table.dealer, score, result)
    return State(Public(opening, table), Secret(key))


@lru_cache(maxsize=4_000)
def _score_and_table_after(
    rules: Rules, score: Score, dealer: int, team: int | None, token: Token | None
) -> tuple[Score, Seated]:
    """The score that a round leaves, and the empty table, with its next dealer if it has one."""
    score, winner = settle(score, team, token, rules)
    dealer = next_dealer(dealer, rules) if winner is None else dealer
    return score, seated(no_round(rules, winner is not None), dealer)


def between_rounds(opening: Opening, key: bytes, game_over: bool) -> State:
    """The state with no card on the table."""
    table = seated(no_round(opening.rules, game_over), opening.dealer)
    return State(Public(opening, table), Secret(key))


@cache
def every_play() -> tuple[tuple[Play, ...], ...]:
    """Each ``Play``, by seat and then by place in ``DECK``. Every state shares these."""
    return tuple(tuple(Play(seat, card) for card in DECK) for seat in range(MOST_SEATS))
