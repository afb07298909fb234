// Making elements. Whatever a person typed becomes text, never markup.

import { lang, say } from "./words.js";

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function picture({ picture }) {
  const node = element("span", "picture");
  node.innerHTML = picture; // The library's own SVG.
  return node;
}

export const button = (className, label, onclick) =>
  Object.assign(element("button", className, label), { onclick });

// Only the reader can be without a name.
export const name = (text) => Object.assign(element("bdi", "name", text || say("you")), { title: text });

export const bullets = (lines) => element("ul", "", ...lines.map((line) => element("li", "", line)));

export const date = (time) =>
  time ? new Date(time).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" }) : "";

// Python puts each name of a sentence between two isolates, so that a long one can be cut short.
export const sentence = (text) =>
  element("span", "", ...text.split(/[\u2068\u2069]/).map((part, n) => (n % 2 ? name(part) : part)));

export function dialog(title, ...content) {
  const close = button("close", say("close"), () => node.close());
  const node = element("dialog", "", element("header", "", element("h2", "", title), close), ...content);
  node.ariaLabel = title;
  node.addEventListener("close", () => node.remove());
  document.body.append(node);
  node.showModal();
  return node;
}

export const closeDialogs = () => document.querySelectorAll("dialog").forEach((node) => node.close());

// The expert's `skill`, in words.
export function levels(name = "level", chosen = 0.25) {
  const options = [0, 0.25, 0.5, 0.75, 1].map((skill) => new Option(say(`skill_${skill}`), skill));
  return Object.assign(element("select", "", ...options), { name, value: chosen });
}

// What this browser keeps, as text. It may be set to keep nothing, or be full.
export function kept(key, storage = "localStorage") {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

export function keep(key, text, storage = "localStorage") {
  try {
    window[storage].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
