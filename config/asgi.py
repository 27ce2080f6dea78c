from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.wsgi import get_wsgi_application


def build() -> Any:
    django = get_wsgi_application()

    # These load models, so they come after Django's setup.
    from bots.api.long_polling import WaitForResults
    from config.serving.bodies import BufferBodies
    from config.serving.lifespan import lifespan
    from config.serving.threads import OnThreads
    from config.sockets import websocket_urlpatterns

    routes: dict[str, Any] = {
        "http": BufferBodies(WaitForResults(OnThreads(django))),
        "websocket": URLRouter(websocket_urlpatterns),
        "lifespan": lifespan,
    }
    return ProtocolTypeRouter(routes)


application = build()
