"""Sites with a year of history, made once and kept if the options name a folder."""

import shutil
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.bench.sites import stopped_site
from tests.support.databases import POSTGRES_URL


@contextmanager
def large_site(mode, messages, *, keep):
    with ExitStack() as stack:
        parent = keep or stack.enter_context(tempfile.TemporaryDirectory(prefix="groupdesk-bench-"))
        folder = Path(parent).resolve() / f"{mode}-{messages}"
        token = folder / "token"  # written last, so it says that the history is whole
        if not token.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
        (folder / "log").write_text("")
        database = _kept_database(messages, anew=not token.exists()) if keep and mode == "scaled" else None
        site = stack.enter_context(stopped_site(mode, folder=folder, database=database))
        if not token.exists():
            secret = site.set_up()
            site.python(f"from tests.bench.history import seed; seed({messages})")
            token.write_text(secret)
        site.api.headers["Authorization"] = f"Bearer {token.read_text()}"
        yield site


def _kept_database(messages, *, anew):
    server, name = urlsplit(POSTGRES_URL), f"groupdesk_bench_{messages}"
    if anew:
        with psycopg.connect(server._replace(path="/postgres").geturl(), autocommit=True) as admin:
            admin.execute(f"DROP DATABASE IF EXISTS {name}")
            admin.execute(f"CREATE DATABASE {name}")
    return server._replace(path=f"/{name}").geturl()
