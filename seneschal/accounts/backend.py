from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet

from campaign.models import User
from campaign.prepared import prepared


class Backend(ModelBackend):
    """Django's own, with the query that every request makes compiled once."""

    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)


@prepared
def _user(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)
