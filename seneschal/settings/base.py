"""Settings for `manage.py`. The `seneschal` command adds those in `served`."""

from pathlib import Path

from campaign import limits
from seneschal import data_folder
from seneschal.settings.databases import *  # noqa: F403
from seneschal.settings.environment import env
from seneschal.settings.hosts import *  # noqa: F403
from seneschal.settings.keys import *  # noqa: F403
from seneschal.settings.logs import *  # noqa: F403

DATA = data_folder.location()
DEBUG = env("SENESCHAL_DEBUG")

# A wheel carries the templates and static files inside this package, and a checkout beside it.
_package = Path(__file__).resolve().parent.parent
_files = _package if (_package / "templates").is_dir() else _package.parent

INSTALLED_APPS = [
    "seneschal",
    "chronicle",
    "chronicle.review",
    "winter",
    "rolls",
    "characters",
    "campaign",
    "campaign.stream",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "seneschal.headers.CompressPages",
    "seneschal.headers.content_security_policy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaign.middleware.AnswersMiddleware",
    "seneschal.accounts.middleware.PaceMiddleware",
]
ROOT_URLCONF = "seneschal.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_files / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["campaign.templatetags.table"],
            "context_processors": ["django.template.context_processors.request"],
        },
    }
]
FORM_RENDERER = "campaign.fields.Renderer"

# Cards, recaps and the chronicle's deeds are cached. All come from entries, which never change.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 4000},
    }
}

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["seneschal.accounts.backend.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "seneschal.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "seneschal.errors.stale_page"

# Invitations and reset links are addresses, so no other site is told which page a link was on.
SECURE_REFERRER_POLICY = "same-origin"
WRITES_A_MINUTE = env("SENESCHAL_WRITES_A_MINUTE")
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.FORM_BYTES

STATIC_URL = "/static/"
STATICFILES_DIRS = [_files / "static"]
STATIC_ROOT = DATA / "static"
STATIC_ROOT.mkdir(exist_ok=True)
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

USE_I18N = False
TIME_ZONE = "UTC"
