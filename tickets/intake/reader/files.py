"""The data files under words/."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).with_name("words")


@cache
def load(name: str) -> dict[str, Any]:
    # The base loader reads every value as text, so "no" and "off" stay words.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    data: dict[str, Any] = yaml.load((FOLDER / f"{name}.yaml").read_text("utf-8"), loader)
    return data
