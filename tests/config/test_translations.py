import gettext
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.needs import missing
from tests.support.site import ROOT

PACKAGES = ["agents", "bots", "common", "config", "tickets", "topics"]
CATALOG = "locale/zh_Hans/LC_MESSAGES/django"


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """A copy of the source whose catalogs have just been brought up to date."""
    if not shutil.which("xgettext"):
        missing("gettext is not on PATH")
    copy = tmp_path_factory.mktemp("source")
    for folder in [*PACKAGES, "templates"]:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "manage.py", copy)
    command = [sys.executable, "manage.py", "makemessages", "--locale=zh_Hans", "--settings=config.settings"]
    subprocess.run(command, cwd=copy, check=True, capture_output=True)
    return copy


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("package", PACKAGES)
@pytest.mark.parametrize("lacking", ["--untranslated", "--only-fuzzy"])
def test_every_string_has_its_chinese(extracted, package, lacking):
    listed = output_of(
        "msgattrib", lacking, "--no-obsolete", "--no-wrap", extracted / package / f"{CATALOG}.po"
    )
    assert re.findall(r"^msgid .*", listed, re.MULTILINE) == []


@pytest.mark.parametrize("package", PACKAGES)
def test_the_compiled_catalog_is_up_to_date(extracted, package, tmp_path):
    def entries(path):
        with path.open("rb") as file:
            return gettext.GNUTranslations(file)._catalog | {"": "the header"}

    output_of("msgfmt", "--check-format", "-o", tmp_path / "fresh.mo", extracted / package / f"{CATALOG}.po")
    assert entries(ROOT / package / f"{CATALOG}.mo") == entries(tmp_path / "fresh.mo")
