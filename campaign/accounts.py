from campaign.models import User


def account_named(name: str) -> User | None:
    """Phones change the case of what is typed, and no two names differ by case alone."""
    if exact := User.objects.filter(username=name).first():
        return exact
    # Not by `iexact`, which on SQLite knows the case of unaccented letters only.
    names = User.objects.values_list("pk", "username")
    alike = [pk for pk, each in names if each.casefold() == name.casefold()]
    return User.objects.filter(pk__in=alike).first()
