"""A crew's system and a mail server, on loopback.

`receiver.script` says what to do with the next requests: a status, a (status, headers) pair, "hang", "drip"
(headers without end), or "drop" (take the order, then close the connection unanswered). Then it accepts.
"""

import email
import email.policy
import json
import socketserver
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from standardwebhooks import Webhook

SECRET = "whsec_Z3JvdXBkZXNrIHRlc3Qgc2lnbmluZyBrZXk="


def drip(file, start, closing):
    with suppress(OSError):
        file.write(start)
        while not closing.wait(0.05):
            file.write(b"a")


class OrderHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["content-length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        server.requests.append((headers, body))
        step = server.script.pop(0) if server.script else 200
        if step in (200, "drop", "hang"):
            server.accepted.setdefault(headers["webhook-id"], Webhook(server.secret).verify(body, headers))
        if step == "hang":
            server.closing.wait(60)
        if step == "drip":
            drip(self.wfile, b"HTTP/1.1 200 OK\r\nx-slow: ", server.closing)
        if step in ("drop", "hang", "drip"):
            return
        status, extra = step if isinstance(step, tuple) else (step, {})
        answer = json.dumps({"id": f"WO/{len(server.accepted)}"}).encode()
        self.send_response(status)
        for name, value in {**extra, "content-length": len(answer)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), OrderHandler)
        self.url, self.secret = f"http://127.0.0.1:{self.server_port}/orders", SECRET
        self.script, self.requests, self.accepted = [], [], {}
        self.closing = threading.Event()

    @property
    def orders(self):
        """What it holds, after checking signatures and ignoring repeats."""
        return list(self.accepted.values())

    @property
    def types(self):
        return [order["type"].partition(".")[2] for order in self.orders]

    def server_close(self):
        self.closing.set()
        super().server_close()


class MailHandler(socketserver.StreamRequestHandler):
    def handle(self):
        self.say("220 ready")
        recipients = []
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"RCPT":
                recipients.append(line.decode().partition("<")[2].partition(">")[0])
            if verb != b"DATA":
                self.say("221 bye" if verb == b"QUIT" else "250 ok")
                continue
            self.say("354 go on")
            data = b"".join(iter(self.rfile.readline, b".\r\n"))
            step = self.server.script.pop(0) if self.server.script else 250
            if step in (250, "drop"):
                self.server.mails.append(
                    (recipients, email.message_from_bytes(data, policy=email.policy.default))
                )
            if step == "drip":
                drip(self.wfile, b"", threading.Event())
            if step in ("drop", "drip"):
                return
            self.say(f"{step} so it is")

    def say(self, line):
        self.wfile.write(f"{line}\r\n".encode())


class MailServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), MailHandler)
        self.url = f"smtp://127.0.0.1:{self.server_address[1]}"
        self.script, self.mails = [], []


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def receiver():
    with running(Receiver()) as server:
        yield server


@pytest.fixture
def mail_server():
    with running(MailServer()) as server:
        yield server
