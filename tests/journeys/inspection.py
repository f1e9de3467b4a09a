"""What any page must pass, whatever it shows."""

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe().axe_script
_FAULTS = """async (part) => {
  const { scrollWidth, clientWidth } = document.documentElement;
  const sideways = scrollWidth > clientWidth ? ["The page scrolls sideways"] : [];
  const repeats = ":is(tbody > tr, li):nth-child(n + 6), article:nth-child(n + 13)";
  for (const row of document.querySelectorAll(repeats)) {
    if (!row.querySelector("[data-slot]:not(:empty)")) row.remove();
  }
  const { violations } = await axe.run(part, { resultTypes: ["violations"] });
  return [...sideways, ...violations.map(({ help, nodes }) => `${help}: ${nodes[0].html}`)];
}"""


def faults_in(page, part="html"):
    """Whether the page scrolls sideways, and what axe finds in that part of it.

    Long lists are cut short first, and stay so. Their rows share a template, and axe takes
    seconds over the hundreds that a screen has.
    """
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE)
    return [f"{page.url} {part}: {fault}" for fault in page.evaluate(_FAULTS, part)]
