"""Measures a real site, and prints each figure beside its target. See docs/developers/performance.md."""

import argparse
import os
import sys
from contextlib import redirect_stdout
from importlib import import_module

import django

from tests.bench.figures import HEADING

SCENARIOS = ["intake", "chat", "models", "floods", "stalls", "size"]
LONG_SCENARIOS = ["memory", "replay"]
MODES = ["embedded", "scaled"]


def scenario(name):
    if name not in SCENARIOS + LONG_SCENARIOS:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(SCENARIOS + LONG_SCENARIOS)}")
    return name


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument(
        "scenarios",
        nargs="*",
        type=scenario,
        metavar="SCENARIO",
        help=f"default: {' '.join(SCENARIOS)}; only when named: {' '.join(LONG_SCENARIOS)}",
    )
    parser.add_argument("--mode", choices=MODES, help="default: both")
    parser.add_argument("--messages", type=int, default=100_000, help="for `memory`; default: %(default)s")
    parser.add_argument(
        "--keep", metavar="FOLDER", help="for `size`: keep the large sites here, and reuse them"
    )
    options = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    table = sys.stdout
    print(HEADING, flush=True)
    with redirect_stdout(sys.stderr):  # the sites' logs
        for name in options.scenarios or SCENARIOS:
            for mode in [options.mode] if options.mode else MODES:
                for figure in import_module(f"tests.bench.{name}").measure(mode, options):
                    print(figure.row(mode), file=table, flush=True)


main()
