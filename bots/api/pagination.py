from rest_framework.pagination import CursorPagination


class OldestFirst(CursorPagination):
    """A cursor neither skips nor repeats a row when more arrive between two pages."""

    ordering: tuple[str, ...] = ("id",)
    page_size = 200
    page_size_query_param = "limit"
    max_page_size = 1000
