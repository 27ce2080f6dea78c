from django.urls import include, path
from rest_framework.routers import SimpleRouter

from tickets.api import TicketViewSet

router = SimpleRouter(use_regex_path=False)
router.register("tickets", TicketViewSet, basename="ticket")

urlpatterns = [path("api/v1/", include(router.urls))]
