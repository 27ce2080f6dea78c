"""What an embedded site has stored, read without the product's help."""

import json
import sqlite3
from contextlib import closing

ADDED_BY_MIGRATING = {"auth_permission", "django_content_type", "sqlite_sequence"}


def sql(database, statement, *parameters):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(statement, parameters)]


def database_of(site):
    return site.folder / "data" / "groupdesk.sqlite3"


def stored_rows(database):
    tables = sql(
        database, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'django_migrations'"
    )
    rows = {table["name"]: sql(database, f"SELECT * FROM {table['name']} ORDER BY 1") for table in tables}
    rows["sqlite_sequence"] = [
        row
        for row in rows["sqlite_sequence"]
        if row["seq"] and not row["name"].startswith(("django_", "auth_perm"))
    ]
    return {
        name: [{key: _meaning(value) for key, value in row.items()} for row in rows[name]] for name in rows
    }


def _meaning(value):
    """PostgreSQL respells JSON."""
    try:
        return json.loads(value) if value[0] in "[{" else value
    except (TypeError, ValueError, IndexError):
        return value


def assert_kept(before, after):
    """Every row and field is as it was. A later version may have more tables and columns."""
    for table, rows in before.items():
        now = [{column: row[column] for column in rows[0]} for row in after[table]] if rows else after[table]
        if table in ADDED_BY_MIGRATING:
            now = [row for row in now if row in rows]
        assert now == rows, table


def stored_files(site):
    media = site.folder / "data" / "media"
    return {str(path.relative_to(media)): path.read_bytes() for path in media.rglob("*") if path.is_file()}
