"""Times every page and action over HTTP. docs/speed.md gives the method."""
