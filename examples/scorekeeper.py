"""Keep score at a real table, with the scoring helpers alone: ``python -m examples.scorekeeper``.

For each round, type who took each trick: a, b, or = for a rotten one. Add "truc" if a Truc was
accepted. For a round given up or passed, type "small" and the team that gains it.
"""

import sys

import truc

TEAMS = {"a": 0, "b": 1, "=": None}


def after_round(score: truc.Score, line: str, rules: truc.Rules) -> truc.Score:
    marks = "".join(line.lower().split())
    tricks = marks.replace("truc", "")
    if marks in ("smalla", "smallb"):
        return truc.award(score, "ab".index(marks[-1]), truc.Token.SMALL, rules)
    if not set(tricks) <= set(TEAMS):
        raise truc.TrucError('type the tricks, as in "a b a" or "= b truc", or else "small a"')
    winner = truc.round_winner([TEAMS[mark] for mark in tricks])
    token = truc.Token.LONG if "truc" in marks else truc.Token.SMALL
    return score if winner is None else truc.award(score, winner, token, rules)


def main(rules: truc.Rules) -> None:
    print(__doc__.partition("\n\n")[2])
    score = truc.Score()
    for line in sys.stdin:
        try:
            score = after_round(score, line, rules)
        except truc.TrucError as error:
            print(f"Not counted: {error}")
            continue
        for team, name in enumerate("AB"):
            fortial = ", in fortial" if truc.in_fortial(score, team, rules) else ""
            print(f"{name}: longs {score.longs[team]}, smalls {score.smalls[team]}{fortial}")
        if (winner := truc.game_winner(score, rules)) is not None:
            print(f"{'AB'[winner]} wins.")
            return


if __name__ == "__main__":
    main(truc.Rules())
