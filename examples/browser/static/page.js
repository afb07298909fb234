import { python } from "./python.js";
import { review } from "./reviews.js";
import { button, closeDialogs, date, dialog, element, keep, kept, levels } from "./screen/dom.js";
import { mount } from "./screen/screen.js";
import { lang, say } from "./screen/words.js";

const [SAVE, PLAYED, EARLIER, DAMAGED] = ["truc game", "truc last played", "truc earlier games", "truc damaged game"];
const MOST_FINISHED = 20; // An unfinished game is never dropped.
const module = python.pyimport("game");
let game, timer;
let played; // When the person last moved in this game.
let earlier; // Oldest first. What is kept of each is `saved`, and its `time` if that is known.
let note; // The arguments of a notice that stays until the person's next move.
let stored; // What this tab last read from SAVE or wrote there: all that it may replace.

const { show, tell, reviewLastGame, earlierGames } = mount(document.querySelector("main"), {
  act: (action) => change(() => ((note = null), (played = Date.now()), game.act(JSON.stringify(action)))),
  again: () => startAgain(game.skill),
  review: (number, progress) => review(earlier[number]?.saved ?? game.saved(), progress),
  menu: button("", say("new_game"), chooseLevel),
});

function open(saved) {
  const next = module.Game(saved, lang);
  game?.destroy();
  game = next;
}

function described({ saved, time }) {
  try {
    return { saved, time, ...JSON.parse(module.standing(saved, lang)) };
  } catch (error) {
    if (!(error instanceof python.ffi.PythonError)) throw error;
    return { saved, time, text: say("unreadable_game"), over: true };
  }
}

const listed = (each) => ({
  text: each.text,
  note: [date(each.time), !each.over && say("unfinished")].filter(Boolean).join(" · "),
  takeUp: !each.over && (() => takeUp(each)),
});

function draw() {
  const update = game.update();
  if (!update) return;
  show({ ...JSON.parse(update), earlier: earlier.map(listed) });
  if (note) tell(...note);
}

function load() {
  stored = kept(SAVE);
  played = Number(kept(PLAYED)) || undefined;
  earlier = JSON.parse(kept(EARLIER) ?? "[]").map(described);
  const fresh = module.new(Number(levels().value));
  try {
    open(stored ?? fresh);
    draw();
  } catch (error) {
    if (!(error instanceof python.ffi.PythonError)) throw error;
    keep(DAMAGED, stored); // It may be a later release's, or be mended by hand.
    note = [say("unopened")];
    open(fresh);
    draw();
  }
}

// Another tab has moved on. This one shows that game, and leaves the bot to it until asked.
function follow() {
  clearTimeout(timer);
  load();
  tell(say("elsewhere"), { replies: [[say("play_here"), () => (tell(), wait())]], urgent: true });
}

// A tab that slept has had no `storage` event, so it looks before every change.
function change(make) {
  if (kept(SAVE) !== stored) return follow();
  make();
  draw();
  const saved = game.saved();
  if (keep(SAVE, saved)) stored = saved;
  else tell(say("unsaved"));
  keep(PLAYED, played ?? "");
  wait();
}

// The bot does not play on behind a dialog.
function wait() {
  clearTimeout(timer);
  const next = () => (document.querySelector("dialog") ? wait() : change(() => game.advance()));
  const seconds = game.pause();
  if (seconds !== undefined) timer = setTimeout(next, 1000 * seconds);
}

// Opens another game, and puts the present one on the list.
function replace({ saved, time }) {
  const aside = game.is_begun() && described({ saved: game.saved(), time: played });
  open(saved);
  played = time;
  const all = [...earlier.filter((each) => each.saved !== saved), ...(aside ? [aside] : [])];
  const dropped = all.filter(({ over }) => over).slice(0, -MOST_FINISHED);
  earlier = all.filter((each) => !dropped.includes(each));
  const reply = aside.over ? [say("review"), reviewLastGame] : [say("take_up"), () => takeUp(aside)];
  note = aside && [say("put_aside"), { replies: [reply] }];
  if (!keep(EARLIER, JSON.stringify(earlier, ["saved", "time"]))) note = [say("unsaved")];
}

const startAgain = (skill) => change(() => replace({ saved: module.new(skill) }));

function takeUp(each) {
  closeDialogs();
  // Another tab may have taken it up since the list was drawn.
  change(() => earlier.some(({ saved }) => saved === each.saved) && replace(each));
}

function chooseLevel() {
  const level = levels("level", game.skill);
  const form = element("form", "", element("label", "", say("level"), level), element("button", "", say("start")));
  form.method = "dialog";
  form.onsubmit = () => startAgain(Number(level.value));
  dialog(say("new_game"), form, earlierGames());
}

addEventListener("storage", ({ key }) => key === SAVE && kept(SAVE) !== stored && follow());
load();
wait();
