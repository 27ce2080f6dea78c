"""Every page that staff use. Importing this package registers its model admins."""

# ruff: noqa: F401
from . import (
    announcements,
    answers,
    bot_deletion,
    contexts,
    dispatch,
    incidents,
    orders,
    outages,
    settings,
    targets,
    tickets,
    wording,
)
from .flags import admin
from .places import locations
