from .contexts import ContextItem, MessageContext
from .incidents import Incident, PlannedOutage
from .settings import ConversationSettings, IntakeSettings, SiteWord
from .tickets import Reporter, Ticket

__all__ = [
    "ContextItem",
    "ConversationSettings",
    "Incident",
    "IntakeSettings",
    "MessageContext",
    "PlannedOutage",
    "Reporter",
    "SiteWord",
    "Ticket",
]
