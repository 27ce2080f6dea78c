"""What this process has learnt about each provider. Saving a provider starts afresh."""

import threading
import time
from dataclasses import dataclass, field
from datetime import date, datetime

from agents.models import Provider
from agents.signals import Trouble

FAILURES_BEFORE_PAUSE = 3
FIRST_PAUSE_SECONDS = 10.0
LONGEST_PAUSE_SECONDS = 120.0


@dataclass
class Health:
    failures: int = 0
    pause_seconds: float = 0
    paused_until: float = 0
    cap_reported_on: date | None = None
    wants_reasoning_back: bool = False
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def admit(self, *, timeout: float) -> bool:
        """After a pause one call goes ahead to find out, and the others still do not wait."""
        with self._lock:
            if time.monotonic() < self.paused_until:
                return False
            if self.failures >= FAILURES_BEFORE_PAUSE:
                self.pause_seconds = min(2 * self.pause_seconds, LONGEST_PAUSE_SECONDS)
                self.paused_until = time.monotonic() + timeout
            return True

    def answered(self) -> None:
        with self._lock:
            self.failures, self.pause_seconds, self.paused_until = 0, 0, 0

    def failed(self, *, retry_after: float | None) -> Trouble | None:
        """Returns the trouble that is news."""
        with self._lock:
            self.failures += 1
            if self.failures == FAILURES_BEFORE_PAUSE:
                self.pause_seconds = FIRST_PAUSE_SECONDS
            asked = min(retry_after or 0, LONGEST_PAUSE_SECONDS)
            self.paused_until = time.monotonic() + max(self.pause_seconds, asked)
            return {1: Trouble.FAILED, FAILURES_BEFORE_PAUSE: Trouble.DOWN}.get(self.failures)


_known: dict[tuple[int, datetime], Health] = {}


def health_of(provider: Provider) -> Health:
    return _known.setdefault((provider.pk, provider.updated_at), Health())
