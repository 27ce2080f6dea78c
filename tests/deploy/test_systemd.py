"""systemd reads the units, and their commands run as plain processes."""

import re
import shlex
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.deploy.examples import adapted
from tests.support.needs import program
from tests.support.site import ROOT

pytestmark = pytest.mark.slow

INSTALLED = {"/opt/groupdesk/bin/groupdesk": sys.executable}


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    units = [*ROOT.glob("deploy/*.service"), *ROOT.glob("deploy/*.timer")]
    assert len(units) == 3
    for unit in units:
        (tmp_path / unit.name).write_text(adapted(unit, INSTALLED if unit.suffix == ".service" else {}))
    verify = [program("systemd-analyze"), "verify", *tmp_path.iterdir()]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_nightly_job_writes_the_days_backup_of_a_running_site(site, tmp_path):
    unit = adapted("deploy/groupdesk-backup.service", dict.fromkeys(INSTALLED, shlex.join(site.command)))
    (line,) = re.findall(r"^ExecStart=(.*)", unit, re.MULTILINE)
    command = shlex.split(line.replace("$$", "$").replace("%%", "%"))
    subprocess.run(command, env={**site.environment, "BACKUPS": str(tmp_path), "LC_TIME": "C"}, check=True)

    (backup,) = tmp_path.iterdir()
    assert re.fullmatch(r"[A-Z][a-z]{2}\.backup", backup.name)
    with ZipFile(backup) as archive:
        assert b'"desk"' in archive.read("tables/bots_bot.jsonl")
