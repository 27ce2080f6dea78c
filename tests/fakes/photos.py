"""A photo host on loopback, with the bad habits of real ones. Import the `photo_host` fixture."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class PhotoHost(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, address):
        super().__init__((address, 0), Answer)
        self.routes = {}
        self.requests = []  # the headers of each
        self.closing = threading.Event()

    def route(self, answer):
        path = f"/{len(self.routes)}?token=secret"
        self.routes[path] = answer
        return f"http://{self.server_address[0]}:{self.server_port}{path}"

    def serve(self, body=b"", *, status=200, **headers):
        return self.route(lambda answer: answer.send(body, status, headers))

    def redirect(self, location):
        return self.serve(status=302, location=location)

    def hang(self):
        return self.route(lambda answer: self.closing.wait())

    def endless(self, start, chunk, *, pause=0):
        def pour(answer):
            answer.wfile.write(start)
            while not self.closing.wait(pause):
                answer.wfile.write(chunk)

        return self.route(pour)


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        with suppress(OSError):
            self.server.routes[self.path](self)

    def send(self, body, status=200, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def running_host(address="127.0.0.1"):
    with PhotoHost(address) as host:
        threading.Thread(target=host.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield host
        finally:
            host.closing.set()
            host.shutdown()


@pytest.fixture
def photo_host(settings):
    settings.FETCH_ALLOW = ["127.0.0.1"]
    with running_host() as host:
        yield host
