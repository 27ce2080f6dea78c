from . import contexts, incidents, settings, tickets

__all__ = ["contexts", "incidents", "settings", "tickets"]
