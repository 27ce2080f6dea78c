from django.urls import path

from bots.platforms.web import views
from bots.platforms.web.consumer import RoomConsumer

urlpatterns = [
    path("p/<slug:key>/", views.poster_page, name="poster"),
    path("chat/<slug:key>/", views.room_page, name="room"),
    path("chat/<slug:key>/messages/", views.post_message, name="room-messages"),
    path("chat/<slug:key>/history/", views.earlier_entries, name="room-history"),
    path("chat/<slug:key>/files/<int:pk>/", views.room_file, name="room-file"),
]
websocket_urlpatterns = [path("ws/chat/<slug:key>/", RoomConsumer.as_asgi())]  # type: ignore[arg-type]
