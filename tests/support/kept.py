"""Folders that take seconds to make, kept between runs under a hash of the files that they depend on."""

import hashlib
import shutil
import time
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ["agents", "bots", "common", "config", "tickets", "topics"]
CACHE = user_cache_path("groupdesk-tests", ensure_exists=True)
UNUSED_SECONDS = 86_400


@cache
def hash_of(*patterns):
    digest = hashlib.sha256()
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def migrations_hash():
    """Libraries bring migrations too."""
    return hash_of("constraints.txt", *(f"{package}/migrations/*.py" for package in PACKAGES))


def source_hash():
    return hash_of("constraints.txt", "tests/support/site*.py", *(f"{each}/**/*.py" for each in PACKAGES))


def kept_folder(name, fill):
    """`fill(folder)` runs once, however many runs and workers ask at the same time."""
    folder = CACHE / name
    done = folder / "done"
    with FileLock(CACHE / f"{name}.lock"):
        if not done.exists():
            _forget_unused()
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            fill(folder)
        done.touch()
    return folder


def _forget_unused():
    with FileLock(CACHE / "forgetting.lock"):
        for done in list(CACHE.glob("*/done")):
            if done.stat().st_mtime < time.time() - UNUSED_SECONDS:
                shutil.rmtree(done.parent)
                (CACHE / f"{done.parent.name}.lock").unlink(missing_ok=True)
