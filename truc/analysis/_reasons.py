"""Which reason to give for a choice. Each is read from the score and the figures, never assumed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from truc import Accept, Action, Phase, Play, Token, Truc, View, award, game_winner, team_of
from truc._core.round import Outcome, after
from truc._core.table import strength
from truc._model.facts import top_of
from truc._model.hands import plays_of
from truc._model.stakes import Stakes
from truc.analysis._outlook import TRICKS, Ends
from truc.analysis._voice import Voice

#: Two chances of the game that are closer than this tie: it is 0.05 points.
TIE = 0.0005
#: A smaller share would be shown as none.
_ALMOST = 0.005
#: A smaller difference between two shares is no reason.
_SLIGHT = 0.01
#: If the others' play moves the chance of the round this much, that on the cards is given too.
_MUCH = 0.1
#: A call with less than this chance of the round is a bluff.
_BLUFF = 0.4
#: The phrase for a card that ends the round, by whether its team wins.
_ENDINGS = {True: "wins", False: "loses", None: "void"}


class Grounds(NamedTuple):
    """The figures that a reason may quote. Those that have no meaning in the view are None."""

    view: View
    #: How often the expert makes each choice, the likeliest first.
    hint: dict[Action | None, float]
    chances: dict[Action | None, float]
    margin: float
    #: By choice, how the round ends; and the chance of the game after each end.
    ends: dict[Action | None, Ends] | None = None
    worths: Stakes | None = None
    #: By the strength of each card on offer, the chance of the round after it.
    by_card: dict[int, float] | None = None
    round_chance: float | None = None
    cards_chance: float | None = None
    needed: float | None = None
    #: Facing a Truc, the chance that the caller holds one of the two strongest ranks.
    caller_is_strong: float | None = None


def lowest_as_good(
    view: View, choice: Action | None, chances: Mapping[Action | None, float], margin: float
) -> Action | None:
    """For a card, the lowest that does the same to the trick and ties with it or does better."""
    if not isinstance(choice, Play):
        return choice
    floor = chances[choice] - max(margin, TIE)
    return next(play for play in _alike(view, choice) if chances[play] >= floor)


def _alike(view: View, play: Play) -> list[Play]:
    """The cards on offer that do the same to the trick as this one, weakest first."""
    position, seat = view._position, view._from_dealer(play.seat)
    result = after(position, seat, Play, strength(play.card, view.rules))
    return [p for card, p in plays_of(view).items() if after(position, seat, Play, card) == result]


def advice(grounds: Grounds, voice: Voice) -> Iterator[str]:
    """What to do, and why."""
    view, hint, chances, margin, *_ = grounds
    if len(chances) == 1:
        yield voice.say("no choice", chance=voice.chance(*chances.values()))
        return
    mix: dict[Action | None, float] = defaultdict(float)
    for choice, share in hint.items():
        mix[lowest_as_good(view, choice, chances, margin)] += share
    best, *others = sorted((c for c in mix if mix[c] >= _ALMOST), key=mix.__getitem__, reverse=True)
    if others:
        shares = [
            voice.say("share", do=voice.do(c), share=voice.often(mix[c])) for c in (best, *others)
        ]
        yield voice.say("mix", shares=", ".join(shares))
    else:
        yield voice.say("advice", do=voice.do(best))

    top = max(chances, key=chances.__getitem__)
    worst = min(
        chances[choice] for choice in (best, *others) if choice == best or mix[choice] > 0.1
    )
    if is_unclear := chances[top] - worst > max(margin, _SLIGHT):
        yield voice.say(
            "unclear", doing=voice.doing(top), points=voice.points(chances[top] - worst)
        )
    elif (ahead := chances[top] - chances[best]) > TIE:
        yield voice.say("close", doing=voice.doing(top), points=voice.points(ahead))
    # A card is set against the other cards: whether to call instead is another question.
    rivals = [c for c in chances if c != best and not _same_rank(c, best)]
    cards = [c for c in rivals if isinstance(c, Play) and isinstance(best, Play)]
    if not rivals:
        return
    rival = max(cards or rivals, key=chances.__getitem__)
    is_said = is_unclear or chances[top] - chances[best] > TIE or rival in others
    as_good = [] if is_said else [voice.say("as good", doing=voice.doing(rival))]
    if chances[best] - chances[rival] > max(margin, TIE):
        yield from reason(grounds, best, rival, voice)
    elif isinstance(best, Play) and isinstance(rival, Play):
        yield from [_what_it_does(view, best, voice, keeping=True)] if view.current_trick else []
        yield from _ties(grounds, best, voice) or as_good
    else:
        yield from [*as_good, *_facts(grounds, best, voice)]


def _same_rank(one: Action | None, other: Action | None) -> bool:
    return isinstance(one, Play) and isinstance(other, Play) and one.card.rank is other.card.rank


def reason(
    grounds: Grounds, best: Action | None, other: Action | None, voice: Voice
) -> Iterator[str]:
    """Why ``best`` has a higher chance than the other choice."""
    if grounds.view.phase is Phase.ANSWER:
        return _answering(grounds, best, voice)
    if grounds.view.phase is Phase.FORTIAL:
        return _in_fortial(grounds, best, voice)
    if isinstance(best, Play) and isinstance(other, Play):
        return _better_card(grounds, best, other, voice)
    if isinstance(best, Truc):
        return _calling(grounds, other, voice)
    return _not_calling(grounds, best, voice)


def _facts(grounds: Grounds, best: Action | None, voice: Voice) -> Iterator[str]:
    """The figures of a call or an answer, with no argument from them: the choice is too close."""
    ours, theirs = _sides(grounds.view, voice)
    if grounds.view.phase is Phase.ANSWER:
        yield from _chance_of_the_round(grounds, "needs" if grounds.needed else "chance", voice)
    elif ours.small_is_long and theirs.small_is_long:
        yield _same_stake(ours, theirs, voice)
    elif isinstance(best, Truc):
        yield from _what_a_call_does(grounds, voice)


class _Side(NamedTuple):
    """What a round would bring one team."""

    smalls: int
    small_is_long: bool
    small_is_game: bool
    long_is_game: bool

    @staticmethod
    def of(view: View, team: int) -> "_Side":
        small, long = [award(view.score, team, t, view.rules) for t in (Token.SMALL, Token.LONG)]
        ends = [game_winner(score, view.rules) is not None for score in (small, long)]
        return _Side(view.score.smalls[team], small.longs == long.longs, *ends)


def _sides(view: View, voice: Voice) -> tuple[_Side, _Side]:
    """Ours, and theirs."""
    return _Side.of(view, team_of(voice.seat)), _Side.of(view, 1 - team_of(voice.seat))


def _chance_of_the_round(grounds: Grounds, key: str, voice: Voice) -> Iterator[str]:
    """A phrase that quotes that chance; then, if a call has moved it much, what the call shows."""
    view, held, strong = grounds.view, grounds.round_chance, grounds.caller_is_strong
    assert held is not None
    assert grounds.cards_chance is not None
    if held in (0, 1):
        yield voice.say("sure win" if held else "sure loss")
        return
    alone, needed = _on_the_cards(grounds, voice), voice.often(grounds.needed or 0)
    yield voice.say(key, chance=voice.often(held), alone=alone, needed=needed)
    if alone and strong is not None and (strong > 0.5) == (held < grounds.cards_chance):
        assert view.caller is not None
        yield voice.say("caller", caller=voice.player(view.caller), share=voice.often(strong))


def _on_the_cards(grounds: Grounds, voice: Voice) -> str:
    """The chance on the cards alone, to put beside that of the round if the two are far apart."""
    assert grounds.round_chance is not None
    assert grounds.cards_chance is not None
    is_far = abs(grounds.round_chance - grounds.cards_chance) >= _MUCH
    return voice.say("alone", cards=voice.often(grounds.cards_chance)) if is_far else ""


def _answering(grounds: Grounds, best: Action | None, voice: Voice) -> Iterator[str]:
    view, held, needed = grounds.view, grounds.round_chance, grounds.needed
    assert held is not None
    assert needed is not None
    ours, theirs = _sides(view, voice)
    accepts, has_partner = isinstance(best, Accept), len(view._position.speakers) > 1
    # With a partner still to answer, giving up need not end the round, and ``needed`` may mislead.
    decisive = (held > needed) == accepts and round(100 * held) != round(100 * needed)
    if has_partner and not accepts and not decisive:
        yield voice.sentence("leave it", partner=voice.partner)
    elif accepts and theirs.small_is_long:
        key = "give up game" if theirs.small_is_game else "give up long"
        yield voice.sentence(key, they=voice.they, smalls=voice.smalls(theirs.smalls))
        yield from _chance_of_the_round(grounds, "chance", voice)
    else:
        key = ("enough" if accepts else "too little") if decisive else "chance"
        yield from _chance_of_the_round(grounds, key, voice)
        if not accepts and not theirs.small_is_long:
            stake = "game" if theirs.long_is_game else "smalls" if ours.smalls else "long"
            yield voice.say("give up small", stake=voice.say(f"stake {stake}"))
        if not accepts and has_partner:
            yield voice.sentence("partner answers", partner=voice.partner)


def _in_fortial(grounds: Grounds, best: Action | None, voice: Voice) -> Iterator[str]:
    _, theirs = _sides(grounds.view, voice)
    if isinstance(best, Truc):
        key = "fortial free" if theirs.small_is_long else "fortial call"
        yield voice.say(key, they=voice.they, smalls=voice.smalls(theirs.smalls))
    elif not theirs.small_is_long:
        yield voice.say("fortial pass", stake=voice.say(_risk(theirs)))
    yield _answers(grounds, voice)
    if not isinstance(best, Truc) and len(grounds.view._position.speakers) > 1:
        yield voice.sentence("partner speaks", partner=voice.partner)


def _risk(theirs: _Side) -> str:
    return "stake game" if theirs.long_is_game else "stake long"


def _same_stake(ours: _Side, theirs: _Side, voice: Voice) -> str:
    return voice.say(
        "for the game" if ours.small_is_game and theirs.small_is_game else "for a long"
    )


def _call(grounds: Grounds, voice: Voice) -> tuple[float, float | None]:
    """How often a call is given up, and the chance of the round when it is not, if it ever is."""
    assert grounds.ends is not None
    ends = grounds.ends[Truc(voice.seat)]
    accepted = ends._replace(small_won=0.0)
    if sum(accepted) < _ALMOST:
        return ends.small_won, None
    return ends.small_won, accepted.worth(TRICKS) / sum(accepted)


def _answers(grounds: Grounds, voice: Voice) -> str:
    given_up, won = _call(grounds, voice)
    key = "gives up" if won is None else "answers"
    return voice.sentence(
        key, they=voice.they, given_up=voice.often(given_up), won=voice.often(won or 0)
    )


def _calling(grounds: Grounds, other: Action | None, voice: Voice) -> Iterator[str]:
    ours, theirs = _sides(grounds.view, voice)
    if ours.small_is_long and theirs.small_is_long:
        yield _same_stake(ours, theirs, voice)
        yield voice.say("may give up", they=voice.they)
        return
    if isinstance(other, Play):
        if _effect(grounds.view, other) == "loses":
            yield voice.sentence("card", card=voice.rank(other.card), does=voice.say("loses"))
        elif not ours.small_is_long:
            yield from _ends_for_a_small(grounds, other, voice)
    yield from _what_a_call_does(grounds, voice)


def _ends_for_a_small(grounds: Grounds, play: Play, voice: Voice) -> list[str]:
    """Says so if a card wins the round, or all but wins it, before it can be made worth a long."""
    assert grounds.ends is not None
    # Until a trick has been taken or tied, no card can end the round.
    can_end = any(trick.winning_team != 1 - team_of(voice.seat) for trick in grounds.view.tricks)
    if not can_end or grounds.ends[play].small_won < 0.9:
        return []
    key = "wins a small" if _effect(grounds.view, play) == "wins" else "all but wins a small"
    return [voice.sentence(key, card=voice.rank(play.card))]


def _what_a_call_does(grounds: Grounds, voice: Voice) -> Iterator[str]:
    held, (given_up, won) = grounds.round_chance, _call(grounds, voice)
    assert held is not None
    ours, theirs = _sides(grounds.view, voice)
    if theirs.small_is_long:
        key = "game anyway" if theirs.small_is_game else "long anyway"
        yield voice.say(key, they=voice.they, smalls=voice.smalls(theirs.smalls))
    elif held < _BLUFF:
        yield voice.say("bluff", they=voice.they, given_up=voice.often(given_up))
    elif won is not None and won >= 0.5 and not ours.small_is_long:
        yield from _chance_of_the_round(grounds, "chance", voice)
        yield voice.say("good call")
    else:
        yield voice.say("quick win")
        yield _answers(grounds, voice)


def _not_calling(grounds: Grounds, best: Action | None, voice: Voice) -> Iterator[str]:
    held, (given_up, won) = grounds.round_chance, _call(grounds, voice)
    assert held is not None
    assert grounds.ends is not None
    ours, theirs = _sides(grounds.view, voice)
    fields = {"they": voice.they, "given_up": voice.often(given_up), "won": voice.often(won or 0)}
    risk = voice.say(_risk(theirs))
    if ours.small_is_long and theirs.small_is_long:
        yield _same_stake(ours, theirs, voice)
        yield voice.say("call tells")
    elif ours.small_is_long:
        yield voice.say("nothing to gain", smalls=voice.smalls(ours.smalls), stake=risk)
    elif theirs.small_is_long or (
        (won is None or won >= 0.5) and grounds.ends[best].long_won >= _SLIGHT
    ):
        scares = given_up >= 0.25
        yield voice.say("too soon" if scares else "later", **fields)
    elif held < _BLUFF:
        yield voice.say("bad bluff", stake=risk, **fields)
        if given_up + _SLIGHT < (enough := _break_even(grounds, best, voice)) < 1 - _ALMOST:
            yield voice.say("break even", given_up=voice.often(enough))
    elif won is not None and won < 0.5 and won < held - _MUCH:
        yield from _chance_of_the_round(grounds, "chance", voice)
        yield voice.say("worse if accepted", **fields)
    else:
        yield voice.say("not worth it", stake=risk)
        yield _answers(grounds, voice)


def _break_even(grounds: Grounds, best: Action | None, voice: Voice) -> float:
    """How often a call would have to be given up, to be worth as much as ``best``."""
    assert grounds.worths is not None
    called, given_up = grounds.chances[Truc(voice.seat)], _call(grounds, voice)[0]
    if grounds.worths.small_won <= called:
        return 1.0
    # The call's worth rises in a straight line, to a small won if it were always given up.
    lacking = (grounds.chances[best] - called) / (grounds.worths.small_won - called)
    return given_up + lacking * (1 - given_up)


def _ties(grounds: Grounds, best: Play, voice: Voice) -> list[str]:
    """Says so if the card is the lowest of several that do the same, and are as good."""
    view, _, chances, margin, *_ = grounds
    tied = [p for p in _alike(view, best) if abs(chances[p] - chances[best]) <= max(margin, TIE)]
    return [voice.sentence("tie", cards=voice.ranks(tied))] if tied[0] == best != tied[-1] else []


def _better_card(grounds: Grounds, best: Play, other: Play, voice: Voice) -> Iterator[str]:
    view = grounds.view
    effect, instead = _effect(view, best), _effect(view, other)
    cards = {"card": voice.rank(best.card), "other": voice.rank(other.card)}
    is_lower = strength(best.card, view.rules) < strength(other.card, view.rules)
    assert grounds.ends is not None
    gains_longs = grounds.ends[best].long_won > grounds.ends[other].long_won + _SLIGHT
    is_a_small = not _sides(view, voice)[0].small_is_long
    if (
        is_lower
        and gains_longs
        and is_a_small
        and (ended := _ends_for_a_small(grounds, other, voice))
    ):
        yield from [*ended, voice.sentence("leaves time", **cards)]
    elif effect != instead:
        yield _what_it_does(view, best, voice, keeping=is_lower)
        yield _what_it_does(view, other, voice, keeping=False)
    elif is_lower:
        does = voice.say(effect, partner=voice.partner if effect == "defers" else "")
        yield voice.sentence(
            "leads low" if effect == "leads" else "same effect", does=does, **cards
        )
    else:
        yield voice.sentence("misleads" if other in _alike(view, best) else "stronger", **cards)
    if effect not in _ENDINGS.values() and instead != "loses":
        yield from _where_it_gains(grounds, best, other, voice)
    yield from _ties(grounds, best, voice)


def _what_it_does(view: View, play: Play, voice: Voice, *, keeping: bool) -> str:
    effect, card = _effect(view, play), strength(play.card, view.rules)
    kept = [each for other, each in plays_of(view).items() if other > card]
    does = voice.say(effect, partner=voice.partner if effect == "defers" else "")
    key = "card keeps" if keeping and kept and effect not in _ENDINGS.values() else "card"
    return voice.sentence(key, card=voice.rank(play.card), does=does, kept=voice.ranks(kept))


def _where_it_gains(grounds: Grounds, best: Play, other: Play, voice: Voice) -> Iterator[str]:
    """Where one card gains on another: in the tricks, or else in the calls that can follow.

    The ends of a round are the steps of a ladder. A card gains as much as it gets above each step
    more often, times the height of that step. The step that accounts for most is the one told.
    """
    assert grounds.by_card is not None
    assert grounds.ends is not None
    assert grounds.worths is not None
    cards = {"card": voice.rank(best.card), "other": voice.rank(other.card)}
    tricks = [grounds.by_card[strength(play.card, grounds.view.rules)] for play in (best, other)]
    if tricks[0] - tricks[1] >= _SLIGHT or grounds.view._position.called:
        key, shares = "card chances", tricks
    else:
        long_lost, small_lost, _, small_won, long_won = grounds.worths
        pair = grounds.ends[best], grounds.ends[other]
        steps = {
            "long won": (long_won - small_won, [each.long_won for each in pair]),
            "round won": (small_won - small_lost, [each.worth(TRICKS) for each in pair]),
            "long lost": (long_lost - small_lost, [each.long_lost for each in pair]),
        }
        key = max(steps, key=lambda step: steps[step][0] * (steps[step][1][0] - steps[step][1][1]))
        shares = steps[key][1]
    ours, others = map(voice.often, shares)
    if ours != others:
        yield voice.say(key, ours=ours, others=others, alone=_on_the_cards(grounds, voice), **cards)
    elif key == "card chances":
        yield voice.sentence("a little better", **cards)


def _effect(view: View, play: Play) -> str:
    """The key of the phrase for what a card does to the trick under way."""
    position, seat = view._position, view._from_dealer(play.seat)
    card, top = strength(play.card, view.rules), top_of(position, seat)
    is_last = len(position.trick) == view.rules.players - 1
    if isinstance(end := after(position, seat, Play, card), Outcome):
        return _ENDINGS[None if end.team is None else end.team == team_of(seat)]
    if not position.trick:
        return "leads"
    if top.holder == "us":
        return "overtakes" if card > top.strength else "defers"
    if card > top.strength:
        return "takes" if is_last else "beats"
    if top.holder == "both":
        return "stays rotten"
    if card == top.strength:
        return "spoils" if is_last else "matches"
    return "concedes"
