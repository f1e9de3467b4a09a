class Refusal(ValueError):
    """Something the rules don't allow. The message is written for the person who asked."""
