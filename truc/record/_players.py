"""Who plays a seat, and how a seat changes hands during a game."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from operator import attrgetter

from attrs import field, frozen

from truc import TrucError
from truc._core.arguments import instance, integer, seat_at
from truc._languages import Phrases
from truc.text import seat_name
from truc.text._vocabulary import because

LONGEST_NAME = 10_000
MOST_CHANGES = 10_000
_STEP = attrgetter("step")

PHRASES = Phrases(
    en={
        "nameless": "Someone",
        "bot": "{name} (bot)",
        "stands in": "A bot takes over from {name}.",
        "returns": "{name} is back.",
        "replaces": "{came} takes over from {left}.",
    },
    fr={
        "nameless": "Quelqu'un",
        "bot": "{name} (robot)",
        "stands in": "Un robot remplace {name}.",
        "returns": "{name} est de retour.",
        "replaces": "{came} remplace {left}.",
    },
)


@frozen
class Player:
    """Whoever plays a seat. A bot that stands in under a person's name is not that person."""

    #: Any text of up to 10,000 characters, or None if the record gives no name.
    name: str | None
    #: Whether it is known to be a bot. A record says so only of a seat that changes hands.
    bot: bool = False

    def __attrs_post_init__(self) -> None:
        instance(self.bot, bool, "bot")
        if self.name is not None and len(instance(self.name, str, "name")) > LONGEST_NAME:
            raise TrucError(because("long name", count=LONGEST_NAME))

    def describe(self, lang: str = "en") -> str:
        """What a log calls this player, as one of the ``names`` of :func:`truc.text.describe`.

        Args:
            lang: ``"en"`` or ``"fr"``.

        Returns:
            The name as it is, marked if it is a bot's. It is plain text.

        Raises:
            TrucError: The language is unknown.

        >>> from truc import record
        >>> record.Player("Bo").describe(), record.Player("Bo", bot=True).describe("fr")
        ('Bo', 'Bo (robot)')
        """
        say = PHRASES[lang]
        name = self.name or say("nameless")
        return say("bot", name=name) if self.bot else name


def _to_step(step: int) -> int:
    return integer(step, "step")


def _to_seat(seat: int) -> int:
    return integer(seat, "seat")


@frozen
class Change:
    """A seat changing hands: a bot takes over, a person comes back, or a substitute sits down."""

    #: The ``step`` of the state, as :func:`replay` gives it, from which the newcomer plays.
    step: int = field(converter=_to_step)
    #: The seat's number.
    seat: int = field(converter=_to_seat)
    #: Who played it until then.
    left: Player
    #: Who plays it from then on.
    came: Player

    def __attrs_post_init__(self) -> None:
        instance(self.left, Player, "left")
        instance(self.came, Player, "came")

    def describe(self, lang: str = "en") -> str:
        """A sentence for a log.

        Args:
            lang: ``"en"`` or ``"fr"``.

        Returns:
            Plain text, with the names as they are. A player with none goes by the seat's number.

        Raises:
            TrucError: The language is unknown.

        >>> from truc.record import Change, Player
        >>> Change(12, 1, left=Player("Bo"), came=Player("Bo", bot=True)).describe()
        'A bot takes over from Bo.'
        >>> Change(30, 1, left=Player("Bo", bot=True), came=Player("Bo")).describe("fr")
        'Bo est de retour.'
        """
        say, number = PHRASES[lang], seat_name(self.seat, lang)
        left, came = (Player(each.name or number, each.bot) for each in (self.left, self.came))
        if left.name == came.name and left.bot != came.bot:
            return say("stands in" if came.bot else "returns", name=left.name)
        return say("replaces", came=came.describe(lang), left=left.describe(lang))


@frozen
class Seating:
    """Changes that have been checked, filed so that a step costs the same however many they are."""

    changes: tuple[Change, ...] = ()
    _by_seat: Mapping[int, tuple[Change, ...]] = field(factory=dict)

    def of(self, changes: tuple[Change, ...], players: int) -> "Seating":
        """The seating for these changes. If they go on from ours, only the new ones are checked."""
        if changes is self.changes:
            return self
        if len(changes) > MOST_CHANGES:
            raise TrucError(because("too many changes", count=MOST_CHANGES))
        known = self if changes[: len(self.changes)] == self.changes else Seating()
        by_seat, step = dict(known._by_seat), known.changes[-1].step if known.changes else 0
        for change in changes[len(known.changes) :]:
            earlier = by_seat.get(seat_at(instance(change, Change, "a change").seat, players), ())
            if change.step < step:
                raise TrucError(f"changes go in order from step 0: {change.step} is before {step}")
            if earlier and earlier[-1].came != change.left:
                raise TrucError(because("not seated", number=change.seat))
            by_seat[change.seat], step = (*earlier, change), change.step
        return Seating(changes, by_seat)

    def before(self, step: int) -> tuple[Change, ...]:
        return self.changes[: bisect_left(self.changes, step, key=_STEP)]

    def player(self, seat: int, step: int) -> Player | None:
        """Who plays a seat from this step on; None if it never changes hands."""
        if not (changes := self._by_seat.get(seat)):
            return None
        made = bisect_right(changes, step, key=_STEP)
        return changes[made - 1].came if made else changes[0].left
