from collections.abc import Callable
from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from bots.api.auth import visible_to
from bots.api.fields import Text, TextFilter
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.flag_verdicts import attach_flag, dismiss_flag, file_flag
from tickets.api.bodies import LARGEST_ID
from tickets.api.changes import Conflict, post_action, read_body
from tickets.models import Flag, Ticket


class FlagSerializer(serializers.ModelSerializer[Flag]):
    bot = serializers.CharField(source="conversation.bot.slug")
    conversation = serializers.CharField(source="conversation.external_id")
    sender = serializers.CharField(source="message.member.external_id")
    text = serializers.CharField(source="message.text", allow_blank=True)

    class Meta:
        model = Flag
        fields = [
            *("id", "message", "reason", "text", "bot", "conversation", "sender"),
            *("state", "suggested", "ticket", "raised_at"),
        ]
        read_only_fields = fields
        extra_kwargs = {
            "suggested": {"help_text": "The ticket that it is most likely about."},
            "ticket": {"help_text": "The ticket that it is on now."},
        }


class VerdictSerializer(serializers.Serializer[None]):
    by = Text(max_length=100, default="", allow_blank=True, help_text="Who decided, for the history.")


class FileSerializer(VerdictSerializer):
    emergency = serializers.BooleanField(
        default=None, allow_null=True, help_text="If left out, a `danger` becomes an emergency."
    )


class AttachSerializer(VerdictSerializer):
    ticket = serializers.IntegerField(
        min_value=1, max_value=LARGEST_ID, required=False, help_text="If left out, the suggested one."
    )


class FlagFilter(django_filters.FilterSet):
    bot = TextFilter("conversation__bot__slug")
    conversation = TextFilter("conversation__external_id")
    reason = django_filters.ChoiceFilter(choices=Flag.Reason.choices)


def verdict(description: str, body: type[VerdictSerializer]) -> Callable[[Any], Any]:
    responses = {200: FlagSerializer, 409: OpenApiResponse(description="It has already been seen to.")}
    return post_action(description, body, responses=responses)


@extend_schema_view(
    list=extend_schema(description="The messages that still need a look, oldest first."),
    retrieve=extend_schema(description="One flag, whether or not it still waits."),
)
class FlagViewSet(ReadOnlyModelViewSet[Flag]):
    serializer_class = FlagSerializer
    filterset_class = FlagFilter
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Flag]:
        flags = Flag.objects.waiting() if self.action == "list" else Flag.objects.all()
        joined = flags.select_related("conversation__bot", "message__member")
        return visible_to(self.request, joined, slug="conversation__bot__slug")

    @verdict("Make a ticket of the message.", FileSerializer)
    def file(self, request: Request, **lookup: Any) -> Response:
        def act(flag: Flag, actor: Actor, emergency: bool | None) -> None:
            file_flag(flag=flag, actor=actor, emergency=flag.is_danger if emergency is None else emergency)

        return self._act(act)

    @verdict("Add the message to a ticket of the same bot.", AttachSerializer)
    def attach(self, request: Request, **lookup: Any) -> Response:
        def act(flag: Flag, actor: Actor, ticket: int | None = None) -> None:
            tickets = Ticket.objects.filter(conversation__bot=flag.conversation.bot_id)
            if not (found := tickets.filter(pk=ticket or flag.suggested_id or 0).first()):
                raise serializers.ValidationError({"ticket": ["Give the id of one of this bot's tickets."]})
            attach_flag(flag=flag, ticket=found, actor=actor)

        return self._act(act)

    @verdict("Say that it needs nothing. Nobody in the chat hears of it.", VerdictSerializer)
    def dismiss(self, request: Request, **lookup: Any) -> Response:
        return self._act(dismiss_flag)

    def _act(self, act: Callable[..., None]) -> Response:
        flag = self.get_object()
        actor, values = read_body(self.request, self.get_serializer_class())
        try:
            act(flag=flag, actor=actor, **values)
        except Refused as reason:
            raise Conflict(str(reason)) from None
        return Response(FlagSerializer(flag).data)
