from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from bots.api.auth import visible_to
from bots.api.fields import Text
from bots.models import Bot, Reply
from common.errors import Refused
from tickets.actions.announcements import announce
from tickets.api.changes import read_body
from tickets.models import Announcement
from tickets.models.announcements import LONGEST_ANNOUNCEMENT

MOST_GROUPS = 1000


class NewAnnouncementSerializer(serializers.Serializer[None]):
    bot = Text(max_length=100, help_text="Its slug.")
    text = Text(max_length=LONGEST_ANNOUNCEMENT)
    conversations = serializers.ListField(
        child=Text(),
        required=False,
        allow_null=True,
        allow_empty=False,
        max_length=MOST_GROUPS,
        help_text="The groups' ids. If left out, every group of the bot's residents.",
    )
    send_at = serializers.DateTimeField(default=None, allow_null=True, help_text="If left out or past, now.")


class ArrivalSerializer(serializers.Serializer[Any]):
    conversation = serializers.CharField()
    state = serializers.CharField(allow_null=True, help_text=f"One of {', '.join(Reply.State.values)}.")
    error = serializers.CharField(allow_blank=True)


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    bot = serializers.CharField(source="bot.slug")
    conversations: Any = serializers.SlugRelatedField("external_id", many=True, read_only=True)
    deliveries = serializers.SerializerMethodField()

    class Meta:
        model = Announcement
        fields = ["id", "bot", "text", "conversations", "send_at", "sent_at", "deliveries"]

    @extend_schema_field(ArrivalSerializer(many=True))
    def get_deliveries(self, announcement: Announcement) -> list[dict[str, Any]]:
        return [
            {
                "conversation": to.external_id,
                "state": reply and reply.state,
                "error": reply.error if reply else "",
            }
            for to, reply in announcement.arrivals()
        ]


@extend_schema_view(retrieve=extend_schema(description="One announcement, and where it has arrived."))
class AnnouncementViewSet(mixins.RetrieveModelMixin, GenericViewSet[Announcement]):
    serializer_class = AnnouncementSerializer
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Announcement]:
        return visible_to(self.request, Announcement.objects.all(), slug="bot__slug")

    @extend_schema(request=NewAnnouncementSerializer, responses={201: AnnouncementSerializer})
    def create(self, request: Request) -> Response:
        """Send a text to groups. The same request within a minute gives the first announcement again."""
        actor, given = read_body(request, NewAnnouncementSerializer)
        if not (bot := visible_to(request, Bot.objects.filter(slug=given["bot"]), slug="slug").first()):
            raise serializers.ValidationError({"bot": ["There is no such bot."]})
        named = given.get("conversations") or []
        groups = {each.external_id: each for each in bot.conversations.filter(external_id__in=named)}
        if unknown := [each for each in named if each not in groups]:
            raise serializers.ValidationError(
                {"conversations": [f"The bot is not in: {', '.join(unknown)}."]}
            )
        draft = Announcement(bot=bot, text=given["text"], send_at=given["send_at"])
        try:
            made = announce(draft=draft, groups=groups.values(), actor=actor)
        except Refused as reason:
            raise serializers.ValidationError({"bot": [str(reason)]}) from None
        return Response(AnnouncementSerializer(made).data, status.HTTP_201_CREATED)
