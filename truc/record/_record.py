"""What a record holds, how it grows with a game, and the states that it leads to."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from operator import attrgetter
from random import Random
from typing import Any

from attrs import evolve, field, frozen

import truc
from truc import DECK, Action, Card, Rules, Score, State, TrucError
from truc._core.arguments import instance, integer, items, seat_at, wrong_type
from truc._core.cards import require_distinct, to_card
from truc._core.engine import between_rounds
from truc._core.hidden import hidden_cards, played_by, stand_ins
from truc._core.spelling import simplified
from truc._core.table import HAND_SIZE, Draw, Seed, winner_of_draw
from truc.record._notation import PLAYER
from truc.record._players import Change, Player, Seating
from truc.text._vocabulary import because

MOST_HEADERS = 1000
#: For a header's name and for its value.
LONGEST_HEADER = 10_000
MOST_ROUNDS = 100_000
_SETUP = attrgetter("rules", "dealer", "draw", "score")
_PLAYER = re.compile(rf"{PLAYER}[-_]?([0-9])", re.IGNORECASE)


class Headers(Mapping[str, str]):
    """A mapping that cannot change, and so can be hashed."""

    __slots__ = ("_pairs",)

    def __init__(self, pairs: Mapping[str, str]) -> None:
        if not isinstance(pairs, Mapping):
            raise wrong_type("headers", "a mapping", pairs)
        if len(pairs) > MOST_HEADERS:
            raise TrucError(because("too many headers", count=MOST_HEADERS))
        self._pairs = {header_text(name): header_text(value) for name, value in pairs.items()}

    def __getitem__(self, name: str) -> str:
        return self._pairs[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __hash__(self) -> int:
        return hash(frozenset(self._pairs.items()))

    def __repr__(self) -> str:
        return repr(self._pairs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Headers, (self._pairs,)


def header_text(text: str) -> str:
    if len(instance(text, str, "a header's name or value")) > LONGEST_HEADER:
        raise TrucError(because("long header", count=LONGEST_HEADER))
    return text


def names_in(headers: Mapping[str, str]) -> dict[int, str]:
    """The name of each seat that has one, from a header such as ``Player0`` or ``joueur_1``."""
    found = ((_PLAYER.fullmatch(name), value) for name, value in headers.items())
    return {int(player[1]): value for player, value in found if player and simplified(value)}


def _to_headers(pairs: Mapping[str, str]) -> Mapping[str, str]:
    return pairs if isinstance(pairs, Headers) else Headers(pairs)


def _to_hands(hands: Iterable[Iterable[Card | str | None]]) -> tuple[tuple[Card | None, ...], ...]:
    """Known cards come first: the place of an unknown one in a sorted hand would tell."""
    result: list[tuple[Card | None, ...]] = []
    for hand in items(hands, "hands"):
        cards = items(hand, "a hand")
        if len(cards) != HAND_SIZE:
            raise TrucError(f"a hand is dealt {HAND_SIZE} cards, not {len(cards)} (R4)")
        known = sorted((to_card(c) for c in cards if c is not None), key=lambda c: c._place)
        result.append((*known, *[None] * (len(cards) - len(known))))
    require_distinct(card for hand in result for card in hand if card)
    return tuple(result)


def _to_actions(actions: Iterable[Action]) -> tuple[Action, ...]:
    return items(actions, "actions")


@frozen
class Round:
    """One round of a :class:`Record`, finished or not."""

    #: By seat, the known cards that were dealt, in ``DECK`` order, then None for each unknown.
    hands: tuple[tuple[Card | None, ...], ...] = field(converter=_to_hands, repr=False)
    #: Every action since the deal.
    actions: tuple[Action, ...] = field(default=(), converter=_to_actions)


def _to_dealer(seat: int) -> int:
    return integer(seat, "dealer")


def _to_draw(draw: Iterable[Iterable[Card | str | None]]) -> Draw:
    attempts = (items(attempt, "an attempt") for attempt in draw)
    return tuple(tuple(None if c is None else to_card(c) for c in cards) for cards in attempts)


def _to_rounds(rounds: Iterable[Round]) -> tuple[Round, ...]:
    return tuple(rounds)


def _to_changes(changes: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(changes)


@frozen
class Past:
    """Rounds that have been replayed, so that a record which begins with them need not again."""

    opening: State
    rounds: tuple[Round, ...]
    #: The state that they lead to.
    state: State
    seating: Seating = field(factory=Seating)
    #: By language, as ``write`` left them: the text of the first rounds, the changes of player
    #: that it tells, and the state after it.
    texts: dict[str, tuple[str, tuple[Change, ...], State]] = field(factory=dict)

    def begins(self, record: "Record") -> bool:
        """Whether a record has this opening and these rounds, with its last round after them."""
        count = min(len(self.rounds), len(record.rounds) - 1)
        return _SETUP(record) == _SETUP(self.opening) and record.rounds[:count] == self.rounds


@frozen(kw_only=True, repr=False)
class Record:
    """A whole game, or its beginning. Get one from :func:`begin` or :func:`read`.

    Every record can be replayed: one that breaks a rule is refused when it is made. Change the
    headers with ``attrs.evolve(record, headers=...)``.
    """

    #: Any text, by name, such as ``Event`` or ``Player0``.
    headers: Mapping[str, str] = field(factory=dict, converter=_to_headers)
    #: The house rules.
    rules: Rules
    #: The first dealer.
    dealer: int = field(converter=_to_dealer)
    #: The draw for dealer, as in a state; empty if the dealer was given.
    draw: Draw = field(default=(), converter=_to_draw)
    #: The score at the start.
    score: Score = field(factory=Score)
    #: The rounds, of which only the last may be unfinished.
    rounds: tuple[Round, ...] = field(default=(), converter=_to_rounds)
    #: The team that lost by a forfeit, or None.
    forfeited: int | None = None
    #: Each time that a seat changed hands, in order.
    changes: tuple[Change, ...] = field(default=(), converter=_to_changes)
    # Every round but the last. ``evolve`` hands it on, so a step costs the same in a long game.
    _past: Past = field(default=None, eq=False, alias="_past")
    _last: State = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        past, earlier = self._past, self.rounds[:-1]
        if not past or not past.begins(self):
            start = opening(self.rules, self.dealer, self.draw, self.score)
            past = Past(start, (), start)
        state = before = past.state
        for each in self.rounds[len(past.rounds) :]:
            before, (*_, state) = state, played(state, instance(each, Round, "each round"))
        if self.forfeited is not None:
            state = truc.forfeit(state, self.forfeited)
        seating = past.seating.of(self.changes, self.rules.players)
        if self.changes and (step := self.changes[-1].step) > state.step:
            raise TrucError(f"a seat changes hands at step {step}, but the last is {state.step}")
        past = Past(past.opening, earlier, before, seating, dict(past.texts))
        object.__setattr__(self, "_past", past)
        object.__setattr__(self, "_last", state)

    @property
    def names(self) -> tuple[str | None, ...]:
        """Who sat first at each seat, from the headers ``Player0`` to ``Player3``, or None."""
        return tuple(map(names_in(self.headers).get, range(self.rules.players)))

    def players_at(self, step: int) -> tuple[Player, ...]:
        """Who plays each seat from a state on, and so makes the action that follows it.

        Args:
            step: The ``step`` of a state of :func:`replay`. The changes made at it count.

        Returns:
            One player for each seat.

        Raises:
            TypeError: The step is not an integer.

        >>> import attrs, truc
        >>> from truc import record
        >>> game = record.begin(truc.new_game(), {"Player0": "Ana", "Player1": "Bo"})
        >>> change = record.Change(0, 1, record.Player("Bo"), record.Player("Cy"))
        >>> attrs.evolve(game, changes=[change]).players_at(0)
        (Player(name='Ana', bot=False), Player(name='Cy', bot=False))
        """
        step, player = integer(step, "step"), self._past.seating.player
        return tuple(player(seat, step) or Player(name) for seat, name in enumerate(self.names))

    def _extended(self, state: State) -> "Record":
        """With the step that led to a state, which is taken to be of this game."""
        rounds = self.rounds
        match state.events[0]:
            case truc.Dealt():
                rounds += (Round(state.hands),)
            case truc.Acted(action) if rounds:
                rounds = (*rounds[:-1], Round(rounds[-1].hands, (*rounds[-1].actions, action)))
        return evolve(self, rounds=rounds, forfeited=state.forfeited)

    def _by_round(self) -> Iterator[tuple[Round, list[State]]]:
        """Each round, with the state after its deal and after each of its actions."""
        return by_round(self.rounds, self._past.opening)

    def __repr__(self) -> str:
        return f"<Record {self.rules} rounds={len(self.rounds)}>"


def opening(rules: Rules, dealer: int, draw: Draw, score: Score, seed: Seed | None = 0) -> State:
    state = truc.new_game(rules, seed=seed, dealer=dealer, score=score)
    if not draw:
        return state
    if (winner := winner_of_draw(draw, rules)) != dealer:
        raise TrucError(because("draw and dealer", winner=winner, dealer=dealer))
    return between_rounds(evolve(state._public.opening, draw=draw), state._secret.key, False)


def played(state: State, round_: Round) -> Iterator[State]:
    """The state after a round's deal and after each of its actions."""
    if state.round_number > MOST_ROUNDS:
        raise TrucError(because("too many rounds", count=MOST_ROUNDS))
    if state.is_dealt:
        raise TrucError(because("unfinished round", number=state.round_number))
    if len(round_.hands) != state.rules.players:
        raise TrucError(f"a deal has {state.rules.players} hands, not {len(round_.hands)} (R4)")
    yield (state := truc.deal(state, stand_ins(round_.hands, round_.actions)))
    for action in round_.actions:
        if state.phase is truc.Phase.DEAL:
            raise TrucError(because("after the round"))
        yield (state := truc.apply(state, action))


def by_round(rounds: Iterable[Round], state: State) -> Iterator[tuple[Round, list[State]]]:
    """Each round with its states, from the ``state`` before the first."""
    for each in rounds:
        states = list(played(state, each))
        yield each, states
        state = states[-1]


def begin(state: State, headers: Mapping[str, str] | None = None) -> Record:
    """The record of a game that has not started yet.

    Args:
        state: What :func:`truc.new_game` gave.
        headers: Any text, by name.

    Returns:
        A record with no round, for :func:`extend`.

    Raises:
        TrucError: The state is not at step 0, or the headers are over their limits.

    >>> import truc
    >>> from truc import record
    >>> record.begin(truc.new_game(), {"Event": "Friday"}).headers
    {'Event': 'Friday'}
    """
    if instance(state, State, "state").step:
        raise TrucError(f"a record begins at step 0, not at step {state.step}")
    return Record(
        headers={} if headers is None else headers,
        rules=state.rules,
        dealer=state.dealer,
        draw=state.draw,
        score=state.score,
    )


def extend(record: Record, state: State) -> Record:
    """Add one step: an action, a deal or a forfeit. Only the round in hand is replayed.

    Args:
        record: The game so far, which is left as it is.
        state: The state after the step.

    Returns:
        The record that ends with this step.

    Raises:
        TrucError: The state is not one step after the record's last.

    >>> import truc
    >>> from truc import record
    >>> state = truc.new_game(dealer=0)
    >>> record.extend(record.begin(state), truc.apply(state, truc.Deal(0)))
    <Record Rules() rounds=1>
    """
    last = instance(record, Record, "record")._last
    if instance(state, State, "state").step != last.step + 1:
        raise TrucError(f"the record needs the state at step {last.step + 1}, not {state.step}")
    with suppress(TrucError):
        longer = record._extended(state)
        if not last.is_over and truc.view(longer._last, None) == truc.view(state, None):
            return longer
    raise TrucError("this state belongs to another game than the record's")


def replay(record: Record, *, seed: Seed | None = None) -> Iterator[State]:
    """Go through a game, or to its last state in order to go on with it.

    Unknown cards get stand-ins that fit the plays and declarations. In a round that is still
    being played they are drawn evenly from all that fit.

    Args:
        record: The game.
        seed: Fixes those cards and the later deals, which are fresh by default: a record holds
            no key.

    Returns:
        An iterator over the opening state and each one after it.

    Raises:
        TrucError: The seed is a text that UTF-8 cannot write.

    >>> from truc import record
    >>> game = record.read('[Dealer "0"]\\nRound 1: 7S QH 9D / ?? ?? ??\\n1 plays AC')
    >>> *_, last = record.replay(game)
    >>> last
    <State step=2 round=1 phase=play to_act=0 longs=0-0 smalls=0-0>
    """
    instance(record, Record, "record")
    return _states(record, opening(record.rules, record.dealer, record.draw, record.score, seed))


def _states(record: Record, state: State) -> Iterator[State]:
    yield state
    rounds = record.rounds
    if record._last.is_dealt:
        rounds = (*rounds[:-1], _drawn(rounds[-1], record._last, Random(state._secret.key)))
    for _, states in by_round(rounds, state):
        yield from states
        state = states[-1]
    if record.forfeited is not None:
        yield truc.forfeit(state, record.forfeited)


def _drawn(round_: Round, state: State, rng: Random) -> Round:
    """The round that is under way in ``state``, with a card at random for each unknown."""
    known = [
        [card._place for card in {*hand, *played_by(seat, round_.actions)} if card]
        for seat, hand in enumerate(round_.hands)
    ]
    missing = [HAND_SIZE - len(hand) for hand in known]
    drawn = hidden_cards(known, missing, state.declarations, rng)
    hands = [[DECK[place] for place in (*hand, *drawn[seat])] for seat, hand in enumerate(known)]
    return Round(hands, round_.actions)


def redact(record: Record, seat: int | None) -> Record:
    """Keep only the cards that one seat saw. The headers and the players are kept as they are.

    Args:
        record: The game.
        seat: A seat, or None for a spectator.

    Returns:
        The record with None for every other card.

    Raises:
        TrucError: The table has no such seat.

    >>> from truc import record
    >>> game = record.read('[Dealer "0"]\\nRound 1: 7S QH 9D / AC 10H 10S\\n1 plays AC')
    >>> record.redact(game, 0).rounds[0].hands[1]
    (Card('A', 'C'), None, None)
    """
    players = instance(record, Record, "record").rules.players
    seat = None if seat is None else seat_at(seat, players)
    rounds = []
    for each, states in record._by_round():
        looked = seat is not None and any(truc.view(s, seat).hand for s in states)
        hands = []
        for holder, hand in enumerate(each.hands):
            own = [card for card in hand if card] if holder == seat and looked else []
            seen = {*own, *played_by(holder, each.actions)}
            hands.append([*seen, *[None] * (len(hand) - len(seen))])
        rounds.append(Round(hands, each.actions))
    return evolve(record, rounds=rounds)
