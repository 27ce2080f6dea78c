from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class ProjectConfig(AppConfig):
    name = "config"
    default = True
    verbose_name = _("Site")

    def ready(self) -> None:
        # Shared tasks bind to the Celery app once it exists.
        import_module("config.celery")


class StaffAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "bots.roles.site.StaffSite"

    def ready(self) -> None:
        super().ready()
        autodiscover_modules("access")
