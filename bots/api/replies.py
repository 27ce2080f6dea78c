import django_filters
from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView

from bots.api.auth import visible_to
from bots.api.fields import MomentFilter, TextFilter
from bots.api.pagination import OldestFirst
from bots.models import Reply


class ReplySerializer(serializers.ModelSerializer[Reply]):
    bot = serializers.CharField(source="conversation.bot.slug")
    conversation = serializers.CharField(source="conversation.external_id")
    topic = serializers.CharField(source="topic.key", allow_null=True)
    message_id = serializers.CharField(source="external_id", help_text="Quote it with `quoted_id`.")

    class Meta:
        model = Reply
        fields = ["id", "bot", "conversation", "text", "topic", "message_id", "sent_at"]


class ReplyFilter(django_filters.FilterSet):
    bot = TextFilter("conversation__bot__slug")
    conversation = TextFilter("conversation__external_id")
    sent_after = MomentFilter("sent_at", "gt")


class InSendingOrder(OldestFirst):
    ordering = ("sent_at", "id")


class ReplyList(ListAPIView[Reply]):
    """What the bots have said, in the order in which it was sent."""

    serializer_class = ReplySerializer
    filterset_class = ReplyFilter
    pagination_class = InSendingOrder

    def get_queryset(self) -> QuerySet[Reply]:
        sent = Reply.objects.filter(state=Reply.State.SENT).select_related("conversation__bot", "topic")
        sent = sent.exclude(conversation__is_pasted=True)  # a caller might pass them on
        return visible_to(self.request, sent, slug="conversation__bot__slug")
