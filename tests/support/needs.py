import os
import shutil

import pytest


def missing(reason):
    """Skip the test and say why. CI has everything, so there it fails instead."""
    if os.environ.get("CI"):
        pytest.fail(f"CI skips nothing: {reason}")
    pytest.skip(reason)


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or missing(f"{name} is not on PATH")
