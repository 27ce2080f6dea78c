from typing import Any

from bots.models import Poster
from tickets.intake.reading import Intent
from tickets.models import IntakeSettings, SiteWord
from tickets.site.settings import Site


def learn_its_place(*, instance: Poster, raw: bool = False, **signal: Any) -> None:
    """Receives a poster's `post_save`. The reader then knows its name in any message."""
    if raw or not instance.place:
        return
    in_a_report = Site.of_bot(instance.bot).builtin.fault(f"{instance.place}: broken", intent=Intent.REPAIR)
    if in_a_report.place is None:
        settings, _ = IntakeSettings.objects.get_or_create(bot=instance.bot)
        if not settings.words.filter(text=instance.place).exists():
            settings.words.create(text=instance.place, kind=SiteWord.Kind.PLACE)
