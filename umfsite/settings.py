import os
from pathlib import Path

from csp.constants import NONE, SELF

from umfsite import environment, folders

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a clone keeps them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = folders.data_folder()
SECRET_KEY = folders.secret_key()
PUBLIC_URL = environment.public_url()
# `umf serve --lan` sets these two for itself and its workers.
LAN = os.environ.get("UMF_LAN") == "on"
LAN_URL = os.environ.get("UMF_LAN_URL", "")
CREATE_KEY = os.environ.get("UMF_CREATE_KEY", "")
RATE_LIMITS = os.environ.get("UMF_RATE_LIMITS") != "off"
CAMPAIGN_QUOTA = environment.size("UMF_QUOTA", "5GB", least=1)
DISK_FLOOR = environment.size("UMF_DISK_FLOOR", "500MB")
# For tests: an address on this machine that takes Discord's place.
DISCORD_STAND_IN = os.environ.get("UMF_DISCORD_STAND_IN", "")
TRUSTED_PROXIES = environment.trusted_proxies()
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
    "rules",
    "campaigns",
    "characters",
    "table",
    "exchange",
    "umfsite",
]
MIDDLEWARE = [
    # First, because an error's reply depends on it wherever the error arises.
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "umfsite.web.middleware.content_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "umfsite.web.logs.log_requests",
    "umfsite.web.middleware.CompressText",
    "umfsite.web.middleware.private_by_default",
    "umfsite.web.middleware.mark_fragments",
    "umfsite.web.middleware.known_hosts_only",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "umfsite.web.errors.DatabaseFaults",
    "campaigns.web.middleware.CsrfForCookies",
    "campaigns.web.middleware.limit_rates",
    "campaigns.web.middleware.SeatMiddleware",
    "campaigns.seats.own_rules.OpenOwnRules",
    "campaigns.safety.reference.PauseOnRules",
]
# Holds only the counts of campaigns.rates.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}}
ROOT_URLCONF = "umfsite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "umfsite.web.jinja.environment"},
    },
]

STATIC_URL = "/static/"
STATIC_ROOT: Path | None = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "umfsite.assets.finders.FontFinder",
    "umfsite.assets.finders.LeafletFinder",
]
STORAGES = {"staticfiles": {"BACKEND": "umfsite.assets.storage.HashedStorage"}}

ALLOWED_HOSTS = environment.allowed_hosts("" if LAN else PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "umfsite.web.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
# "no-referrer" would fail Django's CSRF check.
SECURE_REFERRER_POLICY = "same-origin"
HTTPS = PUBLIC_URL.startswith("https://")
# With --lan, phones on the network use plain HTTP beside those who come by the public address.
_ONLY_HTTPS = HTTPS and not LAN
SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = _ONLY_HTTPS
SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://") if HTTPS else None
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$", "^check(/stream)?$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# Browsers ignore this header over plain HTTP, with an error in the console of every phone at the table.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _ONLY_HTTPS else None
# HSTS for subdomains and preloading would bind the host's other sites, which is not ours to decide.
# The check for CSRF middleware (W003) knows Django's class by name, and not our subclass of it.
SILENCED_SYSTEM_CHECKS = ["security.W003", "security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"discreet": {"()": "umfsite.web.logs.Discreet"}},
    "formatters": {
        "plain": {
            "class": "umfsite.web.logs.InUtc",
            "format": "%(asctime)s %(levelname)s %(message)s",
            "datefmt": "%Y-%m-%dT%H:%M:%SZ",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["discreet"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "umf": {"level": environment.log_level()}},
}
