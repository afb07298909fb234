// The one line by which a page tells its reader something, with perhaps buttons to answer.

import { button, element, sentence } from "./dom.js";

// `leave()` takes the focus when the button that has it goes.
export function notices(leave) {
  const words = Object.assign(element("span", ""), { role: "alert" });
  const buttons = [button("", ""), button("", "")];
  const line = element("p", "notice", words, ...buttons);
  const bar = element("div", "news", line);
  let pressing, ticking;

  // An urgent notice moves into the topmost dialog, which would otherwise hide it.
  function place() {
    const home = (pressing && [...document.querySelectorAll("dialog header")].at(-1)) || bar;
    if (line.parentNode !== home) home.append(line);
  }
  new MutationObserver(place).observe(document.body, { childList: true });

  // With no text, clears the line. Only that, or another urgent notice, replaces an urgent one.
  // `replies` has up to two pairs of a label and what it does. Given `seconds`, the text's last {}
  // is where they count down.
  function tell(text, { replies = [], urgent, seconds } = {}) {
    if (text && pressing && !urgent) return;
    write(text, seconds);
    buttons.forEach((node, n) => {
      const [label, onclick] = replies[n] ?? [];
      if (!label && document.activeElement === node) leave();
      Object.assign(node, { hidden: !label, textContent: label, onclick });
    });
    pressing = urgent;
    place();
  }

  // What the reader has asked for always shows. An urgent notice keeps its buttons.
  const answer = (text) => (pressing ? write(text) : tell(text));

  function write(text, seconds) {
    clearInterval(ticking);
    if (!seconds) return words.replaceChildren(...(text ? [sentence(text)] : []));
    // A screen reader says a timer once, and not at every tick.
    const timer = Object.assign(element("b", "", seconds), { role: "timer", ariaLive: "off" });
    const end = performance.now() + 1000 * seconds;
    ticking = setInterval(() => (timer.textContent = Math.max(0, Math.round((end - performance.now()) / 1000))), 1000);
    const at = text.lastIndexOf("{}");
    words.replaceChildren(sentence(text.slice(0, at)), timer, text.slice(at + 2));
  }

  tell();
  return { bar, tell, answer };
}
