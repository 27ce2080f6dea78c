from .bots import Bot
from .conversations import Conversation, Member, Topic
from .deliveries import Delivery, Reply
from .lanes import Lane, Queue
from .messages import Attachment, Message, Status
from .tokens import ApiToken

__all__ = [
    "ApiToken",
    "Attachment",
    "Bot",
    "Conversation",
    "Delivery",
    "Lane",
    "Member",
    "Message",
    "Queue",
    "Reply",
    "Status",
    "Topic",
]
