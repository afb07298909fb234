// A user's client. test_types.py generates ./truc from the schema, and ./samples from real games.
import { values, views } from "./samples";
import type { Action, CardText, Event, PhaseWord, Record, Rules, View } from "./truc";

function label(action: Action): string {
  switch (action.type) {
    case "Play":
      return action.card;
    case "Declare":
      return action.combination;
    case "Deal":
    case "Truc":
    case "Accept":
    case "GiveUp":
    case "Pass":
      return action.type;
    default:
      return action satisfies never;
  }
}

function tell(event: Event): string {
  if (event.type === "GameEnded" && event.by_forfeit) return "forfeit";
  return event.type === "Acted" ? label(event.action) : event.type;
}

function screen(view: View): string[] {
  const players: 2 | 4 = view.rules.players;
  const toGo: number = view.rules.longs_to_win - view.score.longs[0];
  const phase: PhaseWord = view.phase;
  const hand: CardText[] = view.hand ?? [];
  const drawn = view.draw.flat().filter((card) => card !== null);
  const seven = view.hand?.includes("7H") ?? view.current_trick[0]?.card === "7H";
  const facts = `${players} ${toGo} ${phase} ${seven} ${view.hand_sizes[view.dealer]}`;
  return [facts, ...hand, ...drawn, ...view.actions.map(label), ...view.events.map(tell)];
}

export function standIns(game: Record): (string | null)[] {
  return (game.changes ?? []).filter(({ came }) => came.bot).map(({ left }) => left.name);
}

// A settings form sends only what it changes.
export const settings: Rules = { type: "Rules", players: 4 };
// @ts-expect-error: the deck has no six.
export const six: Action = { type: "Play", seat: 0, card: "6H" };

console.log(views.map(screen).length, values.length);
