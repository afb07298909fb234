"""A game among people and bots: whose action it is, pauses, the record, takebacks and saves.

The host does no I/O and reads no clock. A front-end keeps a :class:`Table`, hands each person's
action to :func:`act`, and calls :func:`advance` whenever a :func:`pause` has passed.

>>> import truc
>>> from truc import host
>>> table = host.begin(truc.new_game(), [host.Seat("Ana"), host.Seat("Marcel", "expert")])
>>> while host.pause(table) is not None:
...     table = host.advance(table)
>>> table.turn.seat  # Only Ana can go on.
0
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import islice
from operator import attrgetter, itemgetter
from typing import Any

from attrs import evolve, field, frozen

import truc
from truc import Action, Card, State, TrucError, View, turns
from truc._core.arguments import fraction, instance, integer, items, quote, seat_at, wrong_type
from truc._core.engine import between_rounds
from truc._core.errors import Cause
from truc._core.hidden import played_by, stand_ins
from truc._core.table import HAND_SIZE
from truc.bots import NAMES, make
from truc.record import Change, Player, Record, Round, replay
from truc.strategy import Strategy
from truc.turns import Turn

__all__ = [
    "Seat",
    "StaleError",
    "Table",
    "act",
    "advance",
    "again",
    "begin",
    "log",
    "pause",
    "reseat",
    "resign",
    "since",
    "undo",
]

#: Seconds before a bot's card. The other pauses are multiples of it.
_PACE = 0.8
_SETUP = attrgetter("rules", "dealer", "score")


class StaleError(TrucError):
    """An action that was chosen for another version of the table than the present one."""


def _to_skill(skill: float) -> float:
    return fraction(skill, "skill")


@frozen
class Seat:
    """Who plays a seat: a person, one of the library's bots, or a bot of your own.

    Raises:
        TrucError: There is no such bot, or the skill is out of range.
    """

    #: Any text of up to 10,000 characters. It goes into the record.
    name: str
    #: None for a person; one of :data:`truc.bots.NAMES`; or a label with a colon in it, such as
    #: ``"mine:Bot"``, for a bot that you give to :func:`advance`. A label is never imported.
    bot: str | None = None
    #: How well ``expert`` plays, from 0 for a beginner to 1. The other bots have one level.
    skill: float = field(default=1.0, converter=_to_skill)

    def __attrs_post_init__(self) -> None:
        instance(self.name, str, "name")
        if self.bot is None or ":" in instance(self.bot, str, "bot") or self.bot in NAMES:
            return
        raise TrucError(
            f"there is no bot {quote(self.bot)}: the bots are {', '.join(NAMES)}, "
            "or your own under a label with a colon, such as mine:Bot"
        )


@frozen
class _PreviousGame:
    """What a table remembers of the game before this one."""

    #: A spectator's last view of it, and the version of that view.
    view: View
    version: int
    #: Who played its last step.
    players: tuple[Player, ...]
    #: The table's wins by then.
    wins: tuple[int, int]


def _to_previous(game: _PreviousGame | Mapping[str, Any] | None) -> _PreviousGame | None:
    """A save gives its fields."""
    return _PreviousGame(**game) if isinstance(game, Mapping) else game


@frozen(kw_only=True, repr=False)
class Table:
    """A game and those who play it. Get one from :func:`begin` or :func:`truc.from_dict`.

    It never changes: each function gives a new one. **It is as secret as a state**, so send
    players only their views, from :func:`since` or :func:`truc.view`.
    """

    #: The state, and the seat that is being asked to act or to wait (C1).
    turn: Turn
    #: Who plays each seat.
    seats: tuple[Seat, ...]
    #: The game so far: the first players as headers, ``Player0``..., and each change of player.
    record: Record
    #: One more whenever the state changes. It never repeats, across undos and new games too.
    version: int
    #: The path of the experts' strategy file, or None. The host only keeps it with the game:
    #: load the file yourself for :func:`advance`, and change the path with ``attrs.evolve``.
    strategy: str | None = None
    # A spectator's view before the record's first deal. A record counts from round 1, so in a
    # game that was taken up midway this alone has the true round and step.
    _start: View = field(alias="_start")
    # The version of the last undo or new game, across which no views lead.
    _restarted: int = field(default=0, alias="_restarted")
    _previous: _PreviousGame | None = field(default=None, converter=_to_previous, alias="_previous")
    # The states that led to the present one, in batches, so that a step copies only the last.
    # ``evolve`` hands them on; without them, they are replayed from the record.
    _earlier: tuple[tuple[State, ...], ...] = field(default=(), eq=False, alias="_earlier")

    def __attrs_post_init__(self) -> None:
        if self.strategy is not None:
            instance(self.strategy, str, "strategy")
        if not self._earlier:
            record = _with_hands(self.record, self.state)
            object.__setattr__(self, "record", record)
            object.__setattr__(self, "_earlier", (_leading_to(self.state, self._start, record), ()))

    @property
    def state(self) -> State:
        """The game."""
        return self.turn.state

    @property
    def wins(self) -> tuple[int, int]:
        """By team, the games that it has won at this table, this one too once it is over."""
        first, second = self._previous.wins if self._previous else (0, 0)
        return first + (self.state.winner == 0), second + (self.state.winner == 1)

    def __repr__(self) -> str:
        return f"<Table version={self.version} {self.state._summary()}>"


def begin(
    state: State | Turn,
    seats: Iterable[Seat],
    *,
    record: Record | None = None,
    strategy: str | None = None,
) -> Table:
    """Seat the players at a game, new or not.

    Args:
        state: The game. Give a turn instead, and the seats that have waited are not asked again.
        seats: One for each seat of the game.
        record: The whole game that led to the state, to go on with. If it has another name
            for a seat, that seat changes hands here. Without it, the record begins at the score
            of the state's round, which it counts as round 1.
        strategy: Kept as :attr:`Table.strategy`.

    Returns:
        A table whose version is the state's ``step``.

    Raises:
        TrucError: There are too many seats or too few, or the record leads to another state.

    >>> import truc
    >>> from truc import host
    >>> table = host.begin(truc.new_game(), [host.Seat("Ana"), host.Seat("Marcel", "expert")])
    >>> table.version, table.record.headers
    (0, {'Player0': 'Ana', 'Player1': 'Marcel'})
    """
    turn = state if isinstance(state, Turn) else Turn.first(state)
    state = turn.state
    seats = tuple(instance(each, Seat, "each seat") for each in items(seats, "seats"))
    if len(seats) != state.rules.players:
        raise TrucError(f"this table has {state.rules.players} seats, not {len(seats)} (R1)")
    if record is None:
        start = between_rounds(state._public.opening, b"", game_over=state.is_over)
        record = _record_of_round(state)
    else:
        start = next(replay(record))
    return Table(
        turn=turn,
        seats=seats,
        record=_joined(record, seats),
        version=state.step,
        strategy=strategy,
        _start=truc.view(start, None),
    )


def act(table: Table, seat: int, action: Action | None, version: int) -> Table:
    """Let a seat act, in turn or not, or wait.

    Args:
        table: The game.
        seat: The seat of whoever sent the action, as *you* know it, not as the action says.
        action: One of that seat's actions; or None to wait, which does nothing unless the seat
            is being asked.
        version: The version of the table that the player was looking at.

    Returns:
        The next table. A wait leaves the version as it is, since nobody is told of one.

    Raises:
        StaleError: The game has moved on since that version.
        IllegalActionError: The rules forbid the action.
        TrucError: The action is another seat's, or the seat waits when it has to act.

    >>> import truc
    >>> from truc import host
    >>> table = host.begin(truc.new_game(dealer=0), [host.Seat("Ana"), host.Seat("Bo")])
    >>> host.act(table, 0, truc.Deal(0), table.version)
    <Table version=1 step=1 round=1 phase=play to_act=1 longs=0-0 smalls=0-0>
    """
    seat, version = _seat_of(table, seat), integer(version, "version")
    if not isinstance(action, Action | None):
        raise wrong_type("action", "an Action, such as Play(0, '7H'), or None", action)
    # Before the rules are asked: trying another seat's card would tell whether it holds it.
    if action is not None and action.seat != seat:
        raise TrucError(Cause(f"seat {seat} cannot act for seat {action.seat}", "other seat"))
    if version != table.version:
        raise StaleError(Cause(f"the table is at version {table.version}, not {version}", "stale"))
    if action is not None:
        return _stepped(table, table.turn.interrupt(action))
    if seat != table.turn.seat:
        return table
    if not table.turn.may_wait:
        raise TrucError(
            Cause(f"seat {seat} cannot wait: it is its turn to act (C1)", "cannot wait")
        )
    return evolve(table, turn=table.turn.after(None))


def pause(table: Table) -> float | None:
    """How long to let pass before :func:`advance`, so that people can follow and speak.

    It follows from public facts only. Let a bot think *during* the pause, and how long it
    thought does not show either. Multiply it for a slower or a faster table.

    Args:
        table: The game.

    Returns:
        Seconds, above 0. None when only a person can go on, or the game is over.

    Raises:
        TypeError: It is given anything but a table.

    >>> import truc
    >>> from truc import host
    >>> host.pause(host.begin(truc.new_game(), [host.Seat("Ana"), host.Seat("Bo")]))
    0.8
    """
    turn, state = instance(table, Table, "table").turn, table.state
    if turn.seat is None:
        return None
    if turn.may_wait:
        return _PACE / state.rules.players
    if state.phase is truc.Phase.DEAL:
        return _PACE if state.last_round is None else 3 * _PACE  # To see how the round ended.
    if table.seats[turn.seat].bot is None:
        return None
    return 1.5 * _PACE if state.tricks and not state.current_trick else _PACE


def advance(
    table: Table,
    *,
    solution: Strategy | None = None,
    bots: Mapping[str, turns.Player] | None = None,
) -> Table:
    """Make one step that needs no person: a bot's choice, a deal, or a person's offer lapsing.

    The luck of the library's bots follows from the table's secret. So the same table always gives
    the same step, even once saved and loaded, and no player can foresee it.

    Args:
        table: The game.
        solution: What the experts play in place of the library's strategy, from
            :func:`truc.strategy.load`.
        bots: Your own :data:`players <truc.turns.Player>`, by their seats' labels. Each is asked
            when the library's would be, out of turn too. Whatever it raises is let through.

    Returns:
        The next table. If the step was a wait, its version is the same.

    Raises:
        TrucError: :func:`pause` is None, the solution is for other rules, or a bot of your own is
            missing or makes a choice that is not open to it.

    >>> import truc
    >>> from truc import host
    >>> table = host.begin(truc.new_game(dealer=0), [host.Seat("Ana"), host.Seat("Bo")])
    >>> host.advance(table).state.events
    (Dealt(dealer=0),)
    """
    if solution is not None:
        instance(solution, Strategy, "solution")
    if not isinstance(bots, Mapping | None):
        raise wrong_type("bots", "a mapping from labels to players", bots)
    seat, state = instance(table, Table, "table").turn.seat, table.state
    if seat is None or pause(table) is None:
        cause = "the game is over" if seat is None else f"the person in seat {seat} has to act"
        raise TrucError(f"the table cannot advance: {cause}")
    player = table.seats[seat]
    if state.phase is truc.Phase.DEAL:
        choice: Action | None = truc.Deal(seat)
    elif player.bot is None:
        choice = None
    elif player.bot in NAMES:
        options = {"skill": player.skill, "solution": solution} if player.bot == "expert" else {}
        bot = make(player.bot, _luck(table, f"bot {seat}"), **options)
        choice = bot(truc.view(state, seat))
    else:
        choice = _own_choice(player.bot, bots or {}, truc.view(state, seat))
    return act(table, seat, choice, table.version)


def since(table: Table, seat: int | None, version: int) -> tuple[View, ...]:
    """The views that a player has missed. Each one's ``events`` tell its step.

    Args:
        table: The game.
        seat: A seat, or None for a spectator.
        version: The last version that the player was shown.

    Returns:
        One view for each later version, in order. Across an undo or a new game, or from a
        version that the table knows nothing of, the present view alone; but a player who missed
        the end of the previous game gets that game's last view first.

    Raises:
        TrucError: The table has no such seat.

    >>> import truc
    >>> from truc import host
    >>> table = host.begin(truc.new_game(dealer=0), [host.Seat("Ana"), host.Seat("Bo")])
    >>> table = host.act(host.advance(table), 1, truc.Truc(1), 1)
    >>> [view.events for view in host.since(table, 0, 0)]
    [(Dealt(dealer=0),), (Acted(action=Truc(seat=1)),)]
    """
    present = truc.view(instance(table, Table, "table").state, seat)
    missed = table.version - integer(version, "version")
    if table._restarted <= version <= table.version:
        views = _last_views(table, seat, missed)
        if len(views) == missed:
            return views
    return (*_missed_end(table, seat, version), present)


def log(
    table: Table, seat: int | None, shown: Table | None = None
) -> tuple[tuple[View | Change, tuple[Player, ...]], ...]:
    """What a log has to tell: each step with those who played it, and each change of player.

    Args:
        table: The game.
        seat: The reader's seat, or None for a spectator.
        shown: The table that the reader was last told of. None gives the whole game, as far
            back as its record knows every card.

    Returns:
        Pairs, in order: a view, whose ``events`` tell a step, or a :class:`~truc.record.Change`;
        and who played each seat at that moment, as the record has them. An undo repeats no step.
        If the reader missed the end of the previous game, its last view comes first.

    Raises:
        TrucError: The table has no such seat.

    >>> import truc
    >>> from truc import host
    >>> shown = host.begin(truc.new_game(dealer=1), [host.Seat("Ana"), host.Seat("Bo")])
    >>> table = host.advance(host.reseat(shown, 1, host.Seat("Bo", "expert")))
    >>> (change, _), (view, players) = host.log(table, 0, shown)
    >>> change.describe(), view.events, players[1]
    ('A bot takes over from Bo.', (Dealt(dealer=1),), Player(name='Bo', bot=True))
    """
    record, previous = instance(table, Table, "table").record, table._previous
    seat = None if seat is None else _seat_of(table, seat)
    end: list[tuple[View | Change, tuple[Player, ...]]] = []
    steps, told = record._last.step, 0
    if shown is not None:
        version = instance(shown, Table, "shown").version
        if previous and version <= previous.version:
            end = [(view, previous.players) for view in _missed_end(table, seat, version)]
        else:
            made = table.version - max(version, table._restarted)
            steps = max(0, made, table.state.step - shown.state.step)
            told = len(shown.record.changes)
    # Each with the record's step at which it happened, which in a game that was taken up midway
    # is not the state's. The sort is stable, so a change stays before the action that follows it.
    views = _last_views(table, seat, steps)
    news: list[tuple[int, View | Change]] = [(each.step, each) for each in record.changes[told:]]
    news += enumerate(views, record._last.step - len(views))
    news.sort(key=itemgetter(0))
    return (*end, *[(each, record.players_at(step)) for step, each in news])


def undo(table: Table, seat: int, *, agreed: bool = False) -> Table:
    """Take back a seat's last action other than a deal, and all that followed it.

    After a resignation it takes back only that. **The hands of the round stay as they were**,
    even if the player has since seen some of the others' cards. The deals to come change, so
    those already seen do not come again. Everybody keeps their present seat.

    Args:
        table: The game, finished or not.
        seat: Who takes back.
        agreed: Whether all the other people who have had a seat in this game agree.

    Returns:
        The table just before that action, with a new version, and with that seat being asked.

    Raises:
        TrucError: Another person has had a seat in this game and ``agreed`` is False, or there is
            nothing to take back.

    >>> import truc
    >>> from truc import host
    >>> table = host.begin(truc.new_game(dealer=1), [host.Seat("Ana"), host.Seat("Bo", "random")])
    >>> host.undo(host.act(host.advance(table), 0, truc.Truc(0), 1), 0)
    <Table version=3 step=1 round=1 phase=play to_act=0 longs=0-0 smalls=0-0>
    """
    seat = _seat_of(table, seat)
    if not instance(agreed, bool, "agreed") and not _plays_alone(table, seat):
        cause = "a takeback must be agreed, since another person has had a seat in this game"
        raise TrucError(Cause(cause, "undo with others"))
    after, rounds = table.state, [*table.record.rounds]
    for before in _backwards(table):
        match after.events[0]:
            case truc.GameEnded():
                return _taken_back(table, Turn.first(before), rounds)
            case truc.Dealt():
                rounds.pop()
            case truc.Acted(action) if action.seat == seat:
                rounds[-1] = Round(rounds[-1].hands, before.history)
                return _taken_back(table, Turn(before, seat), rounds)
        after = before
    raise TrucError(Cause(f"seat {seat} has no action to take back", "nothing to undo"))


def reseat(table: Table, seat: int, new: Seat) -> Table:
    """Change who plays a seat: a bot takes over, a person comes back, or a level changes.

    Args:
        table: The game.
        seat: The seat's number.
        new: Who plays it from now on. Another name, or a bot in place of a person or the
            reverse, is a :class:`~truc.record.Change`, which the record keeps.

    Returns:
        The table with the same state and version.

    Raises:
        TrucError: The table has no such seat, or the record has had its 10,000 changes.

    >>> import truc
    >>> from truc import host
    >>> table = host.begin(truc.new_game(), [host.Seat("Ana"), host.Seat("Bo")])
    >>> host.reseat(table, 1, host.Seat("Bo", "expert")).seats[1]
    Seat(name='Bo', bot='expert', skill=1.0)
    """
    seat, seats, record = _seat_of(table, seat), [*table.seats], table.record
    old, seats[seat] = seats[seat], instance(new, Seat, "new")
    left = evolve(_present_players(record)[seat], bot=old.bot is not None)
    came = Player(left.name if new.name == old.name else new.name, new.bot is not None)
    return evolve(table, seats=tuple(seats), record=_changed(record, seat, left, came))


def resign(table: Table, seat: int, version: int | None = None) -> Table:
    """End the game against a seat's team, as :func:`truc.forfeit` does.

    Args:
        table: The game.
        seat: Who resigns, or has run out of time.
        version: The version that the player was looking at. Any of this game will do.

    Returns:
        The table of the finished game.

    Raises:
        StaleError: The version is from an earlier game, or is yet to come.
        IllegalActionError: The game is already over.

    >>> import truc
    >>> from truc import host
    >>> table = host.begin(truc.new_game(), [host.Seat("Ana"), host.Seat("Bo")])
    >>> host.resign(table, 0).state.winner
    1
    """
    team = truc.team_of(_seat_of(table, seat))
    version = table.version if version is None else integer(version, "version")
    first = table._previous.version + 1 if table._previous else 0
    if not first <= version <= table.version:
        raise StaleError(Cause(f"version {version} is not from this game", "earlier game"))
    return _stepped(table, Turn.first(truc.forfeit(table.state, team)))


def again(table: Table) -> Table:
    """Start another game with the same seats and rules. Its deals follow from the table's secret.

    The new record keeps the old one's own headers. Its first players are those who sit now.

    Args:
        table: A finished game. Keep its ``record`` first if you want it.

    Returns:
        The table of a new game, at the next version.

    Raises:
        TrucError: The game is not over, as when two players both ask for another.

    >>> import truc
    >>> from truc import host
    >>> table = host.begin(truc.new_game(), [host.Seat("Ana"), host.Seat("Bo")])
    >>> table = host.again(host.resign(table, 0))
    >>> table.version, table.state.step
    (2, 0)
    """
    if not instance(table, Table, "table").state.is_over:
        raise TrucError(Cause("a game is under way: finish it, or resign", "game not over"))
    state = truc.new_game(table.state.rules, seed=_luck(table, "again"))
    old, blank = table.record, _record_of_round(state)
    # A typed record may name a player by another header than ours, such as ``Joueur1``.
    own = {k: v for k, v in old.headers.items() if not any(evolve(blank, headers={k: v}).names)}
    players = old.players_at(old._last.step - 1)
    return evolve(
        begin(state, table.seats, record=evolve(blank, headers=own), strategy=table.strategy),
        version=table.version + 1,
        _restarted=table.version + 1,
        _previous=_PreviousGame(truc.view(table.state, None), table.version, players, table.wins),
    )


def _seat_of(table: Table, seat: int) -> int:
    return seat_at(seat, len(instance(table, Table, "table").seats))


def _luck(table: Table, purpose: str) -> bytes:
    """A seed for one purpose at this version. It tells nothing of the key, nor of another seed."""
    return blake2b(f"{purpose} {table.version}".encode(), key=table.state._secret.key).digest()


def _own_choice(label: str, bots: Mapping[str, turns.Player], view: View) -> Action | None:
    """The choice of a front-end's bot. A refusal names no card, since a player may be shown it."""
    who = f"the bot {quote(label)} in seat {view.seat}"
    if label not in bots:
        raise TrucError(f"{who} is not one of the library's: give it to advance, in bots=")
    if not callable(bot := bots[label]):
        raise wrong_type(who, "a function from a view to an action", bot)
    if not isinstance(choice := bot(view), Action | None):
        raise wrong_type(f"the choice of {who}", "an Action or None", choice)
    if choice is None and not turns.may_wait(view):
        raise TrucError(f"{who} cannot wait: it is its turn to act (C1)")
    if choice is not None and choice not in view.actions:
        raise TrucError(f"{who} chose {type(choice).__name__}, which is not open to it")
    return choice


def _backwards(table: Table) -> Iterator[State]:
    """The states before the present one, latest first."""
    for batch in reversed(table._earlier):
        yield from reversed(batch)


def _last_views(table: Table, seat: int | None, steps: int) -> tuple[View, ...]:
    """The views after each of the last steps, or after as many as the table has."""
    states = [table.state, *islice(_backwards(table), steps)]
    return tuple(truc.view(state, seat) for state in reversed(states[:-1]))


def _missed_end(table: Table, seat: int | None, version: int) -> Iterator[View]:
    """The previous game's last view, unless the player has had it."""
    if (previous := table._previous) and 0 <= version < previous.version:
        yield truc.view(between_rounds(previous.view._public.opening, b"", game_over=True), seat)


def _stepped(table: Table, turn: Turn) -> Table:
    """The table after a deal, an action or a forfeit."""
    earlier = table._earlier
    if not table.state.is_dealt:
        earlier += ((),)
    return evolve(
        table,
        turn=turn,
        record=table.record._extended(turn.state),
        version=table.version + 1,
        _earlier=(*earlier[:-1], (*earlier[-1], table.state)),
    )


def _taken_back(table: Table, turn: Turn, rounds: Sequence[Round]) -> Table:
    """The table at an earlier turn. Whoever has sat down since then has done so at that turn."""
    step = table.record._last.step - (table.state.step - turn.state.step)
    changes = [evolve(each, step=min(each.step, step)) for each in table.record.changes]
    return evolve(
        table,
        turn=Turn(truc.reseed(turn.state, _luck(table, "undo")), turn.seat),
        record=evolve(table.record, rounds=rounds, forfeited=None, changes=changes),
        version=table.version + 1,
        _restarted=table.version + 1,
        _earlier=(),
    )


def _plays_alone(table: Table, seat: int) -> bool:
    """Whether no person has had another seat in this game, and at most one has had this one."""
    now = _present_players(table.record)
    people = {(n, now[n].name) for n, each in enumerate(table.seats) if each.bot is None}
    people |= {(each.seat, each.left.name) for each in table.record.changes if not each.left.bot}
    return len(people) <= 1 and all(number == seat for number, _ in people)


def _present_players(record: Record) -> tuple[Player, ...]:
    return record.players_at(record._last.step)


def _changed(record: Record, seat: int, left: Player, came: Player) -> Record:
    if came == left:
        return record
    return evolve(record, changes=(*record.changes, Change(record._last.step, seat, left, came)))


def _joined(record: Record, seats: Sequence[Seat]) -> Record:
    """The record with these players, who take over from any others that have played in it."""
    changed = {change.seat for change in record.changes}
    for number, (seat, left) in enumerate(zip(seats, _present_players(record), strict=False)):
        if number in changed or (record.rounds and left.name not in (None, seat.name)):
            record = _changed(record, number, left, Player(seat.name, seat.bot is not None))
        elif seat.name != left.name:
            record = evolve(record, headers={**record.headers, f"Player{number}": seat.name})
    return record


def _record_of_round(state: State) -> Record:
    """The record of a state's own round: the one under way, or else the one that won the game."""
    score, rounds = state.score, []
    if state.is_dealt:
        rounds = [Round(_dealt(state), state.history)]
    elif state.is_over and state.forfeited is None and (last := state.last_round):
        unknown = [[None] * HAND_SIZE] * state.rules.players
        score, rounds = last.score_before, [Round(unknown, last.history)]
    return Record(
        rules=state.rules,
        dealer=state.dealer,
        draw=state.draw if state.round_number == 1 else (),
        score=score,
        rounds=rounds,
        forfeited=state.forfeited,
    )


def _dealt(state: State) -> Sequence[set[Card]]:
    """By seat, the cards that were dealt for the round under way."""
    return [{*held, *played_by(seat, state.history)} for seat, held in enumerate(state.hands)]


def _with_hands(record: Record, state: State) -> Record:
    """The record, with the state's cards for any that it does not know in the round under way."""
    if not state.is_dealt or not record.rounds:
        return record
    *finished, last = record.rounds
    if last.actions != state.history or record.rules != state.rules:
        return record  # It is another game's, which replaying it will tell.
    for seat, dealt in enumerate(_dealt(state)):
        # The message names no card: whoever reads it may be about to play them.
        if not set(last.hands[seat]) <= {*dealt, None}:
            raise TrucError(f"seat {seat} has other cards than in the record")
    return evolve(record, rounds=[*finished, Round(_dealt(state), last.actions)])


def _leading_to(state: State, start: View, record: Record) -> tuple[State, ...]:
    """The states before this one, as far back as the record knows every card."""
    states = [between_rounds(start._public.opening, b"", game_over=start.is_over)]
    first = 0
    if start.is_over:
        fits = evolve(record, headers={}, changes=()) == _record_of_round(state)
    elif fits := _SETUP(start) == _SETUP(record):
        for each in record.rounds:
            states.append(truc.deal(states[-1], stand_ins(each.hands, each.actions)))
            for action in each.actions:
                states.append(truc.apply(states[-1], action))
            if any(None in hand for hand in each.hands):
                # Its hands are made up, so nobody may see or play them.
                first = len(states) if states[-1].is_dealt else len(states) - 1
        if record.forfeited is not None:
            states.append(truc.forfeit(states[-1], record.forfeited))
    if not fits or truc.view(states[-1], None) != truc.view(state, None):
        raise TrucError("the record does not lead to the state")
    return tuple(states[first:-1])
