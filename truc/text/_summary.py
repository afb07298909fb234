"""The house rules in words: a summary for a help screen, and labels for a settings form."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from attrs import field, fields, frozen

import truc
from truc._core.rules import DEFAULT_RULES
from truc._core.score import worth
from truc._languages import Language
from truc.text._sentences import Narrator


@frozen
class Option:
    """One house rule, as a settings form shows it. Get them from :func:`options`."""

    #: The name of its field in :class:`~truc.Rules`.
    name: str
    #: What to call it on the form.
    title: str
    #: Each value that it may have, with its label.
    choices: Mapping[Any, str] = field(hash=False)


def form(say: Language) -> tuple[Option, ...]:
    def option(name: str, values: Any) -> Option:
        counts = isinstance(values, range)
        labels = {
            value: str(value) if counts else say(f"option {name} {value}") for value in values
        }
        return Option(name, say(f"option {name}"), labels)

    return tuple(option(rule.name, rule.metadata["choices"]) for rule in fields(truc.Rules))


def departures(rules: truc.Rules, say: Language) -> tuple[str, ...]:
    return tuple(
        say("option chosen", title=option.title, choice=option.choices[value])
        for option in form(say)
        if (value := getattr(rules, option.name)) != getattr(DEFAULT_RULES, option.name)
    )


def paragraphs(rules: truc.Rules, narrator: Narrator) -> list[list[str]]:
    say = narrator.say

    def house_rule(name: str) -> str:
        return say(f"{name} {getattr(rules, name)}")

    strengths = {card.rank: truc.strength(card, rules) for card in truc.DECK}
    ranks = sorted(strengths, key=strengths.__getitem__, reverse=True)
    plain, accepted = (say(f"one {worth(truc_accepted=each)}") for each in (False, True))
    smalls_kept = truc.award(truc.Score(smalls=(1, 1)), 0, truc.Token.LONG, rules).smalls[0]
    answers = [house_rule("answer_order")] if rules.players > 2 else []
    fortial = [
        say("fortial", tokens=narrator.tokens(longs=longs, smalls=smalls))
        for longs, smalls in product(range(rules.longs_to_win), range(rules.smalls_per_long))
        if truc.in_fortial(truc.Score((longs, 0), (smalls, 0)), 0, rules)
    ]
    return [
        [say("cards", ranks=" ".join(map(narrator.label, ranks)))],
        [house_rule("players"), say("round", token=plain)],
        [house_rule("rotten_goes_to"), house_rule("lead_after_rotten")],
        [house_rule("timing"), say("stakes", accepted=accepted, given_up=plain), *answers],
        [
            say(
                "tokens",
                smalls=narrator.tokens(smalls=rules.smalls_per_long),
                longs=narrator.tokens(longs=rules.longs_to_win),
            ),
            say("smalls kept" if smalls_kept else "smalls swept"),
        ],
        fortial or [say("no fortial")],
        [house_rule("declarations")],
    ]
