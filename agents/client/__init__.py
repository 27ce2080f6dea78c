"""The client for OpenAI-compatible chat completions."""

from .calls import check_provider, complete
from .errors import ContextOverflow, ModelError
from .wire import Completion, Request

__all__ = ["Completion", "ContextOverflow", "ModelError", "Request", "check_provider", "complete"]
