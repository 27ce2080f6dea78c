from typing import Any

from django.apps import apps
from django.contrib.auth.backends import ModelBackend

from bots.roles.limits import RULES, Level, may, reach_of


class RoleBackend(ModelBackend):
    """Signs in by password, and answers for permissions from the role. Django's own rows grant nothing."""

    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        app_label, _, codename = perm.partition(".")
        action, _, model_name = codename.rpartition("_")
        return may(user_obj, action, apps.all_models.get(app_label, {}).get(model_name))

    def has_module_perms(self, user_obj: Any, app_label: str) -> bool:
        return reach_of(user_obj).level == Level.SITE_OWNER or any(
            may(user_obj, "view", model) for model in RULES if model._meta.app_label == app_label
        )
