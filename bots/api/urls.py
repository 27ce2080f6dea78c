from django.urls import path

from bots.api.conversations import ConversationList
from bots.api.messages import MessageResult, SendMessage
from bots.api.replies import ReplyList

urlpatterns = [
    path("bots/<slug:slug>/messages/", SendMessage.as_view()),
    path("messages/<int:id>/", MessageResult.as_view(), name="message-result"),
    path("replies/", ReplyList.as_view()),
    path("conversations/", ConversationList.as_view()),
]
