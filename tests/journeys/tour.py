"""A walk along the links of a site, which inspects one page or panel of each kind."""

from functools import cache
from urllib.parse import urlsplit

from django.urls import resolve, reverse

from tests.campaign.routes import POLICY, all_routes
from tests.journeys.inspection import faults_in

NOT_PAGES = {
    *("stream", "health", "archive_progress"),  # For programs.
    *("portrait", "shield"),  # Pictures.
    *("log_csv", "log_json", "recap_markdown", "chronicle_markdown"),  # Downloads.
    *("enter", "my_knight", "draft"),  # They only lead on.
    *("find", "contest_odds", "blazon"),  # Previews, of what is being typed.
}

_LINKS = """() => [...document.querySelectorAll("a[href]:not([download])")]
  .filter((link) => link.origin === location.origin && !link.hash)
  .filter((link) => link.checkVisibility() || link.closest("details"))
  .map((link) => [link.pathname + link.search, link.getAttribute("hx-get")])"""

# Many panels share a slot. Each is copied to the page's end, so that one run of axe sees them all.
_OPEN = """async (addresses) => {
  const faults = [], copies = [];
  for (const address of addresses) {
    const links = [...document.querySelectorAll(`a[hx-get="${CSS.escape(address)}"]`)];
    const source = links.find((link) => link.checkVisibility()) ?? links[0];
    source.closest("details")?.setAttribute("open", "");
    let slot;
    const note = ({ detail }) => (slot = detail.target);
    document.addEventListener("htmx:afterSwap", note, { once: true });
    await htmx.ajax("get", address, { source });
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) faults.push(`${address} makes the page scroll sideways`);
    if (!slot?.querySelector(".panel, .answer")) faults.push(`${address} opens nothing`);
    copies.push(...(slot?.children ?? []));
    slot?.replaceChildren();
  }
  const shelf = document.createElement("div");
  shelf.append(...copies);
  document.querySelector("main").append(shelf);
  return faults;
}"""


@cache
def kind_of(address):
    """A route's name, and for those that serve several forms, which."""
    route = resolve(urlsplit(address).path)
    return route.url_name, route.kwargs.get("kind")


class Tour:
    def __init__(self, person):
        self.person, self.page = person, person.page
        self.claimed, self.inspected, self.faults = set(), set(), []

    def inspect(self, part="html"):
        self.faults += faults_in(self.page, part)

    def look_at(self, address=None):
        """Inspect a page and its new kinds of panel. Gives the new kinds of page it links to."""
        if address:
            self.person.visit(address)
        self.claimed.add(here := kind_of(self.page.url))
        panels = [address for _, address in self._new_links(opening=True)]
        self.faults += self.page.evaluate(_OPEN, panels)
        onward = [address for address, _ in self._new_links(opening=False)]
        self.inspect()
        self.inspected |= {name for name, _ in (here, *map(kind_of, panels))}
        return onward

    def explore(self, address=None):
        for onward in self.look_at(address):
            self.explore(onward)

    def _new_links(self, opening):
        for address, panel in self.page.evaluate(_LINKS):
            kind = kind_of(address)
            if kind not in self.claimed and kind[0] not in NOT_PAGES and (panel or not opening):
                self.claimed.add(kind)
                yield address, panel

    def missed(self, wanted):
        """The pages never inspected, of the routes whose policy `wanted` accepts."""
        names = {name for name in all_routes() if wanted(POLICY[name])}
        return sorted(filter(self._can_be_read, names - self.inspected - NOT_PAGES))

    def _can_be_read(self, name):
        address = reverse(name, kwargs=dict.fromkeys(all_routes()[name], 1))
        return self.person.context.request.get(address, max_redirects=0).status != 405
