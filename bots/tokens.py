import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from bots.models import ApiToken, Bot
from common.prepared import first, prepared

LAST_USE_PRECISION = timedelta(minutes=5)


def issue_token(*, name: str, bot: Bot | None = None) -> tuple[ApiToken, str]:
    """The token and its secret, which is not stored and cannot be shown again."""
    secret = f"gd_{secrets.token_urlsafe(32)}"
    token = ApiToken(name=name, bot=bot, digest=_digest(secret), hint=secret[:7])
    token.full_clean()
    token.save()
    return token, secret


def revoke_token(*, token: ApiToken) -> None:
    ApiToken.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now())


def find_token(secret: str) -> ApiToken | None:
    token = first(_valid_tokens(_digest(secret)))
    now = timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION):
        token.last_used_at = now
        with suppress(OperationalError):  # a full disk can still be read
            token.save(update_fields=["last_used_at"])
    return token


@prepared
def _valid_tokens(digest: str) -> QuerySet[ApiToken]:
    tokens = ApiToken.objects.select_related("bot").filter(digest=digest, revoked_at=None)
    return tokens.only("name", "last_used_at", "bot__slug")


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
