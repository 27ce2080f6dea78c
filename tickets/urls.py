from django.urls import include, path
from rest_framework.routers import SimpleRouter

from tickets.api import ReferenceViewSet, TicketViewSet
from tickets.replay.socket import ReplaySocket
from tickets.review.live import QueueSocket

router = SimpleRouter(use_regex_path=False)
router.register("tickets", TicketViewSet, basename="ticket")
router.register("tickets/by-reference", ReferenceViewSet, basename="ticket-by-reference")

urlpatterns = [path("api/v1/", include(router.urls))]
websocket_urlpatterns = [
    path("ws/tickets/", QueueSocket.as_asgi()),
    path("ws/replay/", ReplaySocket.as_asgi()),
]
