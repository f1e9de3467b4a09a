"""Someone at the table, with a browser of their own."""

import re
import time

from playwright.sync_api import expect

PATIENCE_MS = 20_000
DOUBLE_TAP_SECONDS = 0.45
"""A page takes the same button twice within this time as one tap."""

_MARK_WHILE_BUSY = """
let waiting = 0;
const add = (step) => document.documentElement.toggleAttribute("data-busy", (waiting += step) > 0);
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  add(1);
  xhr.addEventListener("loadend", () => xhr.getResponseHeader("HX-Redirect") || add(-1));
});
"""


class Person:
    def __init__(self, name, context):
        self.name, self.context, self.home = name, context, "/"
        self.taps = 0
        """Every press of a button or link so far, and every field filled in."""
        self._errors, self._excuses, self._last_roll = [], [], (None, 0)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_MARK_WHILE_BUSY)
        context.on("console", self._hear)
        context.on("weberror", lambda error: self._errors.append(str(error.error)))
        self.page = context.new_page()

    def _hear(self, message):
        # Chromium reports a breach of the CSP in this way too.
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")

    @property
    def complaints(self):
        return [
            f"{self.name}'s console: {error}"
            for error in self._errors
            if not any(re.search(excuse, error) for excuse in self._excuses)
        ]

    def may_be_refused(self, status=422):
        """Chromium logs every such status as an error, even when the page handles it."""
        self._excuses.append(f"responded with a status of {status}")

    def may_be_signed_out(self):
        """The page's stream is then answered with the page for signing in."""
        self._excuses.append("^EventSource's response has a MIME type")

    def may_lose_the_connection(self):
        self._excuses.append("net::ERR_|^htmx:(sendError|afterRequest)")

    @property
    def answer(self):
        """The result of the last thing done."""
        return self.page.locator(".answer")

    @property
    def panel(self):
        """The form that is open in place."""
        return self.page.locator(".panel")

    @property
    def cards(self):
        """The log's entries, newest first."""
        return self.page.locator("[role=log] > article")

    @property
    def waiting(self):
        return self.page.locator("#wanted")

    def card(self, text):
        """The newest entry that says this, held by its number once it has arrived."""
        number = self.cards.filter(has_text=text).first.get_attribute("data-number")
        return self.page.locator(f"#e{number}")

    def stat(self, name):
        """A stat's button on the sheet. It reads as its name, score, chance and check."""
        return self.page.locator(f'#stats [name="stat"][value="{name}"]').last

    def sees(self, *texts, within=None):
        for text in texts:
            expect(within or self.page.locator("main")).to_contain_text(text)

    def has(self, stat, score, check=""):
        expect(self.stat(stat).locator("b")).to_have_text(str(score))
        expect(self.stat(stat).locator(".mark")).to_have_text(check)

    def visit(self, address=None):
        self.page.goto(address or self.home)

    def post(self, address, **fields):
        """Send a form without drawing it, for what a journey needs but isn't about."""
        token = next(c["value"] for c in self.context.cookies() if c["name"].endswith("csrftoken"))
        response = self.context.request.post(address, form={"csrfmiddlewaretoken": token, **fields})
        assert response.ok, response.text()
        return response

    def control(self, name, within=None):
        """The button or link whose name starts with these words."""
        # Asking by role would work out the names of all the hundreds of buttons on a screen.
        scope, words = within or self.page, r"\s+".join(map(re.escape, name.split()))
        worded = scope.locator("button, a", has_text=re.compile(rf"^\s*{words}(?!\w)"))
        return worded.or_(scope.locator(f'[aria-label="{name}"]')).filter(visible=True).first

    def tap(self, target, within=None):
        """Press a control, given as a locator or by name, and wait for what that asked for."""
        target = self.control(target, within) if isinstance(target, str) else target
        target.click()
        self.taps += 1
        self.settle()

    def settle(self):
        self.page.locator("html:not([data-busy])").wait_for(state="attached")
        self.page.wait_for_load_state()

    def fill(self, fields, within=None):
        """Fill in fields by their labels: text, an option's words, or True to tick."""
        for label, value in fields.items():
            field = (within or self.page).get_by_label(label, exact=True)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.matches('select')"):
                field.select_option(label=value)
            else:
                field.fill(str(value))
            self.taps += 1

    def use(self, tool, fields, submit, within=None):
        """Open a form in place, fill it in and send it."""
        self.tap(tool, within)
        self.fill(fields, self.panel)
        self.tap(submit, self.panel)

    def use_own_dice(self, own=True):
        self.fill({"I rolled my own dice": own})

    def roll(self, stat, *faces):
        """Roll from the sheet. Faces need `use_own_dice` first."""
        last, when = self._last_roll
        if last == stat:
            self.page.wait_for_timeout(max(when + DOUBLE_TAP_SECONDS - time.monotonic(), 0) * 1000)
        self.tap(self.stat(stat))
        self._last_roll = stat, time.monotonic()
        self.show_dice(*faces)

    def show_dice(self, *faces):
        for face in faces:
            self.tap(self.page.locator(".pad .keys button").nth(face - 1))

    def buy(self, outcome, passion):
        self.tap(f"{outcome} for", self.answer)
        self.tap(passion, self.panel)

    def edit(self, scores):
        """From the sheet, change these scores and come back."""
        self.tap("Edit")
        self.fill(scores)
        self.tap("Save changes")
