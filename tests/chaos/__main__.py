"""Sends reports to a site while breaking it, and checks that it kept its promises."""

import argparse
import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.chaos.running import WAYS, run  # noqa: E402

parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
parser.add_argument("--seed", type=int, default=1, help="sets the reports and the order of the faults")
parser.add_argument("--seconds", type=float, default=0, help="how long; at least one of each fault")
parser.add_argument("--lease", type=float, default=3, help="seconds; a real site has 15")
parser.add_argument("--way", choices=WAYS, help="default: both, side by side")
options = parser.parse_args()

folder = Path(tempfile.mkdtemp(prefix="groupdesk-chaos-"))
print(f"Seed {options.seed}. If it fails, the sites and their logs stay in {folder}.", flush=True)
ways = [options.way] if options.way else WAYS
run_one = partial(run, seed=options.seed, seconds=options.seconds, lease=options.lease, folder=folder)
with ProcessPoolExecutor(len(ways), get_context("fork")) as processes:  # Ctrl-C reaches each of them
    runs = [processes.submit(run_one, way) for way in ways]
problems = [problem for each in runs for problem in each.result()]
if problems:
    sys.exit("\n".join(problems))
shutil.rmtree(folder)
print("Every promise was kept.")
