"""How the coach names players, cards, choices and figures to the seat that it addresses."""

from collections.abc import Container, Iterable, Sequence

from truc import Action, Card, Play, TrucError, View, strength, team_of, text
from truc._core.arguments import items
from truc.analysis._phrases import PHRASES


class Voice:
    """The coach, as it speaks to one seat in one language.

    The seats in ``unnamed`` go by their place at the table, even where there are names.
    """

    def __init__(
        self,
        seat: int,
        players: int,
        lang: str,
        names: Sequence[str] | None,
        unnamed: Container[int] = (),
    ) -> None:
        self.say, self.seat, self._players = PHRASES[lang], seat, players
        self._names: dict[int, str] = {}
        if names is not None:
            names = tuple(items(names, "names"))
            if len(names) != players:
                raise TrucError(f"give one name a seat: {players} of them, not {len(names)} (R1)")
            named = [each for each in range(players) if each not in unnamed]
            self._names = {each: text.seat_name(each, lang, names) for each in named}

    @staticmethod
    def to(view: View, lang: str, names: Sequence[str] | None) -> "Voice":
        assert view.seat is not None
        return Voice(view.seat, view.rules.players, lang, names)

    def sentence(self, key: str, /, **fields: object) -> str:
        """A phrase with a capital letter, unless it begins with a player's name."""
        said = self.say(key, **fields)
        first = self.say.table[key][1:].partition("}")[0]
        return said if fields.get(first) in self._names.values() else said[0].upper() + said[1:]

    def player(self, seat: int, *, briefly: bool = False) -> str:
        if seat in self._names and seat != self.seat:
            return self._names[seat]
        is_opponent = self._players == 2 and seat != self.seat
        key = "opponent" if is_opponent else f"seat {(seat - self.seat) % self._players}"
        return self.say(f"by {key}" if briefly else key)

    @property
    def they(self) -> str:
        return self.player(1 - self.seat) if self._players == 2 else self.say("other team")

    @property
    def partner(self) -> str:
        return self.player((self.seat + 2) % self._players)

    def rank(self, card: Card) -> str:
        return self.say(f"the {card.rank}", rank=text.describe(card.rank, self.say.lang))

    def ranks(self, plays: Sequence[Play]) -> str:
        return self.listed(self.rank(play.card) for play in plays)

    def listed(self, words: Iterable[str]) -> str:
        *first, last = [*words] or [""]
        return self.say("and", first=", ".join(first), last=last) if first else last

    def did(self, choice: Action | None) -> str:
        return self._verb("did", choice)

    def do(self, choice: Action | None) -> str:
        return self._verb("do", choice)

    def doing(self, choice: Action | None) -> str:
        return self._verb("doing", choice)

    def _verb(self, form: str, choice: Action | None) -> str:
        card = self.rank(choice.card) if isinstance(choice, Play) else ""
        return self.say(f"{form} {type(choice).__name__ if choice else 'Wait'}", card=card)

    def smalls(self, number: int) -> str:
        return self.say(f"smalls {number}" if number in (1, 2) else "smalls", number=number)

    def number(self, chance: float, sign: str = "") -> str:
        """A chance in hundredths, to one place."""
        return f"{100 * chance:{sign}z.1f}".replace(".", self.say("point"))

    def points(self, chance: float, sign: str = "") -> str:
        key = "few points" if abs(round(100 * chance, 1)) < 2 else "points"
        return self.say(key, number=self.number(chance, sign))

    def chance(self, chance: float) -> str:
        """A chance of the game. Only a certain one is exactly 0 or 1, or is shown so."""
        if chance in (0, 1):
            return self.say("percent", number=round(100 * chance))
        return self._short_of_sure(chance, 1)

    def often(self, share: float) -> str:
        """How often something happens in a round. It rests on how others play, so is never sure."""
        return self._short_of_sure(share, 0)

    def _short_of_sure(self, share: float, places: int) -> str:
        least, percent = 10**-places, round(100 * share, places)
        key = "under" if percent == 0 else "over" if percent == 100 else "percent"
        number = f"{min(max(percent, least), 100 - least):.{places}f}"
        return self.say(key, number=number.replace(".", self.say("point")))

    def caveat(self, margin: float, *, exact: bool) -> str:
        """What the figures assume, and why or by how much they may be out."""
        key = "exact" if exact else "unsolved" if self._players == 2 else "sampled"
        return self.say(key, points=self.points(max(margin, 0.001)))


def scene(view: View, voice: Voice, away: Container[int]) -> str:
    """The score, the round so far, and the hand from its strongest card.

    ``away`` has the steps at which somebody else played the reader's seat.
    """
    us, lang = team_of(voice.seat), voice.say.lang
    longs, smalls = [f"{held[us]}-{held[1 - us]}" for held in (view.score.longs, view.score.smalls)]
    sentences = [voice.say("round", number=view.round_number, longs=longs, smalls=smalls)]
    closing = {trick.plays[-1]: (n, trick.winning_team) for n, trick in enumerate(view.tricks, 1)}
    moves = []
    for step, action in enumerate(view.history, view.step - len(view.history)):
        is_stand_in = action.seat == voice.seat and step in away
        who = voice.say("by stand-in") if is_stand_in else voice.player(action.seat, briefly=True)
        if isinstance(action, Play):
            moves.append(voice.say("card of", who=who, card=text.label(action, lang)))
        else:
            words = text.label(action, lang, spoken=True)
            moves.append(voice.say("words of", who=who, words=words))
        if isinstance(action, Play) and action in closing:
            number, team = closing[action]
            result = "rotten" if team is None else "won" if team == us else "lost"
            sentences.append(voice.say(f"trick {result}", number=number, moves=", ".join(moves)))
            moves = []
    if moves:
        sentences.append(voice.say("then" if view.tricks else "so far", moves=", ".join(moves)))
    if view.hand:
        hand = sorted(view.hand, key=lambda card: -strength(card, view.rules))
        sentences.append(voice.say("hand", cards=" ".join(text.label(c, lang) for c in hand)))
    return " ".join(sentences)
