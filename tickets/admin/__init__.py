from . import contexts, dispatch, incidents, orders, places, settings, targets, tickets

__all__ = ["contexts", "dispatch", "incidents", "orders", "places", "settings", "targets", "tickets"]
