from abc import ABC, abstractmethod
from typing import ClassVar

from django.conf import settings

from bots.lanes.leases import Lease
from common import plugins


class Worker(ABC):
    """One turn on one lane. `settings.LANE_WORKERS` names the class for each kind of lane."""

    repeatable: ClassVar[bool] = False  # whether a process that stops may leave the turn to be taken again

    def __init__(self, lease: Lease) -> None:
        self.lease = lease

    def begin(self) -> bool:
        """Runs in the claim's transaction. False means that it has released the lane again."""
        return True

    @abstractmethod
    def run(self) -> None:
        """Do the slow part, then confirm the lease, write and release in one transaction."""

    @abstractmethod
    def recover(self) -> None:
        """The holder died or froze: account for what it was doing, and release. Runs in a transaction."""


def worker_for(lease: Lease) -> Worker:
    worker: Worker = plugins.load(settings.LANE_WORKERS[lease.kind])(lease)
    return worker
