from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request

from agents.models import Run
from agents.trace import JSON_LINES, json_lines


class RunSerializer(serializers.ModelSerializer[Run]):
    bot = serializers.CharField(source="scope")
    agent = serializers.CharField(source="agent.name", allow_null=True)
    provider = serializers.CharField(source="provider.name", allow_null=True)
    cost = serializers.FloatField()

    class Meta:
        model = Run
        fields = [
            *("id", "bot", "agent", "provider", "purpose", "exit", "question", "answer", "steps"),
            *("prompt_tokens", "completion_tokens", "cost", "started_at", "duration_ms"),
        ]


class RunFilter(filters.FilterSet):
    bot = filters.CharFilter("scope")

    class Meta:
        model = Run
        fields = ["bot", "purpose", "exit"]


class RunView(generics.GenericAPIView[Run]):
    serializer_class = RunSerializer
    queryset = Run.objects.select_related("agent", "provider").order_by("id")

    def get_queryset(self) -> QuerySet[Run]:
        token: Any = self.request.auth
        runs = super().get_queryset()
        return runs.filter(scope=token.scope) if token.scope else runs


class RunList(RunView, generics.ListAPIView[Run]):
    """Agent runs and single model calls."""

    filterset_class = RunFilter


class RunDetail(RunView, generics.RetrieveAPIView[Run]):
    """One run."""


class AcceptAnything(DefaultContentNegotiation):
    """JSON Lines goes by several media types. Errors are plain JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class RunTrace(RunView):
    """A run's events as JSON Lines, oldest first."""

    content_negotiation_class = AcceptAnything

    @extend_schema(responses={(200, "application/x-ndjson"): OpenApiTypes.STR})
    def get(self, request: Request, pk: int) -> HttpResponse:
        return HttpResponse(json_lines(self.get_object()), content_type=JSON_LINES)
