"""A game at one moment: what the table knows, what the host knows, and what one seat does."""

from functools import lru_cache
from typing import Self, TypeAlias

from attrs import define, field, frozen

from truc._core import events
from truc._core.actions import Action, Combination, Declare, Play
from truc._core.cards import Card
from truc._core.events import Dealt, Event, GameEnded, RoundResult, Trick
from truc._core.round import (
    Kind,
    Phase,
    Position,
    cards_left,
    is_call,
    may_look,
    moves,
    stake,
    trick_holder,
)
from truc._core.rules import Rules
from truc._core.score import Score, Token, game_winner
from truc._core.table import MOST_SEATS, Draw, clockwise

#: By seat, the combination in a hand that is still whole and undeclared.
Combinations: TypeAlias = tuple[Combination | None, ...]

# Every step builds some of ``Opening``, ``Public`` and ``Secret``, and a frozen class takes three
# times as long to build. They are private, and nothing changes one once it is built.


@define(unsafe_hash=True)
class Opening:
    """The public facts that hold for a whole round, shared by all its states and views."""

    rules: Rules
    draw: Draw
    round_number: int
    #: The step before the deal; in a finished game, the last step.
    step: int
    dealer: int
    score: Score
    last_round: RoundResult | None = None
    forfeited: int | None = None


@frozen(eq=False)
class Allowed:
    """What the seats may do in a position. Many positions share one of these."""

    #: Each seat and kind of action that is allowed.
    moves: tuple[tuple[int, Kind], ...]
    #: By seat, whether it may look at its cards (R13).
    looks: tuple[bool, ...]


@frozen(eq=False)
class Seated:
    """A position, which counts seats from the dealer, joined to a table's own seat numbers.

    It is compared by identity, which makes it a quick key for a cache.
    """

    position: Position
    dealer: int
    to_act: int | None
    allowed: Allowed


_allowed = lru_cache(maxsize=500)(Allowed)


@lru_cache(maxsize=10_000)
def seated(position: Position, dealer: int) -> Seated:
    seats, awaited = clockwise(dealer, position.rules), position.to_act
    open_to = tuple([(seats[seat], kind) for seat, kind in moves(position)])
    looks = tuple([may_look(position, seats.index(seat)) for seat in sorted(seats)])
    to_act = None if awaited is None else seats[awaited]
    return Seated(position, dealer, to_act, _allowed(open_to, looks))


@define(unsafe_hash=True)
class Public:
    """What the whole table knows. The other fields follow from ``opening`` and ``history``."""

    opening: Opening
    table: Seated = field(eq=False)
    history: tuple[Action, ...] = ()
    tricks: tuple[Trick, ...] = field(default=(), eq=False)
    plays: tuple[Play, ...] = field(default=(), eq=False)


@define(unsafe_hash=True, repr=False)
class Secret:
    """What only the host knows. Between rounds that is just the key to the deals (C2)."""

    key: bytes
    #: By seat, the cards still held, each as the action that plays it.
    held: tuple[tuple[Play, ...], ...] = ((),) * MOST_SEATS
    combinations: Combinations = (None,) * MOST_SEATS


@frozen(repr=False, match_args=False)
class StateOrView:
    """The attributes that a ``State`` and a ``View`` share."""

    _public: Public

    @property
    def history(self) -> tuple[Action, ...]:
        """This round's actions since the deal, in order. Empty between rounds."""
        return self._public.history

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This round's finished tricks. Empty between rounds: see :attr:`last_round`."""
        return self._public.tricks

    @property
    def current_trick(self) -> tuple[Play, ...]:
        """The cards played so far to the trick under way. Empty between rounds."""
        return self._public.plays

    @property
    def trick_holder(self) -> int | None:
        """The seat that would take the trick under way if it ended now (R5).

        None if the teams are tied (R6), or if no card is down, as between rounds.
        """
        holder = trick_holder(self._position)
        return None if holder is None else self._at_table(holder)

    @property
    def phase(self) -> Phase:
        """What the game is waiting for. Between rounds it is the deal."""
        return self._position.phase

    @property
    def is_dealt(self) -> bool:
        """Whether cards are dealt. False between rounds, and once the game is over."""
        return self._position.phase not in (Phase.DEAL, Phase.OVER)

    @property
    def to_act(self) -> int | None:
        """The one seat that the game waits for, or None when it is over.

        Between rounds it is the dealer. During play, others may have a :class:`Truc` or a
        :class:`Declare` too.
        """
        return self._public.table.to_act

    @property
    def caller(self) -> int | None:
        """The seat that called Truc this round, or None. None between rounds."""
        if not self._position.called:
            return None
        return next(action.seat for action in self.history if is_call(type(action), self.rules))

    @property
    def declarations(self) -> tuple[Combination | None, ...]:
        """What each seat has declared this round, or None. All None between rounds."""
        said = {a.seat: a.combination for a in self.history if type(a) is Declare}
        return tuple(map(said.get, range(self.rules.players)))

    @property
    def rules(self) -> Rules:
        """The house rules, which are the same during rounds and between them."""
        return self._public.opening.rules

    @property
    def score(self) -> Score:
        """The tokens that each team holds. Between rounds it counts the round just played."""
        return self._public.opening.score

    @property
    def is_over(self) -> bool:
        """Whether a team has won. False between the rounds of a game that goes on."""
        return self._public.table.to_act is None

    @property
    def winner(self) -> int | None:
        """The team that has won the game. Until then None, between rounds too."""
        if self.forfeited is not None:
            return 1 - self.forfeited
        return game_winner(self.score, self.rules) if self.is_over else None

    @property
    def forfeited(self) -> int | None:
        """The team that lost by a forfeit. Otherwise None, between rounds too."""
        return self._public.opening.forfeited

    @property
    def step(self) -> int:
        """0 in a new game, then one more with each action, deal or forfeit, across rounds too."""
        return self._public.opening.step + (1 + len(self.history) if self.is_dealt else 0)

    @property
    def round_number(self) -> int:
        """The round being played, from 1; between rounds, the next. It stays when the game ends."""
        return self._public.opening.round_number

    @property
    def dealer(self) -> int:
        """Who dealt this round; between rounds, who deals next. It stays when the game ends."""
        return self._public.opening.dealer

    @property
    def draw(self) -> Draw:
        """Each attempt of the draw for dealer (R3), as a card or None by seat.

        It is empty if the first dealer was given, and the same during rounds and between them.
        """
        return self._public.opening.draw

    @property
    def last_round(self) -> RoundResult | None:
        """The last finished round, or None. Between rounds it is the one just played."""
        return self._public.opening.last_round

    @property
    def leader(self) -> int | None:
        """Who leads the trick under way (R5), or None between rounds."""
        return self._at_table(self._position.leader) if self.is_dealt else None

    @property
    def stake(self) -> Token | None:
        """A small, then a long once a Truc is accepted (R10); None between rounds."""
        return stake(self._position) if self.is_dealt else None

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds. All 0 between rounds."""
        if not self.is_dealt:
            return (0,) * self.rules.players
        seats = range(self.rules.players)
        return tuple([cards_left(self._position, self._from_dealer(seat)) for seat in seats])

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last step made happen, in order. Never a hidden card.

        Between rounds these are the round's last action, its end, and what that did to the score.
        """
        if self.forfeited is not None:
            return (GameEnded(1 - self.forfeited, by_forfeit=True),)
        if self.history:
            return tuple(events.action_events(self.history[-1], self.tricks))
        if self.is_dealt:
            return (Dealt(self.dealer),)
        if (ended := self.last_round) is None:
            return ()
        closing = events.closing_events(ended, self.score, self.rules)
        return (*events.action_events(ended.history[-1], ended.tricks), *closing)

    @property
    def _position(self) -> Position:
        return self._public.table.position

    def _from_dealer(self, seat: int) -> int:
        """The number that the position gives to a seat of this table."""
        return (seat - self.dealer) % self.rules.players

    def _at_table(self, seat: int) -> int:
        """The number that this table gives to a seat of the position."""
        return (seat + self.dealer) % self.rules.players

    def _has_declared(self, seat: int) -> bool:
        return any(type(action) is Declare and action.seat == seat for action in self.history)

    def _summary(self) -> str:
        (longs_0, longs_1), (smalls_0, smalls_1) = self.score.longs, self.score.smalls
        turn = f"winner={self.winner}" if self.is_over else f"to_act={self.to_act}"
        return (
            f"step={self.step} round={self.round_number} phase={self.phase} {turn} "
            f"longs={longs_0}-{longs_1} smalls={smalls_0}-{smalls_1}"
        )

    # Search code deep-copies states by the million, and an immutable value is its own copy.
    def __deepcopy__(self, memo: object) -> Self:
        return self


@frozen(repr=False, match_args=False)
class State(StateOrView):
    """A game at one moment. Get one from :func:`new_game` or :func:`apply`.

    It holds every hand and the key to every future deal, so it stays with the host: players
    get a :func:`view`. Its repr shows neither.

    Here seat 0 has declared a pair, taken the first trick, accepted a Truc and led a king:

    >>> import truc
    >>> state = truc.new_game(dealer=1, score=truc.Score(longs=(2, 1)))
    >>> state = truc.deal(state, [["7H", "KC", "KS"], ["8C", "QD", "JH"]])
    >>> for action in [
    ...     truc.Declare(0, "pair"), truc.Play(0, "7H"), truc.Play(1, "JH"),
    ...     truc.Truc(1), truc.Accept(0), truc.Play(0, "KC"),
    ... ]:
    ...     state = truc.apply(state, action)
    >>> [" ".join(map(str, hand)) for hand in state.hands]
    ['KS', '8C QD']
    >>> print(state.phase, state.to_act, state.leader, state.dealer)
    play 1 0 1
    >>> print(state.caller, state.stake, *state.declarations)
    1 long pair None
    >>> [trick.winning_team for trick in state.tricks], state.current_trick
    ([0], (Play(seat=0, card='KC'),))
    >>> state.is_dealt, state.trick_holder
    (True, 0)
    >>> state.history[:2], state.hand_sizes
    ((Declare(seat=0, combination='pair'), Play(seat=0, card='7H')), (1, 2))
    >>> state.events
    (Acted(action=Play(seat=0, card='KC')),)
    >>> state.rules, state.score
    (Rules(), Score(longs=(2, 1), smalls=(0, 0)))
    >>> state.round_number, state.step, state.last_round, state.draw
    (1, 7, None, ())
    >>> state.is_over, state.winner, state.forfeited
    (False, None, None)

    The card that ends a round clears the table. The state is then *between rounds*, with the new
    score and the next dealer, and the round just played is in :attr:`last_round`. A finished game
    has a clear table too.

    >>> state = truc.apply(state, truc.Play(1, "QD"))
    >>> print(state.phase, state.to_act, state.history, state.hands, state.last_round.winning_team)
    deal 0 () ((), ()) 0
    """

    _secret: Secret

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat still holds, in ``DECK`` order. All empty between rounds."""
        held = self._secret.held[: self.rules.players]
        return tuple([tuple([play.card for play in hand]) for hand in held])

    def __repr__(self) -> str:
        return f"<State {self._summary()}>"


@frozen(repr=False, match_args=False)
class View(StateOrView):
    """All that one seat may know, and nothing else. Get one from :func:`view`.

    It has every attribute of a :class:`State` but ``hands``, and three of its own.

    Here seat 0 has declared a pair, taken the first trick, accepted a Truc and led a king, and
    seat 1 looks:

    >>> import truc
    >>> state = truc.new_game(dealer=1, score=truc.Score(longs=(2, 1)))
    >>> state = truc.deal(state, [["7H", "KC", "KS"], ["8C", "QD", "JH"]])
    >>> for action in [
    ...     truc.Declare(0, "pair"), truc.Play(0, "7H"), truc.Play(1, "JH"),
    ...     truc.Truc(1), truc.Accept(0), truc.Play(0, "KC"),
    ... ]:
    ...     state = truc.apply(state, action)
    >>> view = truc.view(state, 1)
    >>> print(view.seat, *view.hand)
    1 8C QD
    >>> view.actions
    (Play(seat=1, card='8C'), Play(seat=1, card='QD'))
    >>> print(view.phase, view.to_act, view.leader, view.dealer)
    play 1 0 1
    >>> print(view.caller, view.stake, *view.declarations)
    1 long pair None
    >>> [trick.winning_team for trick in view.tricks], view.current_trick
    ([0], (Play(seat=0, card='KC'),))
    >>> view.is_dealt, view.trick_holder
    (True, 0)
    >>> view.history[:2], view.hand_sizes
    ((Declare(seat=0, combination='pair'), Play(seat=0, card='7H')), (1, 2))
    >>> view.events
    (Acted(action=Play(seat=0, card='KC')),)
    >>> view.rules, view.score
    (Rules(), Score(longs=(2, 1), smalls=(0, 0)))
    >>> view.round_number, view.step, view.last_round, view.draw
    (1, 7, None, ())
    >>> view.is_over, view.winner, view.forfeited
    (False, None, None)
    """

    #: Whose view it is, or None for a spectator. It is the same between rounds.
    seat: int | None
    #: The seat's cards, in ``DECK`` order, and empty between rounds. None for a spectator, and
    #: while the other team decides in fortial (R13).
    hand: tuple[Card, ...] | None
    #: The seat's legal actions, which a front-end offers. Between rounds only the dealer has one.
    actions: tuple[Action, ...] = field(hash=False)

    def __repr__(self) -> str:
        hand = None if self.hand is None else f"[{' '.join(map(str, self.hand))}]"
        return f"<View seat={self.seat} hand={hand} {self._summary()}>"

    def _repr_svg_(self) -> str:
        """Jupyter's hook: a view shows itself as a picture."""
        from truc import svg

        return str(svg.view(self))
