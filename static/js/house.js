document.querySelector("[data-print]")?.addEventListener("click", () => print());

// A search is kept in the address, so that the back button returns to it.
document.querySelector("[data-in-address]")?.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
});
