import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def private_file(path: Path) -> Iterator[Path]:
    """A draft that only this user can read. It becomes `path` once it is whole and on the disk."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    draft = Path(name)
    try:
        with open(descriptor, "wb") as file:  # noqa: PTH123
            yield draft
            os.fsync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
