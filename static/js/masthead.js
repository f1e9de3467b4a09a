// Marks the link to the open page, or else to its section, such as /c/1/winter/ for a knight's winter.
const section = ({ pathname }) => pathname.split("/")[3];

function markCurrent() {
  const links = [...document.querySelectorAll(".masthead nav a")];
  const exact = links.find((link) => link.pathname === location.pathname);
  const above = links.find((link) => section(link) === section(location));
  (exact ?? above)?.setAttribute("aria-current", exact ? "page" : "true");
}

markCurrent();
// A live update redraws the links.
document.addEventListener("redrawn", markCurrent);
