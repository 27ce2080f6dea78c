"""Scoring the desk on labelled days, conversations and single messages, with no database."""

from tickets.intake.evaluation.conversations import START, Conversation, Label, Line, read_cases, score
from tickets.intake.evaluation.days import read_days, score_days
from tickets.intake.evaluation.scores import BadCase, Score, occurs, plain

__all__ = [
    "START",
    "BadCase",
    "Conversation",
    "Label",
    "Line",
    "Score",
    "occurs",
    "plain",
    "read_cases",
    "read_days",
    "score",
    "score_days",
]
