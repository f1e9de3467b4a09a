from seneschal import data_folder

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.location() / "seneschal.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL, so that an answered roll survives a power cut as well as a crash.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A transaction that reads before it writes would otherwise fail without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
