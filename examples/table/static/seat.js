import { links, tables } from "./links.js";
import { DEAF_MS } from "./screen/controls.js";
import { button, closeDialogs, dialog, element, keep, kept } from "./screen/dom.js";
import { mount } from "./screen/screen.js";
import { lang, say } from "./screen/words.js";

const NO_SUCH_SEAT = 4404;
const PING_MS = 2500; // After three of these in silence, the connection is taken for dead.

const secret = location.hash.slice(1) || "none";
const seat = new URL(`seats/${encodeURIComponent(secret)}`, location).href;
// Only whoever set the table has the others' links.
const friends = tables().find(([mine]) => mine.secret === secret)?.slice(1) ?? [];
// How many games were over at this reader's last move. They have not been told of a later one.
const SEEN = `truc seen ${secret}`;
let seen = Number(kept(SEEN));
let socket, silence, version, earlier, refusal;
let latest; // The last update.
let settled; // How a takeback ended, which is told until the reader's next move or the round's end.

const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const back = () => send({ back: true });

const isolated = (name) => `\u2068${name}\u2069`;
const moveName = (move) => (move === "resignation" ? say(move) : say("move", move));

function move(message) {
  keep(SEEN, (seen = earlier.length));
  settled = null;
  send(message);
}

const choice = (label, onclick) => button("", label, () => (closeDialogs(), onclick()));

// With the version of the game that the reader means, since the next may begin behind the dialog.
function confirmResignation(meant) {
  const resign = choice(say("resign"), () => move({ version: meant, resign: true }));
  resign.ariaDisabled = true; // It appears under the finger that asked for it.
  setTimeout(() => (resign.ariaDisabled = false), DEAF_MS);
  dialog(say("resign"), element("p", "", say("really_resign")), element("div", "choices", resign));
}

function openMenu() {
  const meant = version;
  const live = latest && !document.querySelector(".frozen");
  const choices = element("div", "choices",
    live && latest.last_move ? choice(say("take_back", moveName(latest.last_move)), () => move({ takeback: true })) : "",
    live && !latest.screen.outcome ? choice(`${say("resign")}…`, () => confirmResignation(meant)) : "");
  const lobby = Object.assign(element("a", "", say("another_table")), { href: "." });
  dialog(say("table"), choices, ...links(friends), lobby);
}

async function review(number, progress, signal) {
  for (;;) {
    const response = await fetch(`${seat}/reviews/${number}?lang=${lang}`, { signal, headers: { prefer: "respond-async" } });
    const body = await response.json();
    if (body.refused) throw new Error(body.refused);
    if (response.status !== 202) return body;
    if (body.progress) progress(...body.progress);
  }
}

const { show, tell, answer, freeze, reviewLastGame } = mount(document.querySelector("main"), {
  act: (action) => move({ version, action }),
  again: () => send({ again: true }),
  review,
  menu: button("", say("table"), openMenu),
});

function tellTakeback({ seat: asker, name, move: undone, awaited, asked }) {
  const reply = (label, agree) => [say(label), () => move({ version, asker, agree })];
  const others = new Intl.ListFormat(lang).format(awaited.map(isolated));
  if (asked) urge(say("asks_back", isolated(name), moveName(undone)), reply("agree", true), reply("refuse", false));
  else urge(say("asked_back", others), reply("withdraw", false));
}

const urge = (text, ...replies) => tell(text, { replies, urgent: true });

function update(message) {
  if (message.version !== version) refusal = null;
  ({ version, earlier = earlier } = latest = message);
  show({ ...message, earlier: earlier.map((text) => ({ text })) });
  const { screen, away, warning, stalled, takeback, taken_back } = message;
  if (taken_back !== null) settled = taken_back ? say("taken_back", moveName(taken_back)) : say("not_taken_back");
  else if (message.log.whole || message.log.lines.some(({ type }) => type.match(/(Round|Game)Ended/))) settled = null;
  const awaited = screen.seats.find((each) => each.awaited);
  if (stalled) urge(say("stalled"));
  else if (takeback) tellTakeback(takeback);
  else if (away && !screen.outcome) urge(say("away"), [say("back"), back]);
  else if (warning && awaited === screen.seats[0]) tell(say("warning"), { replies: [[say("here"), back]], urgent: true, seconds: warning });
  else if (warning) tell(say("countdown", isolated(awaited.name)), { seconds: warning });
  else if (refusal ?? settled) tell(refusal ?? settled);
  else if (awaited?.marks.includes("invited")) tell(say("waiting", isolated(awaited.name)), { replies: friends.length ? [[say("their_link"), openMenu]] : [] });
  else if (earlier.length > seen) tell(say("another", earlier.at(-1)), { replies: [[say("review"), reviewLastGame]] });
}

function connect() {
  silence = 0;
  socket = new WebSocket(`${seat.replace(/^http/, "ws")}?lang=${lang}`);
  socket.onmessage = ({ data }) => {
    silence = 0;
    const message = JSON.parse(data);
    if (message.screen) update(message);
    if (message.refused) answer((refusal = say(message.refused) ?? message.text));
  };
  socket.onclose = ({ code }) => {
    if (code !== NO_SUCH_SEAT) return reconnect();
    clearInterval(pinging);
    freeze(say("no_seat"));
  };
}

function reconnect() {
  silence = 0;
  socket.onmessage = socket.onclose = null; // A dead socket can take minutes to close.
  socket.close();
  freeze(say("offline"));
  setTimeout(connect, 1000);
}

// A browser is not told when its network goes, and shows scripts none of the protocol's own pings.
const pinging = setInterval(() => (++silence < 3 ? send({ ping: true }) : reconnect()), PING_MS);

addEventListener("hashchange", () => location.reload());
connect();
