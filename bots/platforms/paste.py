from django.utils.translation import gettext_lazy as _

from bots.platforms.api import ApiPlatform


class PastePlatform(ApiPlatform):
    """For an office that has no other. A bot of any platform can have pasted groups."""

    label = _("Paste box (ordinary WeChat groups)")
