// Sends what people tap, and puts the answer or the trouble where they tapped.
import { keepingPlace } from "./place.js";

const DOUBLE_TAP_MS = 400;
const act = document.forms.act;
let lastTap = {};
const openers = new WeakMap();

function renewKey() {
  // Plain http on a LAN has no crypto.randomUUID.
  act.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
}

act.addEventListener("submit", (event) => {
  const button = event.submitter;
  if ("leaves" in button.dataset) return;
  event.preventDefault();
  // The answer can arrive, and renew the key, between the two taps of a double tap.
  const tap = { asks: button.formAction + button.value, at: event.timeStamp };
  if (tap.asks === lastTap.asks && tap.at - lastTap.at < DOUBLE_TAP_MS) return;
  lastTap = tap;
  send("post", button.formAction, { source: button });
});

function send(...request) {
  // A failure is shown by the listeners below.
  htmx.ajax(...request).catch(() => {});
}

// The second click of a double click would land on whatever the first one opened.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("[type=submit], [hx-get]:any-link")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

document.addEventListener("acted", renewKey);
window.addEventListener("pageshow", renewKey);

// A form that opens in place obeys the page's switches too.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const switches = new FormData(act);
  for (const name of detail.verb === "post" ? ["own_dice", "adventure"] : []) {
    if (switches.has(name) && !detail.formData.get(name)) {
      detail.formData.set(name, switches.get(name));
    }
  }
});

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, target } }) => {
  if (!target.contains(elt)) openers.set(target, elt);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, target } = detail;
  if (xhr.status === 503 && xhr.getResponseHeader("Content-Type") === "text/plain") {
    detail.isError = false;
    return showTrouble(detail, xhr.responseText);
  }
  if (xhr.status >= 500) return showTrouble(detail, "The server couldn't finish that.");
  if (xhr.status >= 400 && !xhr.getResponseHeader("Content-Type").startsWith("text/html")) {
    return showTrouble(detail, xhr.responseText);
  }
  // A refusal is an answer like any other, and htmx would drop it.
  detail.shouldSwap = xhr.status !== 204;
  detail.isError = false;
  const redrawn = document.getElementById(xhr.getResponseHeader("Redraws"));
  if (redrawn) detail.target = redrawn;
  if (redrawn || !target.matches("[data-slot]")) return;
  keepingPlace(target.parentElement, () => {
    for (const old of document.querySelectorAll("[data-slot] > :is(.answer, .problem)")) {
      if (old.matches(".problem") || old.parentElement !== target) old.remove();
    }
  });
});

document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
  if (!target.matches("[data-slot]")) return;
  target.scrollIntoView({ block: "nearest" });
  // Not the dice pad's field: a phone's keyboard would cover its keys.
  const field = target.querySelector(".fields [aria-invalid]") ?? target.querySelector(".fields :is(input:not([type=hidden], [type=radio]), select)");
  if (field) field.focus();
  else if (document.activeElement === document.body) target.querySelector(".buttons > *, .close")?.focus();
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    showTrouble(detail, "No answer came from the server.");
  });
}

function showTrouble({ target, requestConfig }, message) {
  if (!target.matches("[data-slot]")) return;
  const trouble = Object.assign(document.createElement("p"), { className: "problem", role: "alert" });
  const retry = Object.assign(document.createElement("button"), { textContent: "Try again" });
  // The same values and the same key, so it can't act twice.
  const { verb, path, formData: values } = requestConfig;
  retry.addEventListener("click", () => send(verb, path, { source: retry, target, values }));
  trouble.append(`${message} `, retry);
  target.querySelector(":scope > .problem")?.remove();
  target.append(trouble);
  trouble.scrollIntoView({ block: "nearest" });
}

function close(slot) {
  slot.replaceChildren();
  openers.get(slot)?.focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-close]")) close(target.closest("[data-slot]"));
  if (target.matches("[data-copy]")) {
    // The clipboard API is missing on plain http.
    target.previousElementSibling.select();
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  // A roll leaves the focus on its button, outside the answer.
  const open = [...document.querySelectorAll("[data-slot]:not(.alone, :empty)")];
  const slot = open.find((each) => each.contains(target) || openers.get(each) === target);
  // In a field with suggestions, Escape puts those away, and mustn't cost what was typed.
  if (slot && !(target.list && target.value)) close(slot);
});
