"""Resident memory over a long run of intake."""

from tests.bench.figures import Figure, rounded
from tests.bench.intake import check_tickets, handle
from tests.bench.sites import running_site
from tests.bench.traffic import Traffic

SAMPLES = 10
BURST = 1000


def measure(mode, options):
    with running_site(mode) as site:
        traffic, sizes = Traffic(), []
        part = options.messages // SAMPLES
        for _ in range(SAMPLES):
            for sent in range(0, part, BURST):
                handle(site, traffic.mixed(min(BURST, part - sent)))
            sizes.append(site.mebibytes())
            print(f"{mode}: {sizes[-1]:.1f} MiB after {part * len(sizes):,} messages", flush=True)
        check_tickets(site, traffic)
    name = f"Memory after {part * SAMPLES:,} messages, against after {part * 2:,}"
    series = f"MiB after each tenth: {', '.join(map(rounded, sizes))}"
    yield Figure(name, (sizes[-1] / sizes[1] - 1) * 100, "% more", at_most=5, note=series)
