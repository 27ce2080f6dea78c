from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _


class TopicsConfig(AppConfig):
    name = "topics"
    verbose_name = _("Commands and threads")

    def ready(self) -> None:
        from topics.registry import check_apps

        checks.register(check_apps)
