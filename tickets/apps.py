from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TicketsConfig(AppConfig):
    name = "tickets"
    verbose_name = _("Help desk")

    def ready(self) -> None:
        from bots.alerts import alert_raised
        from bots.chat.signals import chat_finished
        from bots.inbox.failures import message_parked
        from tickets.alerts import alert_of_trouble
        from tickets.desk.answers import take_answer
        from tickets.desk.unread import hand_to_staff

        message_parked.connect(hand_to_staff)
        alert_raised.connect(alert_of_trouble)
        chat_finished.connect(take_answer)
