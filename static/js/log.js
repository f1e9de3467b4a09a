// Keeps the log's cards in order and up to date, and marks what its reader hasn't seen.
import { morph, redraw, untouched, refresh } from "./page.js";
import { keepingPlace } from "./place.js";

const log = document.getElementById("log");
const filtered = log?.hasAttribute("data-filtered");
const latest = document.getElementById("latest");
const clock = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
const { stream, lastRead } = document.body.dataset;
// Kept for the tab, so that going from the sheet to the log doesn't clear the marks.
const readUpTo = Number((sessionStorage[stream] ??= lastRead));

let announced = 0;

const number = (card) => Number(card.dataset.number);
const version = (card) => Number(card.dataset.latest);
const lines = (thread) => thread.querySelectorAll(".line, .undo").length;
const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

export async function showCards(htmls) {
  await untouched();
  const cards = [...parse(htmls.join("")).children];
  const unseen = cards.some((card) => !document.getElementById(card.id));
  place(cards, !filtered);
  // Only the server knows what a filter matches, so new cards join by way of the page itself.
  if (filtered && unseen && "newest" in log.dataset) refresh({ log: true });
}

function place(cards, mayJoin = true) {
  const topmost = [...(log?.children ?? [])].find((card) => card.getBoundingClientRect().top > 0);
  const placeAll = () => cards.forEach((card) => placeOne(card, mayJoin));
  redraw(() => keepingPlace(topmost === log?.firstElementChild ? null : topmost, placeAll));
  announce(cards);
}

function placeOne(card, mayJoin) {
  dress(card);
  for (const answer of document.querySelectorAll(`.answer[data-root="${number(card)}"]`)) {
    follow(answer, card.querySelector("[data-thread]"));
  }
  const old = document.getElementById(card.id);
  if (old) {
    if (version(card) > version(old)) morph(old, card);
  } else if (mayJoin && belongs(card)) {
    log.insertBefore(card, [...log.children].find((other) => number(other) < number(card)) ?? null);
    htmx.process(card);
  }
}

// Keeps an open answer in step with its thread, and what it offers with where that now stands.
function follow(answer, thread) {
  const copy = answer.querySelector("[data-thread]");
  // A thread only grows, and an answer can be ahead of the stream.
  if (copy && lines(copy) >= lines(thread)) return;
  if (copy) morph(copy, thread.cloneNode(true));
  // Should this fail, the server still refuses an offer that has lapsed.
  renewOffers(answer).catch(() => {});
}

async function renewOffers(answer) {
  const offered = answer.querySelector(".offered");
  if (!offered) return;
  const response = await fetch(answer.dataset.address, { headers: { "HX-Request": "true" } });
  const fresh = parse(await response.text()).querySelector(".offered");
  if (fresh && offered.isConnected) redraw(() => morph(offered, fresh));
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
// A fight's rounds have no cards, so they are read from where the page draws them.
function announce(cards = []) {
  const told = [...cards, ...document.querySelectorAll(".told[data-latest]")];
  const news = told.filter((each) => version(each) > announced);
  if (!latest || !news.length) return;
  const last = news.reduce((a, b) => (version(a) > version(b) ? a : b));
  announced = version(last);
  latest.textContent = last.dataset.headline;
  latest.hidden = false;
}

document.addEventListener("redrawn", () => announce());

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
