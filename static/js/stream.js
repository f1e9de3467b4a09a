// Listens for new entries. It always asks from the last one that it got, so none is missed.
import { markRead, showCards } from "./log.js";
import { refresh } from "./page.js";

const POLL_MS = 2000;
const LONGEST_PAUSE_MS = 4000;
// The server speaks every 15 seconds, and a connection that died in a pocket says nothing.
const SILENCE_MS = 40000;

const { stream, read, follows, lastRead } = document.body.dataset;
const status = document.getElementById("connection");
const browser = (localStorage.browser ??= crypto.getRandomValues(new Uint32Array(2)).join("-"));
let cursor = Number(document.body.dataset.cursor);
let reported = Number(lastRead);
let source, timer;
let pause = 250;

const listeners = {
  ready() {
    status.textContent = "";
    document.body.dataset.connected = "";
    pause = 250;
  },
  entries(news) {
    cursor = news.cursor;
    showCards(news.cards);
    markRead(cursor);
    if (follows === "all" || news.about === null || news.about.includes(Number(follows))) refresh();
  },
  behind(last) {
    cursor = last;
    refresh({ log: true });
  },
  here(names) {
    document.getElementById("here").textContent = `Here: ${names.join(", ")}`;
  },
  reconnect: () => connectIn(Math.random() * 250),
  poll: () => connectIn(POLL_MS),
};

function connect() {
  hangUp();
  // A browser has six connections to a server, so a hidden tab gives its own up.
  if (document.hidden) return reportRead();
  source = new EventSource(`${stream}?after=${cursor}&browser=${browser}`);
  expectWord();
  for (const [name, listener] of Object.entries(listeners)) {
    source.addEventListener(name, ({ data }) => {
      expectWord();
      listener(JSON.parse(data));
    });
  }
  source.addEventListener("error", () => {
    // Closed for good means that the server answered and refused. The page will say why.
    if (source.readyState === EventSource.CLOSED) refresh();
    lose();
  });
}

function expectWord() {
  clearTimeout(timer);
  timer = setTimeout(lose, SILENCE_MS);
}

function lose() {
  status.textContent = "Connection lost. Trying again…";
  connectIn((pause = Math.min(pause * 2, LONGEST_PAUSE_MS)));
}

function connectIn(milliseconds) {
  hangUp();
  timer = setTimeout(connect, milliseconds);
}

function hangUp() {
  source?.close();
  clearTimeout(timer);
  delete document.body.dataset.connected;
}

function reportRead() {
  if (cursor <= reported || !document.getElementById("log")) return;
  const body = new URLSearchParams({ after: (reported = cursor) });
  body.set("csrfmiddlewaretoken", document.forms.act.elements.csrfmiddlewaretoken.value);
  navigator.sendBeacon(read, body);
}

if (stream) {
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  window.addEventListener("offline", lose);
  window.addEventListener("pagehide", () => {
    hangUp();
    reportRead();
  });
  connect();
}
