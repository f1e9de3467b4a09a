from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaign import limits
from campaign.accounts import account_named
from campaign.models import User
from seneschal.backups.errors import explained
from seneschal.backups.upgrading import require_current_data
from seneschal.models import SignInLink

USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a link that sets a new password for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the name that they sign in with")

    @explained()
    def handle(self, *args: Any, name: str, **options: Any) -> None:
        require_current_data()
        if not (user := account_named(name)):
            names = User.objects.order_by("username").values_list("username", flat=True)
            raise CommandError(f"No account is called “{name}”. There are: {', '.join(names)}")
        link = (settings.PUBLIC_URL or USUAL_ADDRESS) + SignInLink.objects.issue_reset(user)
        self.stdout.write(f"A new password for {user}: {link}")
        self.stdout.write(f"The link works once, for {limits.INVITATION_DAYS} days.")
        if not settings.PUBLIC_URL:
            self.stdout.write(f"If the server isn't at {USUAL_ADDRESS}, put its address instead.")
