"""systemd reads the units, and their commands run as plain processes."""

import subprocess
import sys

from tests.deploy.examples import adapted
from tests.support.needs import program
from tests.support.site import ROOT

INSTALLED = {"/opt/groupdesk/bin/groupdesk": sys.executable}


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    units = [*ROOT.glob("deploy/*.service"), *ROOT.glob("deploy/*.timer")]
    assert len(units) == 3
    for unit in units:
        (tmp_path / unit.name).write_text(adapted(unit, INSTALLED if unit.suffix == ".service" else {}))
    verify = [program("systemd-analyze"), "verify", *tmp_path.iterdir()]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
