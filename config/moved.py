"""Paths that a released version named in its settings or its manual, and that have moved since."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MODULES = {
    "bots.inbox.accepting": "bots.inbox.arrival",
    "tickets.desk": "tickets.pipeline",
    "tickets.desk.handler": "tickets.pipeline.handler",
    "tickets.desk.revisions": "tickets.pipeline.revisions",
    "tickets.orders.outbox": "tickets.actions.deliveries",
    "tickets.passed_over": "tickets.actions.manual_tickets",
    "tickets.review": "tickets.admin.review",
    "tickets.review.views": "tickets.admin.review.views",
    "tickets.staff": "tickets.chat",
    "tickets.staff.commands": "tickets.chat.commands",
    "tickets.staff.plain": "tickets.chat.plain_words",
}


class OldModules(MetaPathFinder, Loader):
    """Importing an old path gives the module itself, so its classes exist only once."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class Moved(str):
    """A path in a list of plug-ins that a site's `.remove()` or `.index()` also finds by its old name."""

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        module, _, name = str(other).rpartition(".")
        return str(self) in (other, f"{MODULES.get(module)}.{name}")

    def __ne__(self, other: object) -> bool:
        return not self == other
