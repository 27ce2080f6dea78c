from collections.abc import Callable, Mapping
from secrets import token_hex
from typing import Any

import django_filters
from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet, ReadOnlyModelViewSet

from bots.api.auth import visible_to
from bots.api.fields import MomentFilter, TextFilter
from bots.models import Bot
from common.errors import Refused
from common.text import storable
from tickets.actions import claims, holds, merges, transitions
from tickets.actions.actors import Actor
from tickets.actions.assignments import assign
from tickets.actions.contacts import replace_contact
from tickets.actions.edits import edit_ticket, set_reference
from tickets.actions.front_desk import file_ticket
from tickets.actions.history import lock
from tickets.actions.notes import add_note
from tickets.api import bodies
from tickets.api.bodies import ActionSerializer, ChangeSerializer
from tickets.api.changes import Conflict, post_action, read_body
from tickets.models import Ticket
from tickets.orders.serializers import TicketSerializer


class TicketFilter(django_filters.FilterSet):
    bot = TextFilter("conversation__bot__slug")
    conversation = TextFilter("conversation__external_id")
    status = django_filters.ChoiceFilter(choices=Ticket.Status.choices)
    intent = django_filters.ChoiceFilter(choices=Ticket.Kind.choices)
    category = TextFilter("category")
    reference = TextFilter("reference")
    assignee = TextFilter("assignee")
    held = django_filters.BooleanFilter("held_at", "isnull", exclude=True)
    emergency = django_filters.BooleanFilter()
    updated_after = MomentFilter("updated_at", "gt")


RESPONSES = {
    200: TicketSerializer,
    409: OpenApiResponse(description="Its status does not allow it, or `version` is stale."),
}


def ticket_action(description: str, body: type[ChangeSerializer] = ActionSerializer) -> Callable[[Any], Any]:
    return post_action(description, body, responses=RESPONSES)


class TicketActions(GenericViewSet[Ticket]):
    def get_queryset(self) -> QuerySet[Ticket, Any]:
        return visible_to(self.request, Ticket.objects.in_full(), slug="conversation__bot__slug")

    @ticket_action("Approve it, which sends the order.")
    def approve(self, request: Request, **lookup: Any) -> Response:
        return self._act(transitions.approve)

    @ticket_action("Reject it. The reporters are told.", bodies.RejectSerializer)
    def reject(self, request: Request, **lookup: Any) -> Response:
        return self._act(transitions.reject)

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

    @ticket_action("Give it to a colleague or one of the crew, who is told.", bodies.AssignSerializer)
    def assign(self, request: Request, **lookup: Any) -> Response:
        return self._act(assign)

    @ticket_action(
        "Put it on hold, which pauses its deadline. The reporters are told.", bodies.HoldSerializer
    )
    def hold(self, request: Request, **lookup: Any) -> Response:
        return self._act(holds.hold)

    @ticket_action("End its hold early.")
    def resume(self, request: Request, **lookup: Any) -> Response:
        return self._act(holds.resume)

    @ticket_action("Add a note to its history.", bodies.NoteSerializer)
    def notes(self, request: Request, **lookup: Any) -> Response:
        return self._act(add_note)

    @ticket_action("Merge it into another ticket. The answer is the merged one.", bodies.MergeSerializer)
    def merge(self, request: Request, **lookup: Any) -> Response:
        return self._act(merges.merge)

    @ticket_action("Undo its merge.")
    def unmerge(self, request: Request, **lookup: Any) -> Response:
        return self._act(merges.unmerge)

    def _act(self, change: Callable[..., object], body: type[ChangeSerializer] | None = None) -> Response:
        ticket = self.get_object()
        context = {"bot": ticket.conversation.bot, "shown": TicketSerializer(ticket).data if body else {}}
        actor, values = read_body(self.request, body or self.get_serializer_class(), **context)
        try:
            with transaction.atomic():
                lock(ticket, *filter(None, [values.get("into")]), version=values.pop("version", None))
                if reference := values.pop("reference", ""):
                    set_reference(ticket=ticket, reference=reference)
                change(ticket=ticket, actor=actor, **values)
                return self._answer(ticket)
        except Refused as reason:
            raise Conflict(str(reason)) from None

    def _answer(self, ticket: Ticket, status: int = 200) -> Response:
        return Response(TicketSerializer(self.get_queryset().get(pk=ticket.pk)).data, status)


@extend_schema_view(
    list=extend_schema(description="The tickets, oldest first."),
    retrieve=extend_schema(description="One ticket."),
)
class TicketViewSet(TicketActions, ReadOnlyModelViewSet[Ticket]):
    serializer_class = TicketSerializer
    filterset_class = TicketFilter
    lookup_value_converter = "int"

    @extend_schema(request=bodies.NewTicketSerializer, responses={201: TicketSerializer})
    def create(self, request: Request) -> Response:
        """File a ticket that came by no chat. The reader fills in what is left out."""
        bots = visible_to(request, Bot.objects.all(), slug="slug")
        actor, values = read_body(request, bodies.NewTicketSerializer, bots=bots)
        key, reference = values.pop("message_id", "") or token_hex(), values.pop("reference", "")
        with transaction.atomic():
            ticket = file_ticket(actor=actor, key=f"api {key}", **values)
            if reference and not ticket.reference:
                set_reference(ticket=ticket, reference=reference)
        return self._answer(ticket, 201)

    @extend_schema(request=bodies.EditSerializer, responses=RESPONSES)
    def partial_update(self, request: Request, **lookup: Any) -> Response:
        """Correct it. A crew that has the order gets an update."""

        def edit(
            ticket: Ticket, actor: Actor, contact: Mapping[str, str] | None = None, **fields: Any
        ) -> None:
            replace_contact(ticket=ticket, actor=actor, contact=contact or {})
            if fields:  # an edit also settles the flag
                edit_ticket(ticket=ticket, actor=actor, **fields)

        return self._act(edit, bodies.EditSerializer)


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
