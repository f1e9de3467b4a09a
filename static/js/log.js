// Keeps the log's cards in order and up to date, and marks what its reader hasn't seen.
import { morph, redraw } from "./page.js";
import { keepingPlace } from "./place.js";

const log = document.getElementById("log");
const latest = document.getElementById("latest");
const clock = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
const { stream, lastRead } = document.body.dataset;
// Kept for the tab, so that going from the sheet to the log doesn't clear the marks.
const readUpTo = Number((sessionStorage[stream] ??= lastRead));

const number = (card) => Number(card.dataset.number);
const version = (card) => Number(card.dataset.latest);

export function showCards(htmls) {
  const template = document.createElement("template");
  template.innerHTML = htmls.join("");
  place([...template.content.children]);
}

function place(cards) {
  const topmost = [...(log?.children ?? [])].find((card) => card.getBoundingClientRect().top > 0);
  redraw(() => keepingPlace(topmost === log?.firstElementChild ? null : topmost, () => cards.forEach(placeOne)));
  announce(cards);
}

function placeOne(card) {
  dress(card);
  const thread = card.querySelector("[data-thread]");
  for (const copy of document.querySelectorAll(`.answer > [data-thread="${number(card)}"]`)) {
    morph(copy, thread.cloneNode(true));
  }
  const old = document.getElementById(card.id);
  if (old) {
    if (version(card) > version(old)) morph(old, card);
  } else if (belongs(card)) {
    log.insertBefore(card, [...log.children].find((other) => number(other) < number(card)) ?? null);
    htmx.process(card);
  }
}

function belongs(card) {
  if (!log || !("newest" in log.dataset)) return false;
  const fits = (name) => !log.dataset[name] || log.dataset[name] === card.dataset[name];
  const oldest = log.lastElementChild;
  return fits("year") && fits("adventure") && (!oldest || number(card) > number(oldest));
}

function dress(card) {
  const time = card.querySelector("time");
  time.textContent = clock.format(new Date(time.dateTime));
}

// On a phone the log is far below the stats, so its last word stays in view.
function announce(cards) {
  if (!latest || !cards.length) return;
  latest.textContent = cards.reduce((a, b) => (version(a) > version(b) ? a : b)).dataset.headline;
  latest.hidden = false;
}

export function markRead(cursor) {
  sessionStorage[stream] = cursor;
}

// After a long absence the old cards and the new ones don't meet, and a gap would mislead.
document.addEventListener("refetched", ({ detail: cards }) => {
  if (!log || !cards.length) return;
  if (!document.getElementById(cards.at(-1).id)) {
    log.replaceChildren(cards.at(-1));
    htmx.process(log);
  }
  place(cards);
});

const drawn = [...(log?.children ?? [])];
for (const card of drawn) {
  dress(card);
  card.classList.toggle("new", version(card) > readUpTo);
}
announce(drawn);
