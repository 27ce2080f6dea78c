from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.wsgi import get_wsgi_application

REQUEST_THREADS = 16


def build() -> Any:
    # Django's ASGI handler opens a database connection for each request, which halves throughput.
    # Its WSGI handler, on a few lasting threads, keeps them.
    django: Any = get_wsgi_application()
    threaded: Any = WSGIMiddleware(django, workers=REQUEST_THREADS)

    # These load models, so they come after Django's setup.
    from bots.api.waiting import WaitForResults
    from config.serving.bodies import BufferBodies
    from config.serving.lifespan import lifespan
    from config.sockets import websocket_urlpatterns

    routes: dict[str, Any] = {
        "http": BufferBodies(WaitForResults(threaded)),
        "websocket": URLRouter(websocket_urlpatterns),
        "lifespan": lifespan,
    }
    return ProtocolTypeRouter(routes)


application = build()
