from . import contexts, dispatch, incidents, orders, settings, targets, tickets

__all__ = ["contexts", "dispatch", "incidents", "orders", "settings", "targets", "tickets"]
