"""Reading with a language model. The model only interprets, and the same rules decide."""

from tickets.pipeline.model_reader.reader import ModelReader

__all__ = ["ModelReader"]
