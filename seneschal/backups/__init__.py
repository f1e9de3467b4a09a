"""Keeping years of play safe: backups, restoring, and opening the data after an upgrade."""
