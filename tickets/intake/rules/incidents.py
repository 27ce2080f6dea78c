"""One outage is one item: which tickets stand together in the queue."""

import re
from datetime import timedelta

from tickets.intake.reading import Fault, Intent
from tickets.intake.rules.state import Ticket

ONE_TIME = timedelta(hours=1)  # between one report of an outage and the next

# What a whole building loses at once, by the things that people name for it.
SUPPLIES = {
    "water": "water",
    "hot_water": "hot water",
    "boiler": "hot water",
    "power": "power",
    "heating": "heating",
    "radiator": "heating",
    "aircon": "cooling",
    "gas_supply": "gas",
    "network": "network",
}
# A supply that is tainted, leaks or is noisy is not out.
SYMPTOMS = {
    "tainted": re.compile(r"[黄浑浊锈脏臭味渣]|\b(?:yellow|brown|rust|cloudy|murky|dirty|muddy|smell|tast)"),
    "leaking": re.compile(r"[漏滴渗]|\b(?:leak|drip)"),
    "noisy": re.compile(r"[响吵]|\b(?:nois|bang|rattl|knock)"),
}


def outage_of(fault: Fault) -> tuple[str, str] | None:
    """The supply and what is wrong with it, if the fault is one that neighbours may have too."""
    supply = next((SUPPLIES[thing] for thing in fault.things if thing in SUPPLIES), None)
    if not supply or fault.intent is not Intent.REPAIR or fault.emergency:
        return None
    words = fault.description.casefold()
    symptom = next((name for name, pattern in SYMPTOMS.items() if pattern.search(words)), "out")
    return (supply, symptom) if symptom in ("out", "tainted") else None


def is_one_outage(one: Ticket, other: Ticket) -> bool:
    """Whether two tickets of one site, neither of them closed, belong to one incident."""
    if not {one.key, one.fault.same_as}.isdisjoint({other.key, other.fault.same_as} - {""}):
        return True
    outage = outage_of(one.fault)
    return (
        outage is not None
        and outage == outage_of(other.fault)
        and abs(one.opened_at - other.opened_at) <= ONE_TIME
        and set(one.reporters).isdisjoint(other.reporters)
        and len({_building(one.fault), _building(other.fault)} - {""}) <= 1
    )


def _building(fault: Fault) -> str:
    place = fault.place
    return ((place.listing and place.listing.building) or place.building) if place else ""
