// The modifier, the find box and the dice pad.
const modifier = document.getElementById("modifier");
const find = document.getElementById("find");
const chances = document.querySelector("[data-chances]")?.dataset.chances.split(",");

function amount() {
  return Math.trunc(Number(modifier.value.replace("−", "-"))) || 0;
}

function showChances() {
  if (!modifier) return;
  modifier.classList.toggle("set", amount() !== 0);
  for (const button of document.querySelectorAll("[data-level]")) {
    // The table stops at the levels past which the chance no longer changes.
    const level = Math.min(Math.max(Number(button.dataset.level) + amount(), 0), chances.length - 1);
    button.querySelector("small").textContent = `${chances[level]}%`;
  }
}

function setModifier(value) {
  modifier.value = value > 0 ? `+${value}` : value;
  showChances();
}

function narrow() {
  if (!find) return;
  const words = find.value.trim().toLowerCase();
  document.body.classList.toggle("finding", words !== "");
  for (const row of document.querySelectorAll("[data-find]")) {
    row.hidden = !row.dataset.find.includes(words);
  }
}

function typeFace(key) {
  const { form } = key;
  const faces = form.elements.faces.value.split(" ").filter(Boolean);
  const wanted = Number(form.dataset.dice);
  const typed = [...(faces.length < wanted ? faces : []), key.textContent];
  form.elements.faces.value = typed.join(" ");
  if (typed.length === wanted) form.requestSubmit();
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.step) setModifier(amount() + Number(target.dataset.step));
  if ("face" in target.dataset) typeFace(target);
});

document.addEventListener("acted", ({ detail }) => {
  if (modifier && ["roll", "request"].includes(detail.kind) && modifier.value !== "0") setModifier(0);
});

for (const change of ["redrawn", "htmx:afterSwap"]) {
  document.addEventListener(change, () => {
    if (modifier && amount()) showChances();
    if (find?.value) narrow();
  });
}

modifier?.addEventListener("input", showChances);
modifier?.addEventListener("focus", () => modifier.select());
find?.addEventListener("input", narrow);

// Enter moves to the best match and doesn't roll it, so that typing never rolls by accident.
find?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const words = find.value.trim().toLowerCase();
  const rolls = [...document.querySelectorAll("[data-find]:not([hidden]) [data-level]")];
  const shown = rolls.filter((button) => button.offsetParent);
  const best = shown.find((button) => button.value.toLowerCase().startsWith(words));
  (best ?? document.querySelector("#found a") ?? shown[0])?.focus();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && find && !event.target.matches("input:not([type=checkbox]), textarea, select")) {
    event.preventDefault();
    find.select();
  }
});
