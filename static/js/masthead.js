// Marks the link to the page that is open. A live update redraws the links, so it marks them again.
function markCurrent() {
  const links = [...document.querySelectorAll(".masthead nav a")];
  links.find((link) => link.pathname === location.pathname)?.setAttribute("aria-current", "page");
}

markCurrent();
document.addEventListener("redrawn", markCurrent);
