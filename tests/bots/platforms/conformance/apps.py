from bots.models import ReplyMode
from topics.base import App


class Echo(App):
    id, command = "echo", "/echo"

    def handle(self, request):
        return request.text.split("|")


class Thread(Echo):
    id, command = "thread", "/thread"
    reply_mode = ReplyMode.TOPIC


class Staff(Echo):
    id, command = "staff", "/staff"
    staff_only = True
