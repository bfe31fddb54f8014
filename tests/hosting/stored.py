"""Reads a server's database with the plain drivers, sharing no code with the backups."""

import json
import sqlite3
from contextlib import closing

import psycopg


def query(server, sql):
    url = server.environment.get("DATABASE_URL")
    with closing(psycopg.connect(url) if url else sqlite3.connect(server.data / "umf.sqlite3")) as database:
        cursor = database.execute(sql)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]


def column(server, sql):
    return [value for row in query(server, sql) for value in row.values()]


def log_of(server):
    return column(server, "SELECT id FROM campaigns_entry ORDER BY seq")


# A running server writes these twice a minute, which may fall between a backup and its comparison.
_UNSTEADY = {"campaigns_campaign": dict.fromkeys(("size", "size_seq", "measured_at"))}


def every_row(server):
    if "DATABASE_URL" in server.environment:
        tables = column(server, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    else:
        tables = column(server, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'")
    return {
        table: sorted(
            (_comparable(row) | _UNSTEADY.get(table, {}) for row in query(server, f'SELECT * FROM "{table}"')),
            key=lambda row: row["id"],
        )
        for table in tables
        if table != "django_migrations"
    }


def _comparable(row):
    """SQLite keeps JSON as text, and PostgreSQL reorders an object's keys."""
    return {
        name: json.loads(value) if str(value)[:2] in ('{"', "[{", "[[") and isinstance(value, str) else value
        for name, value in row.items()
    }
