"""One game being read: set up from its headers, then checked by the engine, line by line."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from attrs import evolve

import truc
from truc import Action, Card, FormatError, Phase, Play, Rank, Reason, State, TrucError
from truc._core.arguments import seat_at
from truc._core.score import require_unfinished
from truc._core.spelling import simplified
from truc._core.table import HAND_SIZE, Draw, winner_of_draw
from truc.record import _headers, _notation
from truc.record._characters import tidy
from truc.record._notation import WRITTEN, Cards, TypedMove, TypedResult
from truc.record._players import Change, Seating
from truc.record._record import Past, Record, Round, begin, names_in, opening, played
from truc.text._vocabulary import ACTIONS, BY_PHASE, Deed, because, in_phase, misread

#: More than any round has: the engine will have refused one of them.
_MOST_ACTIONS = 50
#: In a draw, a seat that is out of it.
_ABSENT = ("-", "--", "–", "—")
_WRITTEN_FORFEITS = {say("forfeit", team=team) for say in WRITTEN.values() for team in (0, 1)}


@contextmanager
def _at(line: int) -> Iterator[None]:
    """Give a refusal this line, unless it has one."""
    try:
        yield
    except TrucError as error:
        if isinstance(error, FormatError) and error.line is not None:
            raise
        raise FormatError(error.args[0], line) from error


class Game:
    """Made from its numbered headers, then given each line of play."""

    def __init__(self, headers: Sequence[tuple[int, str]], *, stored: bool) -> None:
        self.first_line, self._stored = headers[0][0], stored
        self._own: dict[str, str] = {}
        settings: dict[str, tuple[int, str]] = {}
        own_lines = []
        for number, line in headers:
            with _at(number):
                setting, name, value = _headers.read_header(line)
                if setting in settings if setting else name in self._own:
                    raise misread("header twice", said=name)
                if setting:
                    settings[setting] = number, value
                else:
                    self._own[name] = value
                    own_lines.append((number, line))
        self.names = {seat: tidy(name) for seat, name in names_in(self._own).items()}
        rules = truc.Rules()
        if given := settings.get("rules"):
            with _at(given[0]):
                rules = _headers.read_rules(given[1])
        for number, line in own_lines:
            with _at(number):
                _headers.require_only_text(line, self.names, rules.players, stored=stored)
        self._opening = self._before_last = self._state = self._set_up(rules, settings)
        self._rounds: list[Round] = []
        self._seating = Seating()
        # Unknown cards and suits must fit a whole round, so it is kept as typed until it is closed.
        self._deal_line = 0
        self._hands: list[Cards] = []
        self._moves: list[tuple[int, str, int, Deed]] = []

    def _set_up(self, rules: truc.Rules, settings: dict[str, tuple[int, str]]) -> State:
        score, dealer = truc.Score(), None
        draw: Draw = ()
        if given := settings.get("score"):
            with _at(given[0]):
                score = _notation.read_score(given[1])
                require_unfinished(score, rules)
        if given := settings.get("draw"):
            with _at(given[0]):
                for attempt in given[1].replace("|", "/").split("/"):
                    cards = _notation.read_cards(attempt, rules.players, _ABSENT)
                    draw += (tuple(_with_suits([cards], [])[0][0]),)
                dealer = winner_of_draw(draw, rules)
        given = settings.get("dealer")
        with _at(given[0] if given else self.first_line):
            if given:
                dealer, rest = _notation.read_seat(given[1], self.names)
                if dealer is None or rest:
                    raise misread("not a dealer", said=given[1])
            if dealer is None:
                raise misread("no dealer")
            return opening(rules, dealer, draw, score)

    def add(self, number: int, text: str) -> None:
        try:
            for move in _notation.read_numbered_moves(text) or self._read(number, text):
                self._add_move(number, text, move)
        except TrucError:
            with _at(number):
                self.state()  # A wrong action earlier in the round is the first fault.
                if text.startswith('"') and text.rstrip(",; ").endswith('"'):
                    raise misread("spreadsheet", said=text) from None
                raise

    def _read(self, number: int, text: str) -> Iterable[TypedMove]:
        """Take in a line's deal, hand, result or change of player, and give its moves."""
        step = self._state.step + bool(self._hands) + len(self._moves)
        if change := _notation.read_change(text, step):
            self._add_change(change)
            return ()
        if deal := _notation.read_deal(text, self.names.values()):
            given, hands, text = deal
            self._close_round()
            if given not in (None, expected := len(self._rounds) + 1):
                raise misread("round number", expected=expected, number=given)
            self._deal_line, self._hands = number, [[] for _ in range(self._state.rules.players)]
            self._add_hands(hands)
        elif result := _notation.read_result(text, self.names):
            _check_result(result, self._close_round())
            return ()
        elif [] in self._hands and not self._moves and _notation.holds_hand(text.partition("#")[0]):
            self._add_hands(text.partition("#")[0])
            return ()
        return _notation.read_moves(text, self.names)

    def _add_change(self, change: Change) -> None:
        seat, earlier = change.seat, self._seating
        self._seating = earlier.of((*earlier.changes, change), self._state.rules.players)
        # In what the library wrote, the headers may have been edited since the change.
        named = "" if self._stored else simplified(self.names.get(seat, ""))
        if named and named != simplified(change.left.name or ""):
            raise misread("not seated", number=seat)
        self.names.pop(seat, None)
        if simplified(name := tidy(change.came.name or "")):
            self.names[seat] = name

    def _add_hands(self, text: str) -> None:
        for seat, cards in _notation.read_hands(text, len(self._hands), self.names):
            if self._hands[seat_at(seat, len(self._hands))]:
                raise misread("hands", count=len(self._hands))
            self._hands[seat] = cards

    def _add_move(self, number: int, line: str, move: TypedMove) -> None:
        (said, who, deed), players = move, self._state.rules.players
        seats = [seat for seat in who.seats if seat < players or not who.as_team]
        if deed == "forfeit" or (deed == "abandon" and self._is_forfeit(line, move)):
            if self._close_round().is_over:
                raise misread("after the end")
            self._state = truc.forfeit(self._state, truc.team_of(seat_at(seats[0], players)))
        elif deed == "Deal":
            # The round's own line says as much, so this is checked and not kept.
            state = self.state() if self._moves else self._state
            if state.phase is not Phase.DEAL or seats != [state.dealer]:
                raise misread("wrong dealer", said=said)
        elif not self._hands:
            raise misread("after the end" if self._state.is_over else "no round", said=said)
        elif isinstance(deed, int):
            if deed != (expected := len(self.state().tricks) + 1):
                raise misread("trick number", expected=expected, number=deed)
        elif not seats[1:] and deed not in BY_PHASE:
            self._moves.append((number, said, seats[0], deed))
        else:
            state = self.state()
            if not (meant := in_phase(deed, state.phase)):
                raise misread("no deed", said=said)
            if seats[1:]:
                seats = _speakers(said, seats, meant, state)
            self._moves += [(number, said, seat, meant) for seat in seats]
        if len(self._moves) > _MOST_ACTIONS:
            self._close_round()

    def _is_forfeit(self, line: str, move: TypedMove) -> bool:
        """Whether "abandonne" gives up the game, as ``write`` means it, or answers a Truc."""
        state = self.state()
        if state.phase is not Phase.ANSWER or state.to_act not in move.who.seats:
            return move.who.as_team
        if move.said in _WRITTEN_FORFEITS and not (self._stored and move.said == line):
            raise misread("round or game", said=move.said)
        return move.said in _WRITTEN_FORFEITS

    def state(self) -> State:
        """Where the lines so far lead."""
        return self._replayed()[1] if self._hands else self._state

    def _close_round(self) -> State:
        if self._hands:
            round_, state = self._replayed()
            self._rounds.append(round_)
            self._before_last, self._state = self._state, state
            self._hands, self._moves = [], []
        return self._state

    def _replayed(self) -> tuple[Round, State]:
        hands = [hand or [None] * HAND_SIZE for hand in self._hands]
        number, said, state = self._deal_line, "", self._state
        try:
            round_ = Round(*_with_suits(hands, [move[2:] for move in self._moves]))
            steps = played(state, round_)
            state = next(steps)
            for number, said, *_ in self._moves:  # noqa: B007 (both are for the error)
                state = next(steps)
        except truc.IllegalActionError as error:
            raise FormatError(_illegal(said, error, state), number) from error
        except TrucError as error:
            raise FormatError(error.args[0], number) from error
        return round_, state

    def record(self) -> Record:
        last, first = self._close_round(), self._opening
        past = Past(first, tuple(self._rounds[:-1]), self._before_last, self._seating)
        with _at(self.first_line):
            empty = begin(first, self._own)
        return evolve(
            empty,
            rounds=self._rounds,
            forfeited=last.forfeited,
            changes=past.seating.changes,
            _past=past,
        )


def _speakers(said: str, partners: list[int], deed: Deed, state: State) -> list[int]:
    """Which partners make a team's answer: the first accepts, and all who are left decline."""
    if deed not in ("Accept", "GiveUp", "Pass"):
        raise misread("which partner", said=said)
    if state.to_act not in partners:
        return partners  # For the engine to refuse.
    left = [state._at_table(seat) for seat in state._position.speakers] or partners
    return left[:1] if deed == "Accept" else left


def _with_suits(
    hands: list[Cards], moves: list[tuple[int, Deed]]
) -> tuple[list[list[Card | None]], list[Action]]:
    """A round's hands and actions, with a suit for each rank that was typed without one."""
    typed = [*chain(*hands), *(deed for _, deed in moves)]

    def suited(rank: Rank, first_choices: Sequence[object]) -> Card:
        # Spades come first, since "as" may be AS in lower case. A fifth card is refused later.
        four = [Card(rank, suit) for suit in "SHDC"]
        typed.append(card := min(four, key=lambda c: (c not in first_choices, c in typed)))
        return card

    # A rank in a hand is a card that its seat plays, and a rank played is a card of the hand.
    whole: list[list[Card | None]] = [[] for _ in hands]
    for seat, hand in enumerate(hands):
        for card in hand:
            if isinstance(card, Rank):
                listed = [*hand, *whole[seat]]
                card = suited(card, [d for s, d in moves if s == seat and d not in listed])
            whole[seat].append(card)
    actions, shown = [], list(moves)
    for seat, deed in moves:
        if isinstance(deed, Rank):
            held = whole[seat] if seat < len(whole) else []
            deed = suited(deed, [card for card in held if (seat, card) not in shown])
            shown.append((seat, deed))
        actions.append(Play(seat, deed) if isinstance(deed, Card) else ACTIONS[deed](seat))
    return whole, actions


def _illegal(said: str, error: truc.IllegalActionError, state: State) -> str:
    if state.to_act is None:
        return because("after the end")
    if error.reason in (Reason.WRONG_PHASE, Reason.NOT_YOUR_TURN):
        awaited = (state.phase, state.to_act)
        return because("out of turn", said=said, rule=error.rule, awaited=awaited)
    return because("illegal", said=said, reason=error.reason, rule=error.rule)


def _check_result(result: TypedResult, state: State) -> None:
    longs, smalls = state.score.longs, state.score.smalls
    score = {"longs": "{}-{}".format(*longs), "smalls": "{}-{}".format(*smalls)}
    if state.winner is None:
        raise misread("early result", **score)
    orders = [[*longs, *smalls][: len(result.counts)]]
    if result.winner is not None and not result.by_team:
        # In "Bo wins 7-3" the winner's longs come first, whatever the team.
        orders.append(sorted(longs, reverse=True))
    if result.winner not in (None, state.winner) or result.counts not in orders:
        raise misread("wrong result", winner=state.winner, **score)
