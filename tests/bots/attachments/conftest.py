from tests.fakes.photos import photo_host  # noqa: F401
