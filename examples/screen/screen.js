// Draws what examples/screen/__init__.py makes. It knows no rule of the game.

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children); // Strings become text, never markup.
  return node;
}

function picture({ picture }) {
  const node = element("span", "picture");
  node.innerHTML = picture; // The library's own SVG, in which names are escaped.
  return node;
}

export function button(className, content, onclick) {
  return Object.assign(element("button", className, content), { onclick, disabled: !onclick });
}

function seat(each) {
  return element("div", each.awaited ? "seat awaited" : "seat",
    element("bdi", "name", each.name),
    element("small", "", each.roles.join(" · ")),
    picture(each),
    ...each.said.map((word) => element("q", "", word)));
}

function cards(plays) {
  return plays.map((play) =>
    element("figure", play.won ? "won" : "", picture(play), element("figcaption", "", play.name)));
}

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

// Returns show(screen) and tell(...content). `act(step, action)` is called for each tap.
export function mount(root, act) {
  const board = element("div", "board");
  const status = element("p", "status");
  const controls = element("div", "controls");
  const notice = element("p", "notice");
  const log = element("ol", "log");
  status.role = "status";
  notice.role = "alert";
  root.replaceChildren(board, status, controls, notice, log);
  const tell = (...content) => notice.replaceChildren(...content);

  function show(screen) {
    const [own, ...others] = screen.seats;
    const tap = (action) => (action ? () => act(screen.step, action) : null);
    const hint = () => tell(`Best play: ${screen.hint}`);
    board.replaceChildren(
      element("header", "", picture(screen.score)),
      element("div", "others", ...others.map(seat)),
      element("div", "middle",
        element("div", "trick", ...cards(screen.trick)),
        element("div", "last",
          element("small", "", screen.last_trick.length ? "Last trick" : ""),
          element("div", "", ...cards(screen.last_trick)),
          element("div", "", ...screen.tricks.map((result) => element("b", result, result))))));
    status.textContent = screen.status;
    controls.replaceChildren(
      element("div", "own", seat({ ...own, picture: "" })),
      element("div", "hand", ...screen.hand.map((card) => button("card", picture(card), tap(card.action)))),
      element("div", "words",
        ...screen.words.map(({ label, action }) => button(action.type, label, tap(action))),
        ...(screen.hint ? [button("hint", "Hint", hint)] : [])));
    if (root.dataset.step === String(screen.step)) return;
    root.dataset.step = screen.step;
    tell();
    log.prepend(...screen.events.map((event) => element("li", "", event)).reverse());
    while (log.children.length > 40) log.lastChild.remove();
    if (screen.knock) knock(root);
  }

  return { show, tell };
}
