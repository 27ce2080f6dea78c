from . import agents, connections, documents, runs  # noqa: F401
