"""A whole game against the expert: ``python -m examples.loop``."""

import truc
from truc import bots, text, turns


def person(view: truc.View) -> truc.Action | None:
    if view.seat != view.to_act:
        return None  # Offered the word out of turn: wait.
    menu = {str(number): action for number, action in enumerate(view.actions, 1)}
    print("Your hand:", *map(text.label, view.hand or ()))
    prompt = "  ".join(f"[{number}] {text.label(action)}" for number, action in menu.items())
    while (typed := input(f"{prompt} > ").strip()) not in menu:
        print("Type one of the numbers.")
    return menu[typed]


for state in turns.play(truc.new_game(), [person, bots.make("expert")]):
    for event in state.events:
        print(text.describe(event, names=["Human", "Expert"]))
