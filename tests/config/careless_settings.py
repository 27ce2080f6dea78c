"""Settings with a plug-in that fails as careless code does: with a person's words in the error."""

from config.settings import *  # noqa: F403
from config.settings import SENDER_HANDLERS

SENDER_HANDLERS = ["tests.config.test_logs.Careless", *SENDER_HANDLERS]
