from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import re_path

from bots import urls as bots_urls


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


websocket_urlpatterns: list[Any] = [
    *bots_urls.websocket_urlpatterns,
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
