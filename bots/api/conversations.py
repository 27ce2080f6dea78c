import django_filters
from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView

from bots.api.auth import visible_to
from bots.api.fields import TextFilter
from bots.models import Conversation


class ConversationSerializer(serializers.ModelSerializer[Conversation]):
    bot = serializers.CharField(source="bot.slug")
    conversation = serializers.CharField(source="external_id")
    energy = serializers.IntegerField(read_only=True, help_text="As of now.")

    class Meta:
        model = Conversation
        fields = ["id", "bot", "conversation", "title", "mode", "muted", "energy", "last_message_at"]


class ConversationFilter(django_filters.FilterSet):
    bot = TextFilter("bot__slug")
    conversation = TextFilter("external_id")


class ConversationList(ListAPIView[Conversation]):
    """The groups and direct chats that the bots have heard from."""

    serializer_class = ConversationSerializer
    filterset_class = ConversationFilter

    def get_queryset(self) -> QuerySet[Conversation]:
        return visible_to(self.request, Conversation.objects.select_related("bot"), slug="bot__slug")
