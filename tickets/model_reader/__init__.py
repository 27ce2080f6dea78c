"""Reading with a language model. The model only interprets, and the same rules decide."""

from tickets.model_reader.reader import ModelReader

__all__ = ["ModelReader"]
