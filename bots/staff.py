from django.db import transaction

from bots.models import Bot, Member


@transaction.atomic
def set_staff(*, member: Member, is_staff: bool) -> None:
    """In all of the bot's conversations."""
    bot = Bot.objects.select_for_update(no_key=True).get(pk=member.conversation.bot_id)
    others = [sender for sender in bot.staff if sender != member.external_id]
    bot.staff = [*others, member.external_id] if is_staff else others
    bot.save(update_fields=["staff"])
