"""Server-sent events that bring each new entry to every open page of its campaign."""
