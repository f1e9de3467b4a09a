document.querySelector("[data-print]")?.addEventListener("click", () => print());

// A search is kept in the address, so that the back button returns to it.
document.querySelector("[data-in-address]")?.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
});

// A large family is wider than the screen, so it opens on the person whose tree it is.
const chart = document.querySelector("#tree > .chart");
if (chart) chart.scrollLeft += chart.querySelector(".focus").getBoundingClientRect().x - innerWidth / 2;
