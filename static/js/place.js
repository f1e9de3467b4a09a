// Makes a change to the page without moving `anchor` on the screen. Not every browser does.
export function keepingPlace(anchor, change) {
  const before = anchor?.getBoundingClientRect().top;
  change();
  if (!anchor?.isConnected) return;
  const beside = anchor.closest(".beside");
  const scroller = beside && getComputedStyle(beside).overflowY === "auto" ? beside : window;
  scroller.scrollBy(0, anchor.getBoundingClientRect().top - before);
}
