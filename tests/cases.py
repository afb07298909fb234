"""An example or more for each rule and house rule, with what the rules page says must follow.

They are tested one by one, and they are the positions of the conformance vectors.
"""

from typing import NamedTuple

import truc
from tests.table import action, table


class Case(NamedTuple):
    rule: str
    name: str
    hands: str
    history: str
    action: str
    expected: dict
    setting: dict

    def position(self):
        return table(self.hands, self.history, **self.setting)

    def outcome(self, position=None):
        try:
            state = truc.apply(position or self.position(), action(self.action))
        except truc.IllegalActionError as error:
            return {"refused": error.reason, "rule": error.rule}
        ended = None if state.is_dealt else state.last_round
        return {
            "phase": state.phase,
            "to_act": state.to_act,
            "dealer": state.dealer,
            "stake": state.stake,
            "tricks": [trick.winning_team for trick in (ended or state).tricks],
            "ending": ended and ended.ending,
            "longs": list(state.score.longs),
            "smalls": list(state.score.smalls),
            "winner": state.winner,
            "events": [type(event).__name__ for event in state.events],
        }


def case(rule, name, hands, actions, expected, **setting):
    history, _, last = actions.rpartition(", ")
    return Case(rule, name, hands, history, last, expected, setting)


def refused(reason, rule):
    return {"refused": reason, "rule": rule}


TWO = "7H KC 9S / 8C KD JH"
PAIRS = "7H 7S 9S / KC KD KH"
TIED = "7H KC 9S / 7C KD 9H"
FOUR = "KH 7C 9S / QD 8C 10S / KS AC JD / JH AD 10C"
FOUR_TIED = "9H 7C 9S / KD 8C 10S / KS AC JD / KH AD 10C"
WON = "0 7H, 1 JH, 0 KC, 1 8C, 1 KD, 0 9S"
SWEPT = "0 7H, 1 KC, 0 7S, 1 KD"
SET_ASIDE = "0 7H, 1 JH, 0 KC, 1 KD"
VOID = "0 7H, 1 7C, 1 KD, 0 KC, 0 9S, 1 9H"
SHORT = {"longs": (6, 3), "smalls": (2, 0)}
BOTH_SHORT = {"longs": (6, 6), "smalls": (2, 2)}

# fmt: off
CASES = (
    case("R1", "play goes to the left", FOUR, "3 JH", {"to_act": 0}, dealer=2),
    case("R1", "there is no third seat at a table of two", TWO, "2 truc",
         refused("no_such_seat", "R1")),
    case("R2", "a 7 beats an 8", TWO, "0 7H, 1 8C", {"tricks": [0]}),
    case("R2", "an 8 beats an ace", "AH KC 9S / 8C KD JH", "0 AH, 1 8C", {"tricks": [1]}),
    case("R2", "a 10 beats a 9", "9H KC 9S / 10C KD JH", "0 9H, 1 10C", {"tricks": [1]}),
    case("R2", "with top_rank 8, an 8 beats a 7", TWO, "0 7H, 1 8C", {"tricks": [1]}, top_rank="8"),
    case("R4", "the deal passes to the left", FOUR, "0 truc, 1 give_up, 3 give_up",
         {"phase": "deal", "dealer": 0, "to_act": 0}),
    case("R4", "only the dealer deals", TWO, "0 truc, 1 give_up, 1 deal",
         refused("not_your_turn", "R4")),
    case("R4", "no card is played before the deal", TWO, "0 truc, 1 give_up, 0 7H",
         refused("wrong_phase", "R4")),
    case("R4", "a round is dealt once", TWO, "1 deal", refused("wrong_phase", "R4")),
    case("R5", "the dealer does not lead", TWO, "1 8C", refused("not_your_turn", "R5")),
    case("R5", "a card must be held", TWO, "0 8C", refused("card_not_held", "R5")),
    case("R5", "a card is played once", TWO, "0 7H, 1 JH, 0 7H", refused("card_not_held", "R5")),
    case("R5", "the winner leads", TWO, "0 9S, 1 JH",
         {"tricks": [1], "to_act": 1, "events": ["Acted", "TrickEnded"]}),
    case("R5", "partners' equal cards are no tie, and the first leads", FOUR,
         "0 KH, 1 QD, 2 KS, 3 JH", {"tricks": [0], "to_act": 0}),
    case("R6", "suits do not break a tie, and the spoiler leads", TWO, "0 KC, 1 KD",
         {"tricks": [None], "to_act": 1}),
    case("R6", "the spoiler is the first of the second team", FOUR_TIED, "0 9H, 1 KD, 2 KS, 3 KH",
         {"tricks": [None], "to_act": 2}),
    case("R6", "a tie below the top card is none", FOUR_TIED, "0 7C, 1 KD, 2 KS, 3 KH",
         {"tricks": [0], "to_act": 0}),
    case("R6", "a stronger card undoes a tie", FOUR_TIED, "0 9H, 1 KD, 2 KS, 3 AD",
         {"tricks": [1], "to_act": 3}),
    case("R6", "with lead_after_rotten leader", FOUR_TIED, "0 9H, 1 KD, 2 KS, 3 KH",
         {"to_act": 0}, lead_after_rotten="leader"),
    case("R6", "with lead_after_rotten first_top", FOUR_TIED, "0 9H, 1 KD, 2 KS, 3 KH",
         {"to_act": 1}, lead_after_rotten="first_top"),
    case("R6", "with lead_after_rotten last_top", FOUR_TIED, "0 9H, 1 KD, 2 KS, 3 KH",
         {"to_act": 3}, lead_after_rotten="last_top"),
    case("R7", "two tricks end the round: no third is played", PAIRS, SWEPT,
         {"phase": "deal", "tricks": [0, 0], "ending": "tricks", "smalls": [1, 0]}),
    case("R7", "the third trick decides at one each", TWO, WON,
         {"tricks": [0, 1, 1], "smalls": [0, 1]}),
    case("R7", "a rotten second trick gives the round to the first, at once", TWO,
         "0 7H, 1 JH, 0 KC, 1 KD", {"phase": "deal", "tricks": [0, None], "smalls": [1, 0]}),
    case("R7", "after a rotten first trick the second decides", TWO, "0 KC, 1 KD, 1 JH, 0 9S",
         {"phase": "deal", "tricks": [None, 1], "smalls": [0, 1]}),
    case("R7", "a rotten third trick gives the round to the first", TWO,
         "0 9S, 1 JH, 1 8C, 0 7H, 0 KC, 1 KD", {"tricks": [1, 0, None], "smalls": [0, 1]}),
    case("R7", "after two rotten tricks the third decides", "7H KC 9S / 7C KD JH",
         "0 7H, 1 7C, 1 KD, 0 KC, 0 9S, 1 JH", {"tricks": [None, None, 1], "smalls": [0, 1]}),
    case("R7", "three rotten tricks are void, and a Truc lapses", TIED, f"0 truc, 1 accept, {VOID}",
         {"ending": "void", "longs": [0, 0], "smalls": [1, 2], "dealer": 0,
          "events": ["Acted", "TrickEnded", "RoundEnded"]}, smalls=(1, 2)),
    case("R7", "with rotten_goes_to next, won then rotten plays on", TWO, SET_ASIDE,
         {"phase": "play", "tricks": [0, None], "to_act": 1}, rotten_goes_to="next"),
    case("R7", "with rotten_goes_to next, the third trick takes the rotten one", TWO,
         f"{SET_ASIDE}, 1 8C, 0 9S", {"tricks": [0, None, 1], "smalls": [0, 1]},
         rotten_goes_to="next"),
    case("R7", "with rotten_goes_to next and no next, the first trick's team wins",
         "7H KC 9S / 9C KD JH", f"{SET_ASIDE}, 1 9C, 0 9S",
         {"tricks": [0, None, None], "smalls": [1, 0]}, rotten_goes_to="next"),
    case("R8", "Truc out of turn", TWO, "1 truc",
         {"phase": "answer", "to_act": 0, "stake": "small"}),
    case("R8", "Truc in the middle of a trick", TWO, "0 7H, 0 truc",
         {"phase": "answer", "to_act": 1}),
    case("R8", "no Truc without a card", TWO, "0 7H, 1 JH, 0 KC, 1 8C, 1 KD, 1 truc",
         refused("no_card_left", "R8")),
    case("R8", "no raise", TWO, "0 truc, 1 accept, 1 truc", refused("already_called", "R8")),
    case("R8", "with timing own_turn, no Truc out of turn", TWO, "1 truc",
         refused("not_your_turn", "R8"), timing="own_turn"),
    case("R8", "with timing own_turn, Truc before one's card", TWO, "0 7H, 1 truc",
         {"phase": "answer"}, timing="own_turn"),
    case("R9", "no card while a Truc awaits its answer", TWO, "1 truc, 0 7H",
         refused("wrong_phase", "R9")),
    case("R9", "no answer without a Truc", TWO, "0 accept", refused("wrong_phase", "R9")),
    case("R9", "answers go from the dealer's left, not the caller's", FOUR, "2 truc",
         {"to_act": 1}),
    case("R9", "with answer_order caller, answers go from the caller's left", FOUR, "2 truc",
         {"to_act": 3}, answer_order="caller"),
    case("R9", "with answer_order caller, the seat to the caller's right answers last", FOUR,
         "2 truc, 3 give_up", {"phase": "answer", "to_act": 1}, answer_order="caller"),
    case("R9", "the second opponent waits for the first", FOUR, "2 truc, 3 accept",
         refused("not_your_turn", "R9")),
    case("R9", "one opponent giving up is not enough", FOUR, "2 truc, 1 give_up",
         {"phase": "answer", "to_act": 3}),
    case("R9", "one acceptance binds the team, and play resumes", FOUR,
         "0 KH, 2 truc, 1 give_up, 3 accept", {"phase": "play", "to_act": 1, "stake": "long"}),
    case("R9", "a player with no card still answers", TWO,
         "0 7H, 1 JH, 0 KC, 1 8C, 1 KD, 0 truc, 1 accept", {"phase": "play", "to_act": 0}),
    case("R10", "a Truc given up is worth a small", TWO, "1 truc, 0 give_up",
         {"ending": "given_up", "longs": [0, 0], "smalls": [0, 1]}),
    case("R10", "a Truc played is worth a long, even to the team that accepted", TWO,
         f"0 truc, 1 accept, {WON}", {"longs": [0, 1], "smalls": [0, 0]}),
    case("R11", "a third small makes a long, and sweeps the smalls", PAIRS, SWEPT,
         {"longs": [1, 0], "smalls": [0, 0],
          "events": ["Acted", "TrickEnded", "RoundEnded", "SmallsExchanged"]}, smalls=(2, 2)),
    case("R11", "a long by Truc sweeps the smalls", PAIRS, f"0 truc, 1 accept, {SWEPT}",
         {"longs": [1, 0], "smalls": [0, 0], "events": ["Acted", "TrickEnded", "RoundEnded"]},
         smalls=(2, 1)),
    case("R11", "with truc_keeps_smalls, the winners keep theirs", PAIRS,
         f"0 truc, 1 accept, {SWEPT}", {"longs": [1, 0], "smalls": [2, 0]},
         smalls=(2, 1), truc_keeps_smalls=True),
    case("R11", "with smalls_per_long 4, a third small is only that", PAIRS, SWEPT,
         {"longs": [0, 0], "smalls": [3, 1]}, smalls=(2, 1), smalls_per_long=4),
    case("R12", "seven longs win, and the dealer stays", PAIRS, f"0 truc, 1 accept, {SWEPT}",
         {"phase": "over", "winner": 0, "to_act": None, "dealer": 1,
          "events": ["Acted", "TrickEnded", "RoundEnded", "GameEnded"]}, longs=(6, 6)),
    case("R12", "with longs_to_win 5", PAIRS, f"0 truc, 1 accept, {SWEPT}", {"winner": 0},
         longs=(4, 0), longs_to_win=5),
    case("R12", "nothing follows the end", PAIRS, f"0 truc, 1 accept, {SWEPT}, 0 deal",
         refused("game_over", "R12"), longs=(6, 0)),
    case("R13", "six longs and two smalls are fortial", PAIRS, SWEPT,
         {"events": ["Acted", "TrickEnded", "RoundEnded", "FortialReached"]},
         longs=(6, 0), smalls=(1, 0)),
    case("R13", "no card before the fortial has spoken", TWO, "0 7H",
         refused("wrong_phase", "R13"), **SHORT),
    case("R13", "the opponents do not call", TWO, "1 truc",
         refused("not_your_turn", "R13"), **SHORT),
    case("R13", "partners speak from the dealer's left", FOUR, "2 pass",
         {"phase": "fortial", "to_act": 0}, dealer=0, **SHORT),
    case("R13", "no pass in an ordinary round", TWO, "0 pass", refused("wrong_phase", "R13")),
    case("R13", "timing own_turn does not affect it", TWO, "0 truc", {"phase": "answer"},
         dealer=0, timing="own_turn", **SHORT),
    case("R13", "with fortial off, the round is an ordinary one", PAIRS, SWEPT, {"winner": 0},
         fortial=False, **SHORT),
    case("R14", "a pass gives the opponents a small", TWO, "0 pass",
         {"ending": "passed", "longs": [6, 3], "smalls": [2, 1],
          "events": ["Acted", "RoundEnded"]}, **SHORT),
    case("R14", "their third small ends the fortial", TWO, "0 pass",
         {"longs": [6, 4], "smalls": [0, 0]}, longs=(6, 3), smalls=(2, 2)),
    case("R15", "giving up loses the game", TWO, "0 truc, 1 give_up",
         {"winner": 0, "longs": [7, 3],
          "events": ["Acted", "RoundEnded", "SmallsExchanged", "GameEnded"]}, **SHORT),
    case("R15", "once accepted, the dealer's left leads for a long", TWO, "0 truc, 1 accept",
         {"phase": "play", "to_act": 1, "stake": "long"}, dealer=0, **SHORT),
    case("R15", "a fortial that loses its Truc loses its smalls", TWO, f"0 truc, 1 accept, {WON}",
         {"longs": [6, 4], "smalls": [0, 0]}, **SHORT),
    case("R15", "after a void round the fortial starts over", TIED,
         f"0 truc, 1 accept, {VOID}, 0 deal", {"phase": "fortial", "to_act": 0}, **SHORT),
    case("R15", "with answer_order caller, a fortial still speaks from the dealer's left", FOUR,
         "0 pass", {"phase": "fortial", "to_act": 2}, answer_order="caller", **SHORT),
    case("R15", "with answer_order caller, it is answered from the caller's left", FOUR,
         "0 pass, 2 truc", {"phase": "answer", "to_act": 3}, answer_order="caller", **SHORT),
    case("R16", "with both in fortial nobody passes", TWO, "0 pass",
         refused("wrong_phase", "R13"), **BOTH_SHORT),
    case("R16", "the round's winner wins the game", TWO, WON, {"winner": 1}, **BOTH_SHORT),
    case("R17", "a pair", PAIRS, "0 pair", {"to_act": 0, "smalls": [0, 0], "events": ["Acted"]}),
    case("R17", "a brelan, out of turn and in the middle of a trick", PAIRS, "0 7H, 1 brelan",
         {"to_act": 1}),
    case("R17", "a brelan is not a pair", PAIRS, "1 pair", refused("false_declaration", "R17")),
    case("R17", "a declaration must be true", TWO, "0 pair", refused("false_declaration", "R17")),
    case("R17", "only once", PAIRS, "0 pair, 0 pair", refused("already_declared", "R17")),
    case("R17", "not after one's first card", PAIRS, "0 9S, 0 pair",
         refused("too_late_to_declare", "R17")),
    case("R17", "not while a Truc awaits its answer", PAIRS, "0 truc, 1 brelan",
         refused("wrong_phase", "R9")),
    case("R17", "after the answer it may be made", PAIRS, "0 truc, 1 accept, 1 brelan",
         {"stake": "long"}),
    case("R17", "with timing own_turn, not out of turn", PAIRS, "1 brelan",
         refused("not_your_turn", "R17"), timing="own_turn"),
    case("R17", "with declarations off", PAIRS, "0 pair", refused("declarations_off", "R17"),
         declarations="off"),
    case("R17", "with declarations truc, a declaration must be answered", PAIRS, "0 7H, 1 brelan",
         {"phase": "answer", "to_act": 0, "events": ["Acted"]}, declarations="truc"),
    case("R17", "with declarations truc, accepting it plays for a long", PAIRS, "0 pair, 1 accept",
         {"phase": "play", "to_act": 0, "stake": "long"}, declarations="truc"),
    case("R17", "with declarations truc, giving up pays the declarer", PAIRS, "1 brelan, 0 give_up",
         {"ending": "given_up", "smalls": [0, 1]}, declarations="truc"),
    case("R17", "with declarations truc, none after a Truc", PAIRS, "0 truc, 1 accept, 1 brelan",
         refused("already_called", "R17"), declarations="truc"),
    case("R17", "with declarations truc, no Truc after one", PAIRS, "0 pair, 1 accept, 1 truc",
         refused("already_called", "R8"), declarations="truc"),
    case("R17", "with declarations truc, a fortial still says Truc or passes", PAIRS, "0 pair",
         refused("wrong_phase", "R13"), declarations="truc", **SHORT),
)
# fmt: on
