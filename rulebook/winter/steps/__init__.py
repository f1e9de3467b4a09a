"""Each step is a function that takes a `Passage` a little further."""
