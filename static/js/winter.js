// Points are spent one at a time, and each adds a line above the list that they are spent from.
let tapped = null;

const nameOn = (button) => button.firstElementChild?.textContent;
const top = (button) => button.getBoundingClientRect().top;

document.addEventListener("submit", ({ submitter }) => {
  const spends = submitter?.matches(".asked .offering > .picks > button") && nameOn(submitter);
  tapped = spends ? { name: spends, was: top(submitter) } : null;
});

// A stat that is offered again stays under the finger, so the next point takes only a tap.
document.addEventListener("htmx:afterSettle", () => {
  if (!tapped) return;
  const { name, was } = tapped;
  tapped = null;
  // htmx has yet to scroll to the question.
  requestAnimationFrame(() => {
    const offered = document.querySelectorAll(".asked .offering > .picks > button");
    const again = [...offered].find((button) => nameOn(button) === name);
    if (!again) return;
    scrollBy(0, top(again) - was);
    again.focus({ preventScroll: true });
  });
});
