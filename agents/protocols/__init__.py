"""The two ways in which a model asks for a tool."""

from agents.models import Agent

from .base import Dialect, Malformed
from .native import Native
from .react import ReAct

DIALECTS: dict[str, Dialect] = {Agent.Protocol.TOOLS: Native(), Agent.Protocol.REACT: ReAct()}

__all__ = ["DIALECTS", "Dialect", "Malformed"]
