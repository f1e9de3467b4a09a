// Saves a knight's making at each choice, and shows the points that are left.
import { morph } from "./page.js";

const form = document.getElementById("making");
// Saves go one after another, so that a slow one can't overwrite a later one.
let saved = Promise.resolve();
let unsaved = false;
let sending = false;
let overtaken = false;

function save() {
  unsaved = true;
  form.ariaBusy = "true";
  saved = saved.then(async () => {
    if (!unsaved) return;
    unsaved = false;
    const slot = document.getElementById("saving");
    try {
      const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
      slot.replaceChildren(...(fresh.forms.making ? [] : fresh.querySelectorAll(".problem")));
      if (fresh.forms.making) draw(fresh.forms.making);
    } catch {
      const textContent = "Not saved yet: no answer came from the server.";
      slot.replaceChildren(Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent }));
    }
    form.ariaBusy = unsaved ? "true" : null;
  });
}

function draw(next) {
  overtaken = next.hasAttribute("data-overtaken");
  if (overtaken) {
    // Someone else has been here, so this time the fields are redrawn too.
    form.replaceChildren(...next.children);
    htmx.process(form);
    form.querySelector(".problem").scrollIntoView({ block: "center" });
  } else {
    if (form.elements.seen) form.elements.seen.value = next.elements.seen.value;
    morph(form, next);
  }
}

form.addEventListener("change", save);

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.raise) return;
  const input = target.parentElement.querySelector("input");
  input.value = Math.max((Number(input.value) || 0) + Number(target.dataset.raise), 0);
  save();
});

// Leaving for another step would otherwise cut off a save that is on its way.
form.addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await saved;
  location.assign(link.href);
});

form.addEventListener("submit", async (event) => {
  if (sending) return;
  event.preventDefault();
  overtaken = false;
  await saved;
  if (overtaken) return;
  // A form can't be sent again from inside its own submit event.
  setTimeout(() => {
    sending = true;
    form.requestSubmit(event.submitter);
    sending = false;
  });
});
