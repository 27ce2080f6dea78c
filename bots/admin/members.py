from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action, display

from bots.admin.buttons import RecordAdmin, button
from bots.models import Member
from bots.other_bots import set_is_bot
from bots.privacy.erasure import StillBusy, erase_person, open_work_of
from bots.privacy.marks import MARK
from bots.privacy.person import Person
from bots.staff import set_staff
from common.admin import admin_page

NOT_REWRITTEN = _(
    "The database's file could not be rewritten yet, so it still holds scraps of what was deleted. "
    "That is tried again every ten minutes."
)


@admin.register(Member)
class MemberAdmin(RecordAdmin):
    list_display = ["__str__", "external_id", "conversation", "staff", "role"]
    list_select_related = ["conversation__bot"]
    list_filter = ["conversation__bot"]
    search_fields = ["name", "external_id"]
    ordering = ["-id"]
    fields = readonly_fields = ["name", "external_id", "conversation", "is_bot", "staff", "role"]
    button_permission = "bots.change_bot"
    button_fields = ["role"]
    actions_detail = ["erase"]

    @action(description=_("Erase this person"), permissions=["erase"], icon="person_remove")
    def erase(self, request: HttpRequest, object_id: str) -> HttpResponse:
        member = self.get_object_or_404(request, object_id)
        person = Person(member.conversation.bot, member.external_id)
        work = open_work_of(person)
        unseen = {each.url for each in work if each.is_danger} - set(request.POST.getlist("seen"))
        if request.POST.get("erase") and unseen:
            messages.warning(request, gettext("Nothing was erased. See to each possible danger, or tick it."))
        elif request.POST.get("erase"):
            try:
                is_rewritten = erase_person(bot=person.bot, sender_id=person.sender_id)
            except StillBusy as reason:
                messages.warning(request, str(reason))
            else:
                self.log_deletions(request, [Member(pk=member.pk, name=MARK)])
                messages.success(request, gettext("The person has been erased."))
                if not is_rewritten:
                    messages.warning(request, NOT_REWRITTEN)
                return redirect("admin:bots_member_changelist")
        page = {"title": _("Erase this person"), "opts": self.opts, "original": member}
        return admin_page(request, "bots/admin/erase.html", page | {"person": person, "work": work})

    def has_erase_permission(self, request: HttpRequest, object_id: Any = None) -> bool:
        return request.user.has_perm("bots.delete_member")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Deleting the row alone would leave their words behind. It does go with its conversation."""
        is_own_page = getattr(request.resolver_match, "url_name", "").startswith("bots_member_")
        return not is_own_page and super().has_delete_permission(request, obj)

    @display(description=_("Staff"), boolean=True)
    def staff(self, member: Member) -> bool:
        return member.is_staff

    @display(description=_("action"))
    def role(self, member: Member) -> str:
        staff = self.show_button("unmake_staff" if member.is_staff else "make_staff", member)
        bot = self.show_button("mark_as_person" if member.is_bot else "mark_as_bot", member)
        return format_html('<div class="gd-row">{}{}</div>', staff, bot)

    @button(_("Mark as a bot"))
    def mark_as_bot(self, member: Member) -> str:
        set_is_bot(member=member, is_bot=True)
        return gettext("%(name)s is now ignored in all of this bot's conversations.") % {"name": member}

    @button(_("Mark as a person"))
    def mark_as_person(self, member: Member) -> str:
        set_is_bot(member=member, is_bot=False)
        return gettext("%(name)s is heard again.") % {"name": member}

    @button(_("Make staff"))
    def make_staff(self, member: Member) -> str:
        set_staff(member=member, is_staff=True)
        return gettext("%(name)s is now staff in all of this bot's conversations.") % {"name": member}

    @button(_("Remove from staff"))
    def unmake_staff(self, member: Member) -> str:
        set_staff(member=member, is_staff=False)
        return gettext("%(name)s is no longer staff.") % {"name": member}
