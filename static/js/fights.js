// A round is drawn by the page's live parts, so a tap there needn't wait for the stream.
import { refresh } from "./page.js";

const modifier = document.getElementById("modifier");

document.addEventListener("acted", ({ detail }) => {
  if (document.querySelector(".bout")) refresh();
  if (modifier && detail.kind === "struck") {
    modifier.value = 0;
    modifier.dispatchEvent(new Event("input"));
  }
});
