// Brings the page up to date without taking focus, scroll position or typed text from its reader.
import { keepingPlace } from "./place.js";

const RETRY_MS = 3000;
const SETTLE_MS = 120;
const CLICK_MS = 30;
const LONGEST_PRESS_MS = 2000;
const openedAt = document.body.dataset.cursor;
let owed = null;
let fetching = false;
let answers = 0;
document.addEventListener("acted", () => answers++);

let press = null;
document.addEventListener("pointerdown", () => {
  const lifted = new Promise((done) => {
    for (const end of ["pointerup", "pointercancel"]) {
      document.addEventListener(end, () => setTimeout(done, CLICK_MS), { once: true });
    }
    setTimeout(done, LONGEST_PRESS_MS);
  });
  press = lifted;
  lifted.then(() => press === lifted && (press = null));
});

// A button that moves between the press and the release is never clicked.
export async function untouched() {
  while (press) await press;
}

export function morph(old, fresh) {
  const opened = [...old.querySelectorAll("[hx-get]")];
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeNodeMorphed: (node, next) =>
        !(node.matches?.("[data-slot]") && next.matches?.("[data-slot]")) &&
        !(node.matches?.("input, textarea, [form=edit]") && node.name === next.name),
      beforeAttributeUpdated: (name) => !["open", "selected", "hidden"].includes(name),
    },
  });
  // A link that opened a panel may have become a plain one, and htmx would go on listening to it.
  for (const link of opened) {
    if (link.isConnected && !link.hasAttribute("hx-get")) link.replaceWith(link.cloneNode(true));
  }
  htmx.process(old);
}

export function redraw(change) {
  const focused = document.activeElement;
  const middle = document.elementFromPoint(innerWidth / 3, innerHeight / 2);
  const reading = focused.closest("main") && !focused.closest(".controls") && inView(focused) ? focused : middle;
  keepingPlace(scrollY > 0 ? reading : null, change);
  document.dispatchEvent(new Event("redrawn"));
}

function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// Fetches the page again and redraws its live parts. Calls that come close together share a fetch.
export function refresh({ log = false } = {}) {
  owed = { log: log || owed?.log };
  if (!fetching) {
    fetching = true;
    setTimeout(pay, SETTLE_MS);
  }
}

async function pay() {
  const { log } = owed;
  owed = null;
  let pause = SETTLE_MS;
  try {
    await fetchAndDraw(log);
  } catch {
    owed = { log: log || owed?.log };
    pause = RETRY_MS;
  }
  fetching = owed !== null;
  if (fetching) setTimeout(pay, pause);
}

async function fetchAndDraw(log) {
  const address = new URL(location);
  address.searchParams.set("since", openedAt);
  const answersBefore = answers;
  const response = await fetch(address);
  if (response.status >= 500) throw new Error(response.statusText);
  // The page answered a form that was posted without JavaScript's help, and can't be fetched.
  if (response.status === 405) return;
  // What the page showed has moved, as next winter's does when the last is reopened.
  if (response.redirected) return location.reload();
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  // Signed out, removed or given another role, or what the page showed is gone.
  if (fresh.body.dataset.role !== document.body.dataset.role) return location.reload();
  await untouched();
  // It may be older than the answer to a tap that came meanwhile, and would put that back.
  if (answers !== answersBefore) return refresh({ log });
  redraw(() => {
    for (const part of document.querySelectorAll("[data-live]")) {
      const next = fresh.getElementById(part.id);
      if (next) morph(part, next);
    }
  });
  if (log) {
    const cards = [...fresh.querySelectorAll("#log > article")];
    document.dispatchEvent(new CustomEvent("refetched", { detail: cards }));
  }
}
