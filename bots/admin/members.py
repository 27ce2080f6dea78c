from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from bots.admin.buttons import RecordAdmin, button
from bots.models import Member
from bots.staff import set_staff


@admin.register(Member)
class MemberAdmin(RecordAdmin):
    list_display = ["__str__", "external_id", "conversation", "staff", "role"]
    list_select_related = ["conversation__bot"]
    list_filter = ["conversation__bot"]
    search_fields = ["name", "external_id"]
    ordering = ["-id"]
    fields = readonly_fields = ["name", "external_id", "conversation", "is_bot", "staff", "role"]
    guarded = {"role": "bots.change_bot"}

    @display(description=_("Staff"), boolean=True)
    def staff(self, member: Member) -> bool:
        return member.is_staff

    @display(description=_("action"))
    def role(self, member: Member) -> str:
        return self.show_button("unmake_staff" if member.is_staff else "make_staff", member)

    @button(_("Make staff"), permission="bots.change_bot")
    def make_staff(self, member: Member) -> str:
        set_staff(member=member, is_staff=True)
        return gettext("%(name)s is now staff in all of this bot's conversations.") % {"name": member}

    @button(_("Remove from staff"), permission="bots.change_bot")
    def unmake_staff(self, member: Member) -> str:
        set_staff(member=member, is_staff=False)
        return gettext("%(name)s is no longer staff.") % {"name": member}
