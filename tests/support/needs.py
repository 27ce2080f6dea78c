import os

import pytest


def missing(reason):
    """Skip the test and say why. CI has everything, so there it fails instead."""
    if os.environ.get("CI"):
        pytest.fail(f"CI skips nothing: {reason}")
    pytest.skip(reason)
