"""Tokens, their cost, and the daily caps."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self

from django.db import transaction
from django.db.models import F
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


@transaction.atomic(savepoint=False)
def add_daily_usage(*, provider: Provider, usage: Usage) -> None:
    day = timezone.localdate()
    today = DailyUsage.objects.filter(provider=provider, day=day)
    amounts: dict[str, Any] = {
        "calls": 1,
        "tokens": usage.prompt_tokens + usage.completion_tokens,
        "cost": usage.cost,
    }
    more = {name: F(name) + amount for name, amount in amounts.items() if amount}
    if not today.update(**more):
        DailyUsage.objects.bulk_create([DailyUsage(provider=provider, day=day)], ignore_conflicts=True)
        today.update(**more)


def cap_is_spent(provider: Provider) -> bool:
    token_cap, cost_cap = provider.daily_token_cap, provider.daily_cost_cap
    if token_cap is None and cost_cap is None:
        return False
    today = DailyUsage.objects.filter(provider=provider, day=timezone.localdate()).first() or DailyUsage()
    return (token_cap is not None and today.tokens >= token_cap) or (
        cost_cap is not None and today.cost >= cost_cap
    )
