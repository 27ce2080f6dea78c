from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from bots.api.auth import visible_to
from bots.api.fields import TextFilter
from bots.attachments.links import signed_url
from bots.models import Attachment
from tickets.models import Ticket


class PhotoSerializer(serializers.Serializer[Attachment]):
    id = serializers.IntegerField()
    available = serializers.SerializerMethodField(help_text="False if it could not be fetched.")
    url = serializers.SerializerMethodField(help_text="Needs no token, and expires after some minutes.")

    def get_available(self, photo: Attachment) -> bool:
        return photo.state == Attachment.State.STORED

    def get_url(self, photo: Attachment) -> str | None:
        return signed_url(photo) if self.get_available(photo) else None


class TicketSerializer(serializers.ModelSerializer[Ticket]):
    """Give it tickets from `Ticket.objects.in_full()`."""

    bot = serializers.CharField(source="conversation.bot.slug")
    conversation = serializers.CharField(source="conversation.external_id")
    location_assumed = serializers.BooleanField(help_text="The reporter did not name it in this report.")
    reporters = serializers.ListField(
        source="senders", child=serializers.CharField(), help_text="Sender ids."
    )
    photos = PhotoSerializer(many=True)
    planned = serializers.BooleanField(source="is_planned", help_text="A planned outage explains it.")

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
            "description",
            "emergency",
            "reporters",
            "photos",
            "reader",
            "incident",
            "planned",
            "opened_at",
            "updated_at",
        ]


class TicketFilter(django_filters.FilterSet):
    bot = TextFilter("conversation__bot__slug")
    conversation = TextFilter("conversation__external_id")
    status = django_filters.ChoiceFilter(choices=Ticket.Status.choices)
    intent = django_filters.ChoiceFilter(choices=Ticket.Kind.choices)
    category = TextFilter("category")
    emergency = django_filters.BooleanFilter()
    updated_after = django_filters.IsoDateTimeFilter("updated_at", "gt")


@extend_schema_view(
    list=extend_schema(description="The tickets, oldest first."),
    retrieve=extend_schema(description="One ticket."),
)
class TicketViewSet(ReadOnlyModelViewSet[Ticket]):
    serializer_class = TicketSerializer
    filterset_class = TicketFilter
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Ticket, Any]:
        return visible_to(self.request, Ticket.objects.in_full(), slug="conversation__bot__slug")
