"""One replay for the page. In: a line of options, then the file. Out: its news, as lines of JSON."""

import json
import os
import shutil
import signal
import sys
from tempfile import TemporaryFile
from typing import IO, Any
from zoneinfo import ZoneInfo

import django
from django.template.loader import render_to_string
from django.utils import timezone, translation

MOST_SHOWN = 1000  # of each list on the page


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # which ends the readers' processes too
    if hasattr(os, "nice"):
        os.nice(5)  # the live desk comes first
    options = json.loads(sys.stdin.buffer.readline())
    with TemporaryFile() as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
        file.seek(0)
        django.setup()
        with translation.override(options["language"]), timezone.override(options["time_zone"]):
            _replay(file, options)


def _replay(file: IO[bytes], options: dict[str, Any]) -> None:
    from bots.models import Bot
    from common.tables import Unreadable
    from tickets.imports.replay.player import Setup, every, play
    from tickets.imports.transcripts import files
    from tickets.imports.transcripts.dates import Clock, Order

    order = Order(options["date_order"]) if options["date_order"] else None
    try:
        transcript = files.read(file, Clock(ZoneInfo(options["time_zone"]), order))
    except Unreadable as error:
        return _tell(error=str(error))
    setup = Setup.of(Bot.objects.filter(pk=options["bot"]).first(), options["staff"])
    replay = play(transcript, setup, every(0.5, lambda done, total: _tell(done=done, total=total)))
    shown = {
        "most": MOST_SHOWN,
        "tickets": replay.tickets[-MOST_SHOWN:],
        "unanswered": replay.unanswered[-MOST_SHOWN:],
        "problems": transcript.problems[:MOST_SHOWN],
    }
    html = render_to_string("tickets/replay/result.html", {"replay": replay, **shown})
    _tell(html=html, json=json.dumps(replay.as_json(), ensure_ascii=False))


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


if __name__ == "__main__":
    main()
