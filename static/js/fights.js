// A round is drawn by the page's live parts, so a tap there needn't wait for the stream.
import { refresh } from "./page.js";

const modifier = document.getElementById("modifier");
let tapped = null;
let awaited = null;

document.addEventListener("submit", ({ submitter }) => {
  tapped = submitter?.closest(".bout")?.querySelector(".told");
});

document.addEventListener("acted", ({ detail }) => {
  if (document.querySelector(".bout")) refresh();
  // A search can find a round, and the stream carries no card for one.
  if (document.querySelector("#log[data-filtered] .folded")) refresh({ log: true });
  if (detail.kind !== "struck") return;
  awaited = tapped;
  if (modifier) {
    modifier.value = 0;
    modifier.dispatchEvent(new Event("input"));
  }
});

// Whoever struck is shown the round, which on a phone would open below the fold.
document.addEventListener("redrawn", () => {
  if (!awaited?.querySelector(".afterword")) return;
  awaited.scrollIntoView({ block: "nearest" });
  awaited = null;
});
