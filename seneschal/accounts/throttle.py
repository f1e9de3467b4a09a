"""Slows down guessing. No allowance belongs to an account, or a stranger could spend it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from math import ceil

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign import limits
from campaign.models import User
from rulebook.words import count
from seneschal.accounts.devices import known_device, network_of
from seneschal.models import Attempt


class TooMany(Exception):
    def __init__(self, what: str, seconds: float, advice: str = "") -> None:
        self.seconds = max(1, ceil(seconds))
        minutes = ceil(self.seconds / 60)
        wait = count(minutes, "minute") if minutes > 1 else count(self.seconds, "second")
        super().__init__(f"Too many {what}. Try again in {wait}{advice}.")


@contextmanager
def signing_in(request: HttpRequest, name: str, user: User | None) -> Iterator[None]:
    """Around the check of a password, which raises if it is wrong."""
    if user and (device := known_device(request, user)):
        attempt = _try_password(f"device {device}")
    else:
        attempt = _try_as_a_stranger(network_of(request), name)
    yield
    attempt.delete()


@contextmanager
def confirming(request: HttpRequest) -> Iterator[None]:
    """Around the check of a password that is asked of someone who is signed in already."""
    attempt = _try_password(f"session {request.session.session_key}")
    yield
    attempt.delete()


def count_wrong_link(request: HttpRequest) -> None:
    """A good link is never held up. It can't be guessed, and whoever has one may need it."""
    _try(f"links from {network_of(request)}", limits.WRONG_LINKS, "links that don't work")


def count_sign_up(request: HttpRequest, invitation: int) -> None:
    """Counted for each invitation, so only those who hold it can spend its allowance."""
    source = f"invitation {invitation} from {network_of(request)}"
    _try(source, limits.SIGN_UPS, "tries at this invitation", ", or ask your GM for another")


def _try_password(source: str) -> Attempt:
    return _try(source, limits.WRONG_PASSWORDS, "wrong passwords")


def _try(source: str, most: int, what: str, advice: str = "") -> Attempt:
    attempt = Attempt(source=_key(source))
    return _admit(attempt, [(Attempt.objects.filter(source=attempt.source), most)], what, advice)


def _try_as_a_stranger(network: str, name: str) -> Attempt:
    attempt = Attempt(source=_key(f"passwords from {network}"), target=_key(name.casefold()))
    from_here = Attempt.objects.filter(source=attempt.source)
    at_this_name = Attempt.objects.filter(target=attempt.target)
    # Guesses from many addresses narrow the allowance of each, and never shut out a new one.
    besieged = _wait(at_this_name, limits.WRONG_PASSWORDS_IN_ALL)
    most = limits.WRONG_PASSWORDS_UNDER_SIEGE if besieged else limits.WRONG_PASSWORDS
    allowances = [(from_here & at_this_name, most), (from_here, limits.WRONG_PASSWORDS_IN_ALL)]
    advice = ", use a browser that you have signed in on before, or ask the server's owner for help"
    return _admit(attempt, allowances, "wrong passwords", advice)


def _admit(
    attempt: Attempt, allowances: list[tuple[QuerySet[Attempt], int]], what: str, advice: str
) -> Attempt:
    """Store an attempt before it is judged, so that guesses sent all at once count each other."""

    def longest_wait() -> float:
        return max(_wait(made.exclude(pk=attempt.pk), most) for made, most in allowances)

    # Looking first means that a flood of refused attempts writes nothing, and delays no roll.
    if not (wait := longest_wait()):
        now = timezone.now()
        Attempt.objects.filter(expires__lte=now).delete()
        attempt.expires = now + timedelta(minutes=limits.ATTEMPT_MINUTES)
        attempt.save()
        if not (wait := longest_wait()):
            return attempt
        attempt.delete()
    raise TooMany(what, wait, advice)


def _wait(made: QuerySet[Attempt], most: int) -> float:
    """Seconds until fewer than `most` of these attempts still count."""
    now = timezone.now()
    with suppress(IndexError):
        deciding = made.filter(expires__gt=now).order_by("-expires")[most - 1]
        return (deciding.expires - now).total_seconds()
    return 0


def _key(text: str) -> str:
    return salted_hmac("attempt", text, algorithm="sha256").hexdigest()
