"""Sends messages over REST. It shares the machine with the site, so it uses the lightest client there is."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from select import select


class Sender:
    def __init__(self, site):
        self.port = site.port
        self.headers = {
            "Authorization": site.api.headers["Authorization"],
            "Content-Type": "application/json",
        }

    def post(self, connection, message, *, wait=0):
        """Returns the HTTP status and the body."""
        body = dict(message)
        path = f"/api/v1/bots/{body.pop('bot', 'desk')}/messages/" + (f"?wait={wait}" if wait else "")
        if connection.sock and select([connection.sock], [], [], 0)[0]:  # the server closed it as idle
            connection.close()
        connection.request("POST", path, json.dumps(body).encode(), self.headers)
        response = connection.getresponse()
        return response.status, response.read()

    def at_full_speed(self, messages, *, connections=8):
        """Each connection sends its next message once its last is acknowledged. Returns the statuses."""
        with self._pool(connections) as pool:
            return list(pool.map(lambda message: self.post(pool.own.connection, message)[0], messages))

    def at_rate(self, messages, *, a_second, wait=0):
        """On a timetable, however slowly the site answers. Returns the ms from when each was due."""

        def timed(message, due):
            status, body = self.post(pool.own.connection, message, wait=wait)
            assert status == 200 or (status == 202 and not wait), (status, body)
            return (time.perf_counter() - due) * 1000

        with self._pool(64) as pool:
            began, sent = time.perf_counter(), []
            for number, message in enumerate(messages):
                due = began + number / a_second
                time.sleep(max(0, due - time.perf_counter()))
                sent.append(pool.submit(timed, message, due))
            return [each.result() for each in sent]

    def connection(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=120)

    def _pool(self, size):
        own = threading.local()
        pool = ThreadPoolExecutor(size, initializer=lambda: setattr(own, "connection", self.connection()))
        pool.own = own
        return pool
