"""Tokens, their cost, and the daily caps."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self

from django.db import connection
from django.utils import timezone

from agents.models import DailyUsage, Provider


@dataclass(frozen=True)
class Usage:
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int = 0
    cost: Decimal = Decimal(0)

    @classmethod
    def priced(cls, provider: Provider, *, prompt: int, completion: int, cached: int) -> Self:
        cached = min(cached, prompt)
        cached_price = provider.cached_input_price
        millionths = (
            (prompt - cached) * provider.input_price
            + cached * (provider.input_price if cached_price is None else cached_price)
            + completion * provider.output_price
        )
        return cls(prompt, completion, cached, round(Decimal(millionths) / 1_000_000, 8))

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"cost": float(self.cost)}


def add_daily_usage(*, provider: Provider, usage: Usage) -> None:
    """In SQL, because the ORM's upsert cannot add to what is there."""
    day = connection.ops.adapt_datefield_value(timezone.localdate())
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO agents_dailyusage AS today (provider_id, day, calls, tokens, cost)"
            " VALUES (%s, %s, 1, %s, %s) ON CONFLICT (provider_id, day) DO UPDATE"
            " SET calls = today.calls + 1, tokens = today.tokens + excluded.tokens,"
            " cost = today.cost + excluded.cost",
            [provider.pk, day, usage.prompt_tokens + usage.completion_tokens, usage.cost],
        )


def cap_is_spent(provider: Provider) -> bool:
    token_cap, cost_cap = provider.daily_token_cap, provider.daily_cost_cap
    if token_cap is None and cost_cap is None:
        return False
    today = DailyUsage.objects.filter(provider=provider, day=timezone.localdate()).first() or DailyUsage()
    return (token_cap is not None and today.tokens >= token_cap) or (
        cost_cap is not None and today.cost >= cost_cap
    )
