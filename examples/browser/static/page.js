import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs";
import { mount } from "./screen/screen.js";

const python = await loadPyodide();
const bytes = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
for (const wheel of await (await fetch("wheels.json")).json()) {
  python.unpackArchive(await bytes(`wheels/${wheel}`), "wheel");
}
python.FS.writeFile("screen.py", await bytes("screen/__init__.py"));
python.FS.writeFile("game.py", await bytes("game.py"));
const { Game, LEVELS } = python.pyimport("game");

const form = document.querySelector("form");
const main = document.querySelector("main");
let game, screen, timer, shown;

function update() {
  clearTimeout(timer);
  const latest = game.screen();
  if (latest !== shown) screen.show(JSON.parse((shown = latest)));
  if (game.pause()) timer = setTimeout(() => (game.advance(), update()), 1000 * game.pause());
}

function start() {
  game?.destroy();
  game = Game(form.elements.level.value);
  shown = null;
  screen = mount(main, (step, action) => (game.act(JSON.stringify(action)), update()));
  update();
}

form.elements.level.append(...LEVELS.toJs().map((level) => new Option(level)));
form.onsubmit = (event) => (event.preventDefault(), start(), scrollTo(0, 0));
form.hidden = false;
start();
