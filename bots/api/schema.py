"""The refusals that any route can give, so that a client made from the schema knows them."""

from typing import Any

REFUSALS = {
    "400": "The request is not valid. The answer names the field or the cause.",
    "401": "The token is missing, unknown or revoked.",
    "404": "It does not exist, or not to this token.",
    "503": "The disk is full or the database is unavailable. Try again after `Retry-After`.",
}
OF_A_BODY = {"413": "The body is too large.", "415": "The body's media type is not supported."}


def add_refusals(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    for path in result["paths"].values():
        for operation in path.values():
            for status, description in (REFUSALS | (OF_A_BODY if "requestBody" in operation else {})).items():
                operation["responses"].setdefault(status, {"description": description})
            operation["responses"] = dict(sorted(operation["responses"].items()))
    return result
