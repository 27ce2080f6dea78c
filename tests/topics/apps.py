from django.db import connection

from bots.models import ReplyMode
from topics.base import App, Runs


class Notes(App):
    id = "notes"
    command = "/notes"
    reply_mode = ReplyMode.TOPIC

    def handle(self, request):
        return " | ".join([*(earlier.text for earlier in request.history()), request.text])


class Weather(App):
    id = "weather"
    command = "/天气"
    runs = Runs.SLOWLY

    def handle(self, request):
        assert not connection.in_atomic_block
        return [request.text, "sunny"]


class Nameless(App):
    command = "nameless"

    def handle(self, request):
        return None
