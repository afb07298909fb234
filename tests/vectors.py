"""Make the conformance vectors: ``python -m tests.vectors`` rewrites docs/conformance.json."""

import json
from pathlib import Path

from attrs import asdict

import truc
from tests.cases import CASES
from tests.table import actions, spelled, table

PATH = Path(__file__).parent.parent / "docs" / "conformance.json"
VERSION = 1
SEEDS = (0, 7, -12, "7", "", "fortial", "cœur")


def changed(rules):
    return dict(sorted(asdict(rules).items() - asdict(truc.Rules()).items()))


def words(hands):
    return [" ".join(str(card or "-") for card in hand) for hand in hands]


def play_vector(case):
    start = table(case.hands, **case.setting)
    return {
        "rule": case.rule,
        "name": case.name,
        "position": {
            "rules": changed(start.rules),
            "dealer": start.dealer,
            "longs": start.score.longs,
            "smalls": start.score.smalls,
            "hands": words(start.hands),
        },
        "history": list(map(spelled, actions(case.history))),
        "legal": list(map(spelled, truc.legal_actions(case.position()))),
        "visible": [
            truc.view(case.position(), seat).hand is not None for seat in range(len(start.hands))
        ],
        "action": case.action,
        "outcome": case.outcome(),
    }


def deal_vector(seed, **rules):
    first = state = truc.new_game(truc.Rules(**rules), seed=seed)
    rounds = []
    for _ in range(3):
        state = truc.apply(state, truc.Deal(state.dealer))
        rounds.append(words(state.hands))
        state = truc.apply(state, truc.Truc(0))
        while state.leader is not None:
            state = truc.apply(state, truc.GiveUp(state.to_act))
    return {
        "rule": "C2 R3 R4",
        **({"seed_hex": seed.hex()} if isinstance(seed, bytes) else {"seed": seed}),
        "rules": changed(first.rules),
        "key": truc.to_dict(first)["key"],
        "draw": words(first.draw),
        "dealer": first.dealer,
        "rounds": rounds,
    }


def text():
    deals = [deal_vector(seed) for seed in (*SEEDS, b"\x00\xff")]
    # Seed 3 ties the first attempt of its draw. The last two draws turn on top_rank.
    deals += [deal_vector(3, players=4), deal_vector(7, players=4)]
    seed = next(
        s for s in range(99) if deal_vector(s)["dealer"] != deal_vector(s, top_rank="8")["dealer"]
    )
    deals += [deal_vector(seed), deal_vector(seed, top_rank="8")]

    def listed(vectors):
        lines = (",\n   ".join(f'"{k}": {json.dumps(v)}' for k, v in v.items()) for v in vectors)
        return "[\n" + ",\n".join(f"  {{{line}}}" for line in lines) + "\n ]"

    return (
        f'{{"version": {VERSION},\n "default_rules": {json.dumps(asdict(truc.Rules()))},\n'
        f' "deals": {listed(deals)},\n "plays": {listed(map(play_vector, CASES))}}}\n'
    )


if __name__ == "__main__":
    PATH.write_text(text(), "utf-8")
