from importlib import import_module

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Shared tasks bind to the Celery app once it exists.
        import_module("config.celery")
