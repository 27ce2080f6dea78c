from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path, re_path

from bots import urls as bots_urls
from bots.admin.live_conversation import ConversationSocket
from tickets import urls as tickets_urls


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


websocket_urlpatterns: list[Any] = [
    *bots_urls.websocket_urlpatterns,
    path("ws/staff/conversations/<int:pk>/", ConversationSocket.as_asgi()),
    *tickets_urls.websocket_urlpatterns,
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
