from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from bots.platforms.web.rooms import room_url
from config.demo.sample import USERNAME, new_password, sample_rooms
from config.serving.server import add_address_arguments, listen, serve


class Command(BaseCommand):
    help = "Serves a sample site from a data folder of its own, and prints its addresses and a login."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_arguments(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        listener = listen(host, port)
        for room in sample_rooms():
            self.stdout.write(f"Chat:      {room_url(room)}   {room.title}")
        self.stdout.write(f"Admin:     {settings.PUBLIC_URL}/admin/")
        self.stdout.write(f"Username:  {USERNAME}\nPassword:  {new_password()}")
        self.stdout.write(f"\nThe sample lives in {settings.DATA_DIR}. Ctrl-C stops it.")
        self.stdout.flush()
        serve(listener)
