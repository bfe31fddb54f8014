"""Reads the environment for the settings, and says in one line what is wrong with a value."""

import ipaddress
import os
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from rules.common.sizes import parse_size

_SQLITE = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    # An evening uses more kinds of query than the usual 128, and some take longer to compile than to run.
    "cached_statements": 512,
}
_POSTGRESQL = {
    "connect_timeout": 5,
    # Keepalives notice a database that vanished without closing the connection.
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    # Planning our small queries costs PostgreSQL more than running them, so it keeps the plans.
    "server_side_binding": True,
    "prepare_threshold": 2,
}


def database(data_folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(data_folder / "umf.sqlite3")}
    if url := os.environ.get("DATABASE_URL"):
        try:
            with warnings.catch_warnings(action="ignore"):
                config = environ.Env.db_url_config(url)
        except (ValueError, ImproperlyConfigured):
            config = {}
    engine = config.get("ENGINE", "").removeprefix("django.db.backends.")
    if engine not in ("sqlite3", "postgresql") or config["NAME"] in ("", ":memory:"):
        raise ImproperlyConfigured("DATABASE_URL must be postgres://USER:PASSWORD@HOST:PORT/NAME or sqlite:////PATH.")
    options = {**(_SQLITE if engine == "sqlite3" else _POSTGRESQL), **config.get("OPTIONS", {})}
    return {**config, "OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": engine == "postgresql"}


def public_url() -> str:
    url = os.environ.get("UMF_URL", "").strip().rstrip("/").lower()
    if not url:
        return ""
    try:
        parts = urlsplit(url)
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        if usual_port and parts.hostname and url == f"{parts.scheme}://{parts.netloc}" and "@" not in url:
            # Browsers leave the usual port out of the Origin header.
            return url.removesuffix(f":{usual_port}") if parts.port else url
    except ValueError:
        pass
    raise ImproperlyConfigured("UMF_URL must be an address with no path, such as https://umf.example.org.")


def allowed_hosts(url: str) -> list[str]:
    """The hosts to answer to. Without a public address, a laptop takes whatever name the network gives it."""
    host = urlsplit(url).hostname
    return [f"[{host}]" if ":" in host else host, "localhost", "127.0.0.1", "[::1]"] if host else ["*"]


def trusted_proxies() -> list[str]:
    entries = os.environ.get("UMF_TRUSTED_PROXIES", "").replace(",", " ").split()
    try:
        return [str(ipaddress.ip_network(entry)) for entry in entries]
    except ValueError as error:
        raise ImproperlyConfigured(f"UMF_TRUSTED_PROXIES takes addresses or networks: {error}.") from error


def log_level() -> str:
    level = (os.environ.get("UMF_LOG_LEVEL") or "info").upper()
    if level not in ("INFO", "WARNING", "ERROR"):
        raise ImproperlyConfigured("UMF_LOG_LEVEL must be info, warning or error.")
    return level


def size(name: str, default: str, least: int = 0) -> int:
    with suppress(ValueError):
        if (count := parse_size(os.environ.get(name) or default)) >= least:
            return count
    raise ImproperlyConfigured(f"{name} must be a size with its unit, such as 500MB or 5GB.")
