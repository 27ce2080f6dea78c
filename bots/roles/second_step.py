"""Two-step sign-in: a code from an authenticator app (TOTP), or a recovery code."""

import re
from base64 import b32encode
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from urllib.parse import urlsplit

import pyotp
from axes.utils import reset as lift_lockouts
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from pyotp.exceptions import OTPVerificationError

from bots.models import SecondStep
from bots.roles.sessions import end_sessions
from common.errors import Refused
from common.text import folded

RECOVERY_CODES = 10
# The lock-out counts by address, and six digits could be guessed from many.
MOST_WRONG_CODES = 10
PAUSE = timedelta(minutes=15)


@dataclass(frozen=True)
class Offer:
    """A key and recovery codes that are not in use yet. They follow from `seed`, so no session holds them."""

    user: User
    seed: str

    @property
    def key(self) -> str:
        return self._derived("key")

    @property
    def recovery_codes(self) -> list[str]:
        codes = (self._derived(f"recovery {number}")[:16].lower() for number in range(RECOVERY_CODES))
        return ["-".join(re.findall("....", code)) for code in codes]

    @property
    def uri(self) -> str:
        name = f"{self.user.username} ({urlsplit(settings.PUBLIC_URL).hostname})"
        return pyotp.TOTP(self.key).provisioning_uri(name, issuer_name="groupdesk")

    def _derived(self, purpose: str) -> str:
        digest = salted_hmac(__name__, f"{self.user.pk} {self.seed} {purpose}", algorithm="sha256").digest()
        return b32encode(digest[:20]).decode()


@transaction.atomic
def turn_on(*, offer: Offer, code: str, session_key: str | None) -> None:
    """In place of any earlier app and codes. Every session but this one ends."""
    if not (interval := _interval_of(code, offer.key)):
        raise Refused(
            _("That is not the code that the app should show. Check that the phone's clock is right.")
        )
    hashes = [_hash(each) for each in offer.recovery_codes]
    SecondStep(user=offer.user, key=offer.key, recovery_hashes=hashes, last_interval=interval).save()
    end_sessions(user=offer.user, but=session_key)


@transaction.atomic
def turn_off(*, user: User, session_key: str | None = None) -> None:
    """Every session but this one ends, since one may be on a phone that is lost."""
    SecondStep.objects.filter(user=user).delete()
    lift_lockouts(username=user.username)
    end_sessions(user=user, but=session_key)


@transaction.atomic
def use_code(*, user: User, code: str) -> bool:
    """Of either kind. Recovery codes cannot be guessed, so they work during the pause too."""
    if (step := SecondStep.objects.select_for_update().filter(user=user).first()) is None:
        return False
    if _hash(code) in step.recovery_hashes:
        step.recovery_hashes.remove(_hash(code))
    elif is_paused(step):
        return False
    elif step.key and (interval := _interval_of(code, step.key)) > step.last_interval:
        step.last_interval = interval
    else:
        step.wrong_codes, step.wrong_at = step.wrong_codes + 1, timezone.now()
        step.save()
        return False
    step.wrong_codes = 0
    step.save()
    return True


def is_paused(step: SecondStep) -> bool:
    is_recent = step.wrong_at is not None and step.wrong_at > timezone.now() - PAUSE
    return is_recent and step.wrong_codes >= MOST_WRONG_CODES


def _interval_of(code: str, key: str) -> int:
    """The half minute whose code this is, or 0. A phone's clock may be out by one."""
    try:
        return pyotp.TOTP(key).verify_and_get_timecode(_plain(code), valid_window=1)
    except OTPVerificationError:
        return 0


def _hash(code: str) -> str:
    """Without the secret key, so that recovery codes outlive its loss. A 0 or 1 is a misread letter."""
    return sha256(_plain(code).replace("0", "o").replace("1", "l").encode()).hexdigest()


def _plain(code: str) -> str:
    return re.sub(r"\W", "", folded(code))
