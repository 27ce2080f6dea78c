"""Statements that are compiled once.

On a message's path the ORM spends several times longer writing a statement than the database spends running
it. Use these only there, where a profile asks for it. They are in the lowest package so that all can.
"""

from .reading import first, prepared
from .writing import insert, update

__all__ = ["first", "insert", "prepared", "update"]
