"""What the routes that change something share."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer

from bots.models import ApiToken
from tickets.actions.actors import Actor

Body = type[BaseSerializer[Any]]


class Conflict(APIException):
    status_code = 409
    default_code = "conflict"


def post_action(description: str, body: Body, *, responses: dict[int, Any]) -> Callable[[Any], Any]:
    """A POST to one row, with its entry in the schema."""
    schema = extend_schema(description=description, request=body, responses=responses, filters=False)
    return lambda method: schema(action(detail=True, methods=["post"], serializer_class=body)(method))


def read_body(request: Request, body: Body, **context: Any) -> tuple[Actor, dict[str, Any]]:
    """Who acts, and the other validated fields."""
    given = body(data=request.data, context=context)
    given.is_valid(raise_exception=True)
    assert isinstance(request.auth, ApiToken)
    values = dict(given.validated_data)
    return Actor.of_token(request.auth, by=values.pop("by", "")), values
