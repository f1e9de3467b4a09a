"""The largest inputs accepted. Each is well above real use, and docs/limits.md lists them."""

NAME = 80
STAT_NAME = 60
NOTE = 1000
YEAR = 9999
AGE = 200
SCORE = 99
MODIFIER = 99
GLORY = 1_000_000
CHIPS = 999
STATS = 150
INVITATION_DAYS = 7
REQUEST_BYTES = 1_000_000
ID = 999_999_999
