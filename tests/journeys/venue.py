"""A running server with the browsers that visit it, and short cuts to a table laid for play."""

import re

from tests.browser import LAPTOP
from tests.journeys.person import Person

OWNERS_LINK = "Create the owner's account"
PASSWORD = "a hind with a silver collar"


class Venue:
    """Leaving its `with` block fails the journey if a browser or the server complained."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self._people, self._accounts, self._landings = [], {}, {}

    def __enter__(self):
        self._earlier_errors = self.server.errors.read_text()
        return self

    def __exit__(self, *exception):
        people, self._people = self._people, []
        for person in people:
            person.context.close()
        complaints = [complaint for person in people for complaint in person.complaints]
        assert not complaints, "\n".join(complaints)
        errors = self.server.errors.read_text().removeprefix(self._earlier_errors)
        assert not errors, errors

    def person(self, name, size=LAPTOP, **options):
        """A new browser, signed in as `name` if that account has been seen here."""
        context = self.browser.new_context(
            base_url=self.server.url,
            storage_state={"cookies": self._accounts.get(name, [])},
            reduced_motion="reduce",
            **size,
            **options,
        )
        self._people.append(Person(name, context))
        return self._people[-1]

    def restart(self):
        for person in self._people:
            person.may_lose_the_connection()
        self.server.stop()
        self.server.start()

    def guest(self, label, size=LAPTOP, **options):
        """The "Demo GM" or the "Demo player", on the page where their link lands."""
        guest = self.person(label, size, **options)
        guest.visit(self._landings.get(label) or self.server.link(label))
        self._accounts[label], self._landings[label] = guest.context.cookies(), guest.page.url
        return guest

    def gm(self, preset, size=LAPTOP):
        """Gwen, the GM of a new campaign. Her `home` is its screen, which isn't open yet."""
        gm = self.person("Gwen", size)
        if gm.name not in self._accounts:
            self._enter(gm, self.server.link(OWNERS_LINK))
        gm.home = gm.post("/new/", name="The Ford", preset=preset, year=485).url
        return gm

    def player(self, gm, name, knight, size=LAPTOP, **options):
        """A player at that GM's table. Their `home` is their knight's sheet, not open yet."""
        player = self.person(name, size, **options)
        seats = gm.post(f"{gm.home}invitations/", role="player")
        campaign = self._enter(player, re.search(r"/join/[\w-]+/", seats.text())[0]).url
        player.home = player.post(f"{campaign}people/new-knight/", name=knight, glory=1000).url
        return player

    def _enter(self, person, link):
        person.context.request.get(link)  # For the CSRF cookie.
        arrival = person.post(link, username=person.name, password1=PASSWORD, password2=PASSWORD)
        self._accounts[person.name] = person.context.cookies()
        return arrival
