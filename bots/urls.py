from django.urls import include, path

from bots.platforms import urls as platform_urls
from bots.platforms.web import urls as web_urls

urlpatterns = [
    path("api/v1/", include("bots.api.urls")),
    path("", include("bots.attachments.urls")),
    path("", include(platform_urls)),
    path("", include(web_urls)),
]

websocket_urlpatterns = [*platform_urls.websocket_urlpatterns, *web_urls.websocket_urlpatterns]
