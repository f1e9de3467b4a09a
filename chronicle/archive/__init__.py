"""A whole campaign as one file, for moving it to another server. See docs/archive.md."""
