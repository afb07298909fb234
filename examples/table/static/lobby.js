import { address, keepTables, links, tables } from "./links.js";
import { bullets, date, element, levels, name } from "./screen/dom.js";
import { lang, say } from "./screen/words.js";

const form = document.querySelector("form");
const fields = form.elements;
const notice = document.querySelector(".notice");

function tell(text) {
  notice.textContent = text;
  if (text) notice.scrollIntoView({ block: "nearest" });
}

const getJson = (path) =>
  fetch(`${path}?lang=${lang}`, { signal: AbortSignal.timeout(8000) }).then((response) => response.json());

function card([mine, ...friends]) {
  const sit = Object.assign(element("a", "sit", say("sit")), { href: address(mine) });
  const rules = element("div", "table-rules");
  getJson(`seats/${encodeURIComponent(mine.secret)}/rules`).then(
    (lines) => rules.append(lines.length ? bullets(lines) : say("usual_rules")),
    () => rules.remove());
  return element("section", "",
    element("header", "", element("div", "", name(mine.name), element("small", "", date(mine.time))), sit),
    rules,
    ...links(friends));
}

// Above the form, so that whoever comes back finds their table before they set a second one.
function showTables([newest, ...older] = tables()) {
  if (!newest) return;
  const rest = element("details", "", element("summary", "", say("older_tables")), ...older.map(card));
  rest.hidden = !older.length;
  document.querySelector("#tables").replaceChildren(card(newest), rest, element("h2", "", say("another_table")));
}

function seat(place) {
  const field = form.querySelector(`[data-seat=${place}]`);
  const level = place === "North" && fields.players.value === "4" ? fields.partner_level : fields.level;
  const bot = fields[place]?.value === "bot" && { bot: "expert", skill: Number(level.value) };
  return { name: field.value.trim() || field.placeholder, ...bot };
}

async function setTable() {
  await complete();
  const places = fields.players.value === "2" ? ["South", "North"] : ["South", "West", "North", "East"];
  const rules = { longs_to_win: fields.longs.valueAsNumber };
  for (const field of form.querySelectorAll("details select")) rules[field.name] = JSON.parse(field.value);
  const response = await fetch("tables", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ rules, seats: places.map(seat) }),
    signal: AbortSignal.timeout(8000),
  });
  return response.json();
}

let busy = false; // A double tap sets one table.
form.onsubmit = async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  const answer = await setTable().catch(() => ({ refused: "down" }));
  setTimeout(() => (busy = false), 500);
  if (answer.refused) return tell(say(answer.refused) ?? answer.text);
  answer[0].time = Date.now();
  const all = [answer, ...tables()];
  showTables(all);
  tell(keepTables(all) ? "" : say("unkept"));
  scrollTo(0, 0);
  if (answer.length === 1) location.assign(address(answer[0]));
  else document.querySelector(".sit").focus();
};

form.querySelector(".level").append(levels());
form.querySelector(".partner-level").append(levels("partner_level", 1));
for (const field of form.querySelectorAll("[data-seat]")) {
  field.placeholder = say(field.dataset.seat);
  if (field !== fields.name) field.ariaLabel = `${say("name")} (${field.placeholder})`;
}
showTables();
addEventListener("storage", () => showTables());

// After Back a browser fills in only the fields that the page came with, so the form keeps itself.
async function addHouseRules() {
  const houseRules = form.querySelector("details");
  for (const rule of await getJson("options")) {
    const options = rule.choices.map(([value, label]) =>
      new Option(label, JSON.stringify(value), value === rule.default, value === rule.default));
    const field = Object.assign(element("select", "", ...options), { name: rule.name });
    field.value = history.state?.[rule.name] ?? field.value;
    houseRules.open ||= !field.selectedOptions[0]?.defaultSelected;
    houseRules.append(element("label", "", rule.title, field));
  }
}

for (const field of fields) if (history.state?.[field.name] !== undefined) field.value = history.state[field.name];
form.onchange = () => history.replaceState({ ...history.state, ...Object.fromEntries(new FormData(form)) }, "");
// No table is set before its house rules are back. If the server did not answer, it is asked again.
let adding;
const complete = () => (adding ??= addHouseRules().catch((error) => ((adding = null), Promise.reject(error))));
complete().catch(() => tell(say("down")));
