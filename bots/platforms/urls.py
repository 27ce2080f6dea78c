from typing import Any

from django.urls import path

from bots.platforms import views
from bots.platforms.onebot.socket import onebot_socket

urlpatterns = [path("hooks/<slug:slug>/", views.hook, name="platform-hook")]

websocket_urlpatterns: list[Any] = [
    # People type this one into a QQ client, which follows no redirect.
    path(route, onebot_socket)  # type: ignore[arg-type]
    for route in ("ws/onebot/<slug:slug>/", "ws/onebot/<slug:slug>")
]
