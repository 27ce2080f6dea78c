from tests.fakes.model import agent, model, provider  # noqa: F401
