from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class TicketsConfig(AppConfig):
    name = "tickets"
    verbose_name = _("Help desk")

    def ready(self) -> None:
        from bots.alerts import alert_raised
        from bots.attachments.retries import photos_arrived
        from bots.chat.signals import chat_finished
        from bots.desk import staff_answered
        from bots.inbox.failures import message_parked
        from tickets.actions.flag_verdicts import note_staff_answer
        from tickets.actions.reports import note_late_photos
        from tickets.admin.review import live  # noqa: F401 (its signal receiver)
        from tickets.orders.alerts import alert_of_trouble
        from tickets.pipeline.inquiries import take_answer
        from tickets.pipeline.unanswered import flag_unanswered
        from tickets.pipeline.unread import hand_to_staff
        from tickets.site.posters import learn_its_place

        message_parked.connect(hand_to_staff)
        photos_arrived.connect(note_late_photos)
        alert_raised.connect(alert_of_trouble)
        chat_finished.connect(take_answer)
        chat_finished.connect(flag_unanswered)
        staff_answered.connect(note_staff_answer)
        post_save.connect(learn_its_place, sender="bots.Poster")
