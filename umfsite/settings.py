from pathlib import Path

import environ
import platformdirs

env = environ.Env()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates, static files and fixtures inside the package; a clone keeps them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
RULE_PACKS = ASSETS / "fixtures"

DATA_DIR = Path(env.str("UMF_DATA_DIR", default=platformdirs.user_data_dir("umf")))
PUBLIC_URL = env.str("UMF_URL", default="").rstrip("/")
CREATE_KEY = env.str("UMF_CREATE_KEY", default="")
RATE_LIMITS = env.str("UMF_RATE_LIMITS", default="on") != "off"
SECRET_KEY = env.str("UMF_SECRET_KEY", default="")
ALLOWED_HOSTS = ["*"]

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
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "umfsite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "umfsite.jinja.environment"},
    },
    # Only django-ninja's reference page is written in Django's own template language.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]
DATABASES = {"default": env.db_url("DATABASE_URL", default=f"sqlite:///{DATA_DIR / 'umf.sqlite3'}")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
CONTENT_SECURITY_POLICY = {"DIRECTIVES": {"default-src": ["'self'"]}}
