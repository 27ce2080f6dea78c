"""Every page that staff use. Importing this package registers its model admins."""

from . import contexts, dispatch, incidents, orders, settings, targets, tickets
from .places import locations

__all__ = ["contexts", "dispatch", "incidents", "locations", "orders", "settings", "targets", "tickets"]
