// What has happened: the last round's result, this game's log, earlier games, and their reviews.

import { button, dialog, element, picture, sentence } from "./dom.js";
import { say } from "./words.js";

const paragraph = (text) => element("p", "", sentence(text));
const heading = (key) => element("h3", "", say(key));

const mistake = (each) =>
  element("section", "", element("p", "verdict", sentence(each.verdict)), picture(each), paragraph(each.reason));

// The costliest mistake comes first: it is what a phone shows without scrolling.
function report({ costliest: [worst, ...others], totals, ...chart }) {
  return [
    ...(worst ? [mistake(worst), heading("whole_game")] : []),
    ...totals.map(paragraph),
    picture(chart),
    ...(others.length ? [heading("other_mistakes"), ...others.map(mistake)] : []),
  ];
}

// `review(number, progress, signal)` promises the review of a game. Earlier games count from 0, and
// the present one follows them. It calls `progress(done, total)` as the rounds go by, and the
// AbortSignal says that nobody is looking any more. If it fails with a key of words.js as its
// message, the reader is told that.
export function past(review) {
  const result = Object.assign(element("p", "result"), { ariaLive: "polite" });
  const [log, copy] = ["lines log", "lines"].map((className) => element("ol", className));
  let earlier = [];

  // Each earlier game has a `text`, and perhaps a `note` and a function to `takeUp`.
  function add({ whole, lines }, games) {
    if (whole) [log, copy, result].forEach((node) => node.replaceChildren());
    earlier = games ?? earlier;
    for (const { text, type, mine } of lines) {
      for (const list of [log, copy]) list.prepend(element("li", type, sentence(text)));
      // A result stays until the reader's own next move, however soon the others go on.
      if (mine) result.replaceChildren();
      if (type === "RoundEnded") result.replaceChildren(sentence(text));
      if (type === "SmallsExchanged") result.append(" ", sentence(text));
      if (type === "Dealt" && result.firstChild) result.prepend(element("b", "", say("last_round"), " "));
    }
  }

  async function showReview(number) {
    const [bar, count, closed] = [element("progress", ""), element("small", ""), new AbortController()];
    const content = element("div", "report", paragraph(say("reviewing")), bar, count);
    dialog(say("review"), content).onclose = () => closed.abort();
    function progress(value, max) {
      Object.assign(bar, { max, value });
      count.textContent = say("rounds_done", `${value}/${max}`);
    }
    try {
      content.replaceChildren(...report(await review(number, progress, closed.signal)));
    } catch (error) {
      content.replaceChildren(paragraph(say(error.message) ?? say("unreviewed")));
    }
  }

  function earlierGames() {
    const games = earlier.map(({ text, note = "", takeUp }, number) =>
      element("li", "",
        element("div", "", element("small", "", note), sentence(text)),
        takeUp ? button("take-up", say("take_up"), takeUp) : "",
        button("", say("review"), () => showReview(number))));
    const list = element("details", "earlier",
      element("summary", "", say("earlier")), element("ol", "", ...games.reverse()));
    list.hidden = !games.length;
    return list;
  }

  return {
    result, log, add, earlierGames,
    open: () => dialog(say("log"), earlierGames(), heading(copy.firstChild ? "this_game" : "nothing_yet"), copy),
    reviewThisGame: () => showReview(earlier.length),
    reviewLastGame: () => showReview(earlier.length - 1),
  };
}
