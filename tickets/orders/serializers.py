"""A ticket as other programs get it, from the API and in an order."""

from rest_framework import serializers

from bots.attachments.links import LINK_SECONDS, signed_url
from bots.models import Attachment
from tickets.models import Ticket


class PhotoSerializer(serializers.Serializer[Attachment]):
    id = serializers.IntegerField()
    available = serializers.SerializerMethodField(help_text="False if it could not be fetched.")
    url = serializers.SerializerMethodField(
        help_text="Needs no token, and expires: from the API, after some minutes."
    )

    def get_available(self, photo: Attachment) -> bool:
        return photo.state == Attachment.State.STORED

    def get_url(self, photo: Attachment) -> str | None:
        seconds = self.context.get("link_seconds", LINK_SECONDS)
        return signed_url(photo, seconds=seconds) if self.get_available(photo) else None


class TicketSerializer(serializers.ModelSerializer[Ticket]):
    """Give it tickets from `Ticket.objects.in_full()`."""

    bot = serializers.CharField(source="conversation.bot.slug")
    conversation = serializers.CharField(source="conversation.external_id")
    location_assumed = serializers.BooleanField(help_text="The reporter did not name it in this report.")
    reporters = serializers.ListField(
        source="senders", child=serializers.CharField(), help_text="Sender ids."
    )
    title = serializers.CharField(source="heading", help_text="What is wrong, in a few words.")
    photos = PhotoSerializer(many=True)
    planned = serializers.BooleanField(source="is_planned", help_text="A planned outage explains it.")
    priority = serializers.SerializerMethodField(help_text="low, normal, high or urgent.")

    class Meta:
        model = Ticket
        fields = read_only_fields = [
            "id",
            "bot",
            "conversation",
            "status",
            "intent",
            "category",
            "location",
            "location_assumed",
            "title",
            "description",
            "emergency",
            "reporters",
            "photos",
            "reader",
            "incident",
            "planned",
            "priority",
            "reference",
            "taken_by",
            "merged_into",
            "respond_by",
            "resolve_by",
            "approved_at",
            "resolved_at",
            "version",
            "opened_at",
            "updated_at",
        ]

    def get_priority(self, ticket: Ticket) -> str:
        return Ticket.Priority(ticket.priority).name.lower()
