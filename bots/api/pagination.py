from typing import Any

from django.core.exceptions import ValidationError
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination


class OldestFirst(CursorPagination):
    """A cursor neither skips nor repeats a row when more arrive between two pages."""

    ordering: tuple[str, ...] = ("id",)
    page_size = 200
    page_size_query_param = "limit"
    max_page_size = 1000

    def paginate_queryset(self, *args: Any, **kwargs: Any) -> list[Any] | None:
        try:
            return super().paginate_queryset(*args, **kwargs)
        except (ValueError, OverflowError, ValidationError):
            if getattr(self, "cursor", None):  # DRF hands its position to the database unchecked
                raise NotFound(self.invalid_cursor_message) from None
            raise
