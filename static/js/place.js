// Makes a change to the page without moving `anchor` on the screen. Not every browser does.
export function keepingPlace(anchor, change) {
  if (!anchor) return change();
  const box = anchor.closest(".beside, .grid");
  const scrolls = box && getComputedStyle(box).overflowY === "auto";
  const [before, boxBefore] = [anchor, box].map(top);
  change();
  if (!anchor.isConnected) return;
  if (scrolls) box.scrollBy(0, top(anchor) - before - (top(box) - boxBefore));
  // The log stays put as the page scrolls, so scrolling the page would do it no good.
  if (!(scrolls && box.matches(".beside"))) scrollBy(0, top(anchor) - before);
}

const top = (element) => element?.getBoundingClientRect().top;
