"""What each release left on disk, which every later one must open whole."""
