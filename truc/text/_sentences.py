"""Which phrase tells each kind of value, whatever the language."""

from collections.abc import Iterator
from enum import StrEnum
from types import MappingProxyType

from attrs import frozen

import truc
from truc import turns
from truc._core.arguments import quote, seat_at, wrong_type
from truc._core.errors import Cause
from truc._core.score import TEAMS, worth
from truc._languages import Language, Phrases
from truc.text._causes import CAUSES
from truc.text._english import ENGLISH
from truc.text._french import FRENCH

PHRASES = Phrases(en=ENGLISH, fr=FRENCH)

_ENUMS = (truc.Rank, truc.Suit, truc.Token, truc.Combination, truc.Phase, truc.Ending, truc.Reason)
_MEMBERS = MappingProxyType({member.value: member for kind in _ENUMS for member in kind})
_SYMBOLS = MappingProxyType(dict(zip(truc.Suit, "♣♦♥♠", strict=True)))


def _from_text(value: object) -> object:
    """An enum's value stands for its member, and any other text for a card."""
    if not isinstance(value, str):
        return value
    return _MEMBERS.get(value) or truc.Card.parse(value)


def _capitalised(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]


def _rotten_reason(taken: list[int | None]) -> str:
    """How a rotten trick decided a round, in words that hold under any rules that give it (R7)."""
    if taken[-1] is None:
        return "rotten last"
    if taken[0] is not None:
        return "rotten next"
    return "rotten twice" if taken[1] is None else "rotten first"


@frozen
class Narrator:
    """A language, the players' names, and the seat that is addressed as "you"."""

    say: Language
    names: tuple[str, ...] | None = None
    reader: int | None = None

    def seat(self, seat: int) -> str:
        if seat == self.reader:
            return self.say("you")
        if self.names is None:
            return self.say("seat", number=seat)
        return self.names[seat_at(seat, len(self.names))]

    def team(self, team: int) -> str:
        if self.names is None:
            return self.say("you") if self._reads(team) else self.say("team", number=team)
        seats = [seat for seat in range(len(self.names)) if truc.team_of(seat) == team]
        others = [self.seat(seat) for seat in seats if seat != self.reader]
        if not self._reads(team):
            return self._both(others)
        return self.say("you and", partner=others[0]) if others else self.say("you")

    def tokens(self, *, longs: int = 0, smalls: int = 0) -> str:
        held = [
            self.say(f"{'one' if count == 1 else 'many'} {token}", number=count)
            for token, count in ((truc.Token.LONG, longs), (truc.Token.SMALL, smalls))
            if count
        ]
        return self._both(held) if held else self.say("no token")

    def word(self, member: StrEnum) -> str:
        word = self.say(f"{type(member).__name__} {member}")
        return f"{_capitalised(word)}." if isinstance(member, truc.Reason) else word

    def sentence(self, value: object) -> str:
        match value := _from_text(value):
            case StrEnum():
                return self.word(value)
            case truc.Card(rank, suit):
                return self.say("card", rank=self.word(rank), suit=self.word(suit))
            case truc.Play(seat, card):
                the_card = self.say(f"article {card.rank}") + self.sentence(card)
                return self._of_seat("Play", seat, card=the_card)
            case truc.Declare(seat, combination):
                return self._of_seat("Declare", seat, combination=self.say(f"a {combination}"))
            case truc.Deal() | truc.Truc() | truc.Accept() | truc.GiveUp() | truc.Pass():
                return self._of_seat(type(value).__name__, value.seat)
            case truc.Dealt(dealer):
                return self._of_seat("Deal", dealer)
            case truc.Acted(inner) | truc.TrickEnded(inner) | truc.RoundEnded(inner):
                return self.sentence(inner)
            case truc.GameEnded(team, by_forfeit=True):
                return self._of_team("forfeit", team)
            case truc.SmallsExchanged(team) | truc.FortialReached(team) | truc.GameEnded(team):
                return self._of_team(type(value).__name__, team)
            case truc.Trick(winning_seat=winner):
                if winner is None:
                    return self.say("trick rotten")
                return self._of_seat("trick won", winner)
            case truc.RoundResult():
                return " ".join(self._round(value))
            case truc.Score():
                return self._score(value)
            case truc.State():
                return self.sentence(truc.view(value, None))
            case turns.Turn():
                return self.sentence(truc.view(value.state, value.seat))
            case truc.View():
                return " ".join(self._situation(value))
            case truc.IllegalActionError():
                return self.word(value.reason)
            case truc.TrucError():
                return self._error(value)
        expected = "a card, action, event, trick, result, score, state, view, turn, enum or error"
        raise wrong_type("value", expected, value)

    def label(self, value: object, *, spoken: bool = False) -> str:
        form = "spoken" if spoken else "label"
        match value := _from_text(value):
            case None:
                return self.say(f"{form} wait")
            case truc.Rank():
                return self.say(f"index {value}")
            case truc.Suit():
                return _SYMBOLS[value]
            case StrEnum():
                return self.word(value)
            case truc.Card(rank, suit) | truc.Play(card=truc.Card(rank, suit)):
                return self.label(rank) + self.label(suit)
            case truc.Declare(combination=combination):
                return self.say(f"{form} {combination}")
            case truc.Deal() | truc.Truc() | truc.Accept() | truc.GiveUp() | truc.Pass():
                return self.say(f"{form} {type(value).__name__}")
        raise wrong_type("value", "a card, an action, an enum or None", value)

    def cause(self, cause: str) -> str:
        """An error's cause in this language, with no capital or full stop added."""
        if not isinstance(cause, Cause):
            return cause
        fields = {name: self._field(name, value) for name, value in cause.fields.items()}
        return CAUSES[self.say.lang](cause.key, **fields)

    def _field(self, name: str, value: object) -> object:
        match name, value:
            case "said", str(said):
                inside = quote(said)[1:-1].replace("\\'", "'")
                return quote(said) if self.say.lang == "en" else f"«\xa0{inside}\xa0»"
            case "team", int(team):
                return self.team(team)
            case "awaited", (truc.Phase() as phase, int(seat)):
                return self._awaited(phase, seat).removesuffix(".")
            case _, range() as span:
                return span[0], span[-1]
            case _, tuple(values):
                return ", ".join(map(str, values))
            case _, Cause() as inner:
                return self.cause(inner)
            case _, truc.Reason():
                return self.say(f"Reason {value}")
        return value

    def _both(self, parts: list[str]) -> str:
        return self.say("and", first=parts[0], second=parts[1]) if parts[1:] else parts[0]

    def _reads(self, team: int) -> bool:
        return self.reader is not None and truc.team_of(self.reader) == team

    def _of_seat(self, key: str, seat: int, **fields: str) -> str:
        return self._conjugated(key, seat == self.reader, who=self.seat(seat), **fields)

    def _of_team(self, key: str, team: int, **fields: str) -> str:
        return self._conjugated(key, self._reads(team), who=self.team(team), **fields)

    def _conjugated(self, key: str, is_reader: bool, **fields: str) -> str:
        # A phrase in which nobody is the subject of a verb serves for the reader too.
        if is_reader and f"you {key}" in self.say.table:
            return _capitalised(self.say(f"you {key}", **fields))
        return self.say(key, **fields)

    def _error(self, error: truc.TrucError) -> str:
        message = error.args[0] if error.args else ""
        translated = isinstance(message, Cause)
        cause = f"{self.cause(message)}."
        if not isinstance(error, truc.FormatError):
            return _capitalised(cause) if translated else self.say("refused", cause=cause)
        place = error.path if error.line is None else self.say("line", number=error.line)
        if place is not None:
            return self.say("unreadable at", place=place, cause=cause)
        return _capitalised(cause) if translated else self.say("unreadable", cause=cause)

    def _score(self, score: truc.Score) -> str:
        fields: dict[str, str] = {}
        for place, team in enumerate(sorted(TEAMS, key=self._reads, reverse=True)):
            tokens = self.tokens(longs=score.longs[team], smalls=score.smalls[team])
            fields |= {f"team_{place}": self.team(team), f"tokens_{place}": tokens}
        return self.say("score", **fields)

    def _round(self, result: truc.RoundResult) -> Iterator[str]:
        """Who gains what, after the reason and before the smalls swept, where there are any."""
        if result.winning_team is None or result.token is None:
            yield self.say("round void")
            return
        taken = [trick.winning_team for trick in result.tricks]
        if result.ending is truc.Ending.TRICKS and None in taken:
            yield self.say(_rotten_reason(taken))
        token = self.say(f"one {result.token}")
        key = f"round {result.ending}"
        yield _capitalised(self._of_team(key, result.winning_team, token=token))
        # Whether the winners lose their own smalls too is a house rule, which a result lacks.
        losers = 1 - result.winning_team
        if result.token is truc.Token.LONG and (smalls := result.score_before.smalls[losers]):
            yield self.say("swept", smalls=self.tokens(smalls=smalls), who=self.team(losers))

    def _awaited(self, phase: truc.Phase, seat: int) -> str:
        if seat == self.reader:
            return self.say(f"you await {phase}")
        who, form = self.seat(seat), "name" if self.names else "number"
        # In French "à" cannot stand before "Le Chat" or "Les Verts".
        if who.lower().startswith(("le ", "les ")):
            form = "name with article"
        turn = self.say(f"turn of {form}", who=who, number=seat)
        return self.say(f"await {phase}", turn=turn)

    def _costs(self, view: truc.View, seat: int) -> str:
        """What giving up, or passing in fortial, costs the seat that is asked."""
        opponents, token = 1 - truc.team_of(seat), worth(truc_accepted=False)
        conceded = truc.award(view.score, opponents, token, view.rules)
        if truc.game_winner(conceded, view.rules) is not None:
            cost = "game"
        else:
            cost = "token" if conceded.longs == view.score.longs else "long"
        is_last = len(view._position.speakers) == 1
        return self.say(
            f"costs {view.phase}",
            token=self.say(f"one {worth(truc_accepted=True)}"),
            refusal=self.say(f"refusal {view.phase} {'alone' if is_last else 'together'}"),
            cost=self.say(f"cost {cost}", token=self.say(f"one {token}")),
        )

    def _situation(self, view: truc.View) -> Iterator[str]:
        players = view.rules.players
        if self.names is not None and len(self.names) != players:
            raise truc.TrucError(
                f"this table has {players} seats, not {len(self.names)} names (R1)"
            )
        if self.reader is not None:
            seat_at(self.reader, players, "reader")
        if view.to_act is None:
            yield self.sentence(view.events[-1])
            return
        called = any(isinstance(action, truc.Truc) for action in view.history)
        if view.phase is truc.Phase.ANSWER and not called:
            yield self.say("called by declaring")
        yield self._awaited(view.phase, view.to_act)
        if view.phase in (truc.Phase.ANSWER, truc.Phase.FORTIAL):
            yield self._costs(view, view.to_act)
        if view.seat is None or not turns.may_wait(view):
            return
        if view.seat == self.reader:
            kinds = sorted({type(action).__name__ for action in view.actions})
            yield self.say(" ".join(["you offer", *kinds]))
        else:
            # Others may read this, and must not learn whether the seat has a pair to declare.
            yield self._of_seat("offer", view.seat)
