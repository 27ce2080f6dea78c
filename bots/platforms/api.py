from django.utils.translation import gettext_lazy as _

from bots.models import Queue, Reply
from bots.platforms.base import Platform, Sent


class ApiPlatform(Platform):
    """Messages come by REST, and the caller collects the replies from there."""

    label = _("REST API")
    deduplicates = True
    queue = Queue.DEFAULT

    def send(self, reply: Reply) -> Sent:
        return Sent(message_id=str(reply.key))
