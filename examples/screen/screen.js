// Draws what examples/screen/__init__.py makes. It knows no rule of the game.

import { controls } from "./controls.js";
import { bullets, button, dialog, element, name, picture, sentence } from "./dom.js";
import { notices } from "./notices.js";
import { past } from "./past.js";
import { lang, say } from "./words.js";

const percent = new Intl.NumberFormat(lang, { style: "percent" }).format;
const repeat = (count, make) => Array.from({ length: count }, (_, n) => make(n));

function team(each) {
  const tokens = (kind, [held, needed]) =>
    element("div", kind,
      element("span", "", `${held}/${needed} ${say(kind)}`),
      element("span", "tokens", ...repeat(needed, (n) => element("i", n < held ? "held" : ""))));
  return element("div", "team",
    element("b", "", sentence(each.name), element("em", "", each.fortial ? "fortial" : "")),
    tokens("longs", each.longs),
    tokens("smalls", each.smalls));
}

function seat(each) {
  const said = each.said.map((word) => say(word) ?? word).join(" · ");
  const plate = element("div", `seat ${each.marks.join(" ")} ${each.awaited ? "awaited" : ""}`,
    name(each.name),
    element("small", "", each.marks.map((mark) => say(mark)).join(" · ")),
    element("span", "backs",
      ...repeat(each.cards, () => element("i", "")),
      element("small", "", each.deals ? say("deals") : "")));
  return said ? [plate, element("q", "", said)] : [plate];
}

const played = (play) =>
  element("figure", play.won ? "won" : "", picture(play), element("figcaption", "", name(play.name)));

const index = ({ rank, suit, red }) => element("span", red ? "index red" : "index", rank, element("i", "", suit));

const taken = ({ outcome, cards }) =>
  element("li", outcome, element("b", "", say(outcome)), element("div", "", ...cards.map(index)));

const games = ([ours, theirs]) =>
  ours + theirs ? element("div", "wins", element("small", "", say("games")), element("b", "", `${ours}–${theirs}`)) : "";

const showRules = ({ house_rules, summary }) =>
  dialog(say("rules"),
    house_rules.length ? element("div", "house", element("b", "", say("house_rules")), bullets(house_rules)) : "",
    ...summary.map((line) => element("p", "", line)));

let audio;
addEventListener("pointerdown", () => (audio ??= new AudioContext()));

// Two knuckles on the table: heard, felt and seen.
function knock(root) {
  if (!matchMedia("(prefers-reduced-motion)").matches) {
    root.animate({ translate: ["0 0", "0 5px", "0 0", "0 5px", "0 0"] }, 320);
  }
  if (!audio) return;
  navigator.vibrate?.([40, 110, 40]);
  for (const at of [audio.currentTime, audio.currentTime + 0.16]) {
    const tone = new OscillatorNode(audio, { frequency: 190 });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(190, at).exponentialRampToValueAtTime(60, at + 0.08);
    volume.gain.setValueAtTime(0.6, at).exponentialRampToValueAtTime(0.001, at + 0.1);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.1);
  }
}

// `act(action)` and `again()` are called for a tap, and past.js describes `review`.
// `menu` is the page's own button.
export function mount(root, { act, again, review, menu }) {
  const [order, board, outcome, own] = ["order", "board", "outcome", "own"].map((c) => element("div", c));
  const status = Object.assign(element("p", "status"), { role: "status" });
  const house = element("div", "house");
  const moves = controls(act, again);
  const history = past(review);
  const { bar, tell, answer } = notices(() => moves.root.focus());
  const [rules, hint] = [button("rules", ""), button("hint", say("hint"))];
  const lookBack = button("word review", say("review"), history.reviewThisGame);
  moves.root.append(own, outcome, rules, button("open-log", say("log"), history.open), hint, lookBack);
  moves.root.hidden = house.hidden = true;
  root.replaceChildren(
    element("div", "side", element("nav", "", order, menu), board, bar),
    element("div", "side", house, history.result, status, moves.root),
    history.log);
  // A second tap on a dialog's button would fall on whatever is under it.
  addEventListener("close", moves.deafenAll, true);
  let shown, lastStatus, hasMoved;

  function show({ screen, log, earlier, wins = [0, 0] }) {
    const [us, them] = screen.teams.map(team);
    const [me, ...others] = screen.seats;
    order.replaceChildren(
      element("small", "", say("strongest")),
      ...screen.order.map((rank) => element("b", "", rank)),
      element("small", "", say("weakest")));
    board.replaceChildren(
      element("div", "score", us, games(wins), them),
      element("div", "others", ...others.map((each) => element("div", "", ...seat(each)))),
      element("div", "trick", ...screen.trick.map(played)),
      element("div", "round",
        element("small", `stake ${screen.stake}`, say(screen.stake) ?? ""),
        element("ol", "tricks", ...screen.tricks.map(taken))));
    if (screen.status !== lastStatus) status.replaceChildren(sentence((lastStatus = screen.status)));
    status.classList.toggle("yours", me.awaited);
    own.replaceChildren(...seat({ ...me, cards: 0 }));
    outcome.textContent = screen.outcome ? say(`game_${screen.outcome}`) : "";
    moves.root.hidden = false;
    root.classList.remove("frozen");
    moves.show(screen);
    // House rules are in sight until the reader's first move, and from then on behind their button.
    const unusual = screen.house_rules.length > 0;
    hasMoved = (hasMoved && !log.whole) || log.lines.some(({ mine }) => mine);
    house.hidden = !unusual || hasMoved || Boolean(screen.outcome);
    if (log.whole) house.replaceChildren(element("b", "", say("house_rules")), bullets(screen.house_rules));
    rules.textContent = say(unusual ? "our_rules" : "rules");
    rules.classList.toggle("unusual", unusual);
    rules.onclick = () => showRules(screen);
    lookBack.hidden = !screen.outcome;
    hint.hidden = !screen.hints;
    hint.ariaDisabled = !screen.hint;
    hint.onclick = screen.hint && (() => {
      const mix = screen.hint.mix.map(([label, share]) => `${label}\u00a0${percent(share)}`);
      answer(`${say(screen.hint.exact ? "exact" : "approximate")} ${mix.join(", ")}`);
    });
    tell();
    history.add(log, earlier);
    if (screen.knock && log.lines.length) knock(board);
    shown = screen;
  }

  // The screen may be out of date: until the next one it offers no move, and says why.
  function freeze(why) {
    if (shown) moves.show({ hand: shown.hand.map((card) => card && { picture: card.picture }), words: [] });
    status.replaceChildren((lastStatus = ""));
    root.classList.add("frozen");
    tell(why, { urgent: true });
  }

  return { show, tell, answer, freeze, reviewLastGame: history.reviewLastGame, earlierGames: history.earlierGames };
}
