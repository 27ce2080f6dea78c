from django.utils.translation import gettext_lazy as _

from bots.platforms.api import ApiPlatform


class WebPlatform(ApiPlatform):
    label = _("Web chat")
