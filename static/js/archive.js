// Shows how far an archive has got: its upload, and then the server's work on it.
const POLL_MS = 400;
let polling;

function show(form, words, done, total) {
  const line = form.querySelector("[data-progress]");
  line.hidden = false;
  line.querySelector("span").textContent = words;
  const bar = line.querySelector("progress");
  if (done) bar.value = done / total;
  else bar.removeAttribute("value");
}

function follow(form) {
  clearTimeout(polling);
  polling = setTimeout(async () => {
    const response = await fetch(form.querySelector("[data-progress]").dataset.progress);
    const { stage, done, total } = await response.json();
    if (stage) show(form, `${stage}…`, done, total);
    else if (!form.matches("[hx-post]")) return show(form, "Done. It is in your downloads.", 1, 1);
    if (stage || form.matches(".htmx-request")) follow(form);
  }, POLL_MS);
}

document.addEventListener("submit", ({ target }) => {
  if (!target.matches("[data-archive]")) return;
  show(target, "Starting…");
  follow(target);
});

document.addEventListener("htmx:xhr:progress", ({ target, detail: { loaded, total } }) => {
  if (target.matches("[data-archive]") && loaded < total) show(target, "Sending…", loaded, total);
});

document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.matches("[data-archive]")) target.querySelector("[data-progress]").hidden = true;
});

// The server would stop listening, and a browser reports that as a lost connection.
document.addEventListener("change", ({ target }) => {
  const { most, tooLarge } = target.dataset;
  if (most) target.setCustomValidity(target.files[0]?.size > most ? tooLarge : "");
});
