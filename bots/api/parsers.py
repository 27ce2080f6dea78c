from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from agents.text import MAX_JSON_DEPTH, nests_too_deeply


class ShallowJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        with suppress(RecursionError):
            if not nests_too_deeply(data := super().parse(stream, media_type, parser_context)):
                return data
        raise ParseError(f"JSON is nested more than {MAX_JSON_DEPTH} levels deep.")
