"""Numbers as a book would set them."""


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def count(number: int, noun: str) -> str:
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def a_few(number: int, noun: str) -> str:
    """Such as "a chip" or "2 chips"."""
    return f"a {noun}" if number == 1 else count(number, noun)


def again(name: str, nth: int) -> str:
    """Tells repeats apart, and leaves the first as it would be if there were no more."""
    return name if nth == 1 else f"{name} {nth}"
