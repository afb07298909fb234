const form = document.querySelector("form");
const fields = form.elements;
const others = () => (fields.players.value === "2" ? ["North"] : ["West", "North", "East"]);

form.oninput = () => {
  for (const name of ["West", "East"]) fields[name].parentNode.hidden = !others().includes(name);
  // The expert comes solved for the default rules only.
  const [expert] = fields.level.options;
  expert.disabled = fields.players.value !== "2" || fields.longs.value !== fields.longs.defaultValue;
  if (expert.disabled && expert.selected) fields.level.selectedIndex = 1;
};
form.oninput();

form.onsubmit = async (event) => {
  event.preventDefault();
  const seat = (name) => ({ name, bot: fields[name].value === "bot" ? fields.level.value : null });
  const response = await fetch("tables", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({
      rules: { longs_to_win: fields.longs.valueAsNumber },
      seats: [{ name: fields.name.value }, ...others().map(seat)],
    }),
  });
  const answer = await response.json();
  const notice = document.querySelector(".notice");
  notice.textContent = response.ok ? "Keep your link, and give each person theirs alone." : answer.text;
  if (!response.ok) return;
  const links = answer.map(({ name, secret }) => {
    const line = document.createElement("p");
    const href = new URL(`seat.html#${secret}`, location);
    line.append(`${name}: `, Object.assign(document.createElement("a"), { href, textContent: href }));
    return line;
  });
  document.querySelector("#links").replaceChildren(...links);
  if (answer.length === 1) links[0].lastChild.click();
};
