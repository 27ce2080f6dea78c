from . import agents, connections, documents, runs

__all__ = ["agents", "connections", "documents", "runs"]
