from collections.abc import Callable
from typing import Any

import django_filters
from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import APIException, NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet, ReadOnlyModelViewSet

from bots.api.auth import visible_to
from bots.api.fields import MomentFilter, Text, TextFilter
from bots.models import ApiToken
from common.errors import Refused
from common.text import storable
from tickets.actions import claims, transitions
from tickets.actions.actors import Actor
from tickets.actions.edits import set_reference
from tickets.models import Ticket
from tickets.orders.serializers import TicketSerializer


class Conflict(APIException):
    status_code = 409
    default_code = "conflict"


class ActionSerializer(serializers.Serializer[None]):
    by = Text(max_length=100, default="", allow_blank=True, help_text="Who did it, for the history.")
    note = Text(max_length=2000, default="", allow_blank=True, help_text="For staff.")
    reference = Text(
        max_length=100, default="", allow_blank=True, help_text="Your own number for the ticket."
    )


class RejectSerializer(ActionSerializer):
    reason = Text(max_length=2000, default="", allow_blank=True)
    share_reason = serializers.BooleanField(default=False, help_text="Tell the reporters the reason.")


class TicketFilter(django_filters.FilterSet):
    bot = TextFilter("conversation__bot__slug")
    conversation = TextFilter("conversation__external_id")
    status = django_filters.ChoiceFilter(choices=Ticket.Status.choices)
    intent = django_filters.ChoiceFilter(choices=Ticket.Kind.choices)
    category = TextFilter("category")
    reference = TextFilter("reference")
    emergency = django_filters.BooleanFilter()
    updated_after = MomentFilter("updated_at", "gt")


def ticket_action(description: str, body: type[ActionSerializer] = ActionSerializer) -> Callable[[Any], Any]:
    responses = {200: TicketSerializer, 409: OpenApiResponse(description="Its status does not allow it.")}
    schema = extend_schema(description=description, request=body, responses=responses, filters=False)
    return lambda method: schema(action(detail=True, methods=["post"], serializer_class=body)(method))


class TicketActions(GenericViewSet[Ticket]):
    def get_queryset(self) -> QuerySet[Ticket, Any]:
        return visible_to(self.request, Ticket.objects.in_full(), slug="conversation__bot__slug")

    @ticket_action("Approve it, which sends the order.")
    def approve(self, request: Request, **lookup: Any) -> Response:
        return self._act(transitions.approve)

    @ticket_action("Reject it. The reporters are told.", RejectSerializer)
    def reject(self, request: Request, **lookup: Any) -> Response:
        return self._act(lambda note, reason, **more: transitions.reject(reason=reason or note, **more))

    @ticket_action("Close it as no report. Nobody is told.")
    def dismiss(self, request: Request, **lookup: Any) -> Response:
        return self._act(transitions.dismiss)

    @ticket_action("Mark it as done. The reporters are told.")
    def resolve(self, request: Request, **lookup: Any) -> Response:
        return self._act(transitions.resolve)

    @ticket_action("Say that somebody has it in hand, which ends an emergency's alerts.")
    def take(self, request: Request, **lookup: Any) -> Response:
        return self._act(claims.take)

    @ticket_action("Cancel it on the reporter's behalf.")
    def cancel(self, request: Request, **lookup: Any) -> Response:
        return self._act(transitions.cancel)

    @ticket_action("Make a closed ticket a draft again.")
    def reopen(self, request: Request, **lookup: Any) -> Response:
        return self._act(transitions.reopen)

    def _act(self, change: Callable[..., Ticket]) -> Response:
        ticket, body = self.get_object(), self.get_serializer(data=self.request.data)
        body.is_valid(raise_exception=True)
        assert isinstance(self.request.auth, ApiToken)
        values = dict(body.validated_data)
        actor = Actor.of_token(self.request.auth, by=values.pop("by"))
        try:
            with transaction.atomic():
                if reference := values.pop("reference"):
                    set_reference(ticket=ticket, reference=reference)
                change(ticket=ticket, actor=actor, **values)
                return Response(TicketSerializer(self.get_queryset().get(pk=ticket.pk)).data)
        except Refused as reason:
            raise Conflict(str(reason)) from None


@extend_schema_view(
    list=extend_schema(description="The tickets, oldest first."),
    retrieve=extend_schema(description="One ticket."),
)
class TicketViewSet(TicketActions, ReadOnlyModelViewSet[Ticket]):
    serializer_class = TicketSerializer
    filterset_class = TicketFilter
    lookup_value_converter = "int"


class ReferenceViewSet(TicketActions):
    """The same actions, for a system that knows a ticket by its own number."""

    lookup_field = "reference"
    lookup_value_converter = "path"

    def get_object(self) -> Ticket:
        found: list[Ticket] = list(
            self.get_queryset().filter(reference=storable(self.kwargs["reference"]) or None)[:2]
        )
        if not found:
            raise NotFound("No ticket has this reference.")
        if len(found) > 1:
            raise Conflict("Several tickets have this reference. Use the ticket's id.")
        return found[0]
