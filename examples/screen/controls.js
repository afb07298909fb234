// The buttons that make moves. A tap must never make one that the player did not choose, so:
// - each kind of move has a place of its own, which no other takes when the game moves on;
// - a button is deaf for a moment after its move appears, and all are after any move.

import { element, picture } from "./dom.js";
import { say } from "./words.js";

export const DEAF_MS = 500; // Longer than a double tap, and than the time it takes to stop a finger.
const WORDS = ["Declare", "GiveUp", "Pass", "Truc", "Accept", "Deal"];

// The buttons last as long as the page, and are never `disabled`: either would lose the focus.
export function controls(act, again) {
  const place = (className) => element("button", className);
  const cards = ["card", "card", "card"].map(place);
  const words = Object.fromEntries([...WORDS, "again"].map((type) => [type, place(`word ${type}`)]));
  const buttons = [...cards, ...Object.values(words)];
  const root = element("div", "controls", ...buttons);
  Object.assign(root, { tabIndex: -1, role: "group", ariaLabel: say("choices") });
  root.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // A held key is one move.
  };

  function deafen(button) {
    button.ariaDisabled = true;
    clearTimeout(button.timer);
    if (button.move) button.timer = setTimeout(() => (button.ariaDisabled = false), DEAF_MS);
  }
  const deafenAll = () => buttons.forEach(deafen);

  function offer(button, content, move, choose) {
    button.hidden = !content;
    button.classList.toggle("offered", Boolean(move));
    // Replacing what is under a finger would drop its tap.
    if (content && !content.isEqualNode(button.firstChild)) button.replaceChildren(content);
    button.onclick = () => button.ariaDisabled === "false" && (deafenAll(), choose());
    const key = move ? JSON.stringify(move) : "";
    if (key === button.move) return;
    button.move = key;
    deafen(button);
  }

  function show({ hand, words: offered, outcome }) {
    const hadFocus = root.contains(document.activeElement) && document.activeElement;
    cards.forEach((button, n) => {
      const card = hand[n];
      offer(button, card && picture(card), card?.action, () => act(card.action));
    });
    for (const type of WORDS) {
      const word = offered.find(({ action }) => action.type === type);
      offer(words[type], word && new Text(word.label), word?.action, () => act(word.action));
    }
    offer(words.again, outcome && new Text(say("again")), outcome, again);
    // Never on to a Truc or an answer, which a key meant for something else would then make.
    if (hadFocus === root || hadFocus.hidden) {
      ([...cards, words.Deal, words.again].find((button) => !button.hidden) ?? root).focus();
    }
  }

  return { root, show, deafenAll };
}
