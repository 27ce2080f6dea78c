"""Pictures reach tools without passing through the model, which handles only a link or a placeholder."""

import base64
import re
from functools import cache
from typing import Any

from agents.pictures import Picture, PictureError, read_picture

from .base import Tool, ToolContext, ToolError, object_schema

PLACEHOLDER = "base64://ASTRBOT_PLUGIN_CACHE_PENDING"
PICTURE_ARGUMENTS = ("image", "url")
MAX_PICTURES_A_CALL = 20

_PLACEHOLDER = re.compile(re.escape(PLACEHOLDER) + r"(?:/(?P<name>[\w-]+))?", re.ASCII)


def placeholder_for(picture: Picture) -> str:
    return f"{PLACEHOLDER}/{picture.name}"


def _find(name: str | None, context: ToolContext) -> Picture:
    if not context.pictures:
        raise ToolError("There is no picture in this conversation. Ask for one.", code="no_picture")
    if not name:
        return next(iter(context.pictures.values()))
    if name not in context.pictures:
        raise ToolError(f"No such picture. There are: {', '.join(context.pictures)}.", code="no_picture")
    return context.pictures[name]


def _unavailable(picture: Picture, error: PictureError) -> ToolError:
    return ToolError(f"The picture {picture.name} is not available: {error}", code="no_picture")


class GetImageFromContext(Tool):
    name = "get_image_from_context"
    description = (
        'Get a picture from the conversation, to pass to another tool. ALWAYS use return_type "url" first. '
        'Use "base64" ONLY if the link failed or the other tool takes no links: it returns a placeholder, '
        "which you pass on unchanged and which is replaced with the real data."
    )
    parameters = object_schema(
        return_type={"type": "string", "enum": ["url", "base64"], "default": "url"},
        picture={"type": "string", "description": "A picture's name. Leave out for the asker's newest."},
        optional=("return_type", "picture"),
    )
    takes_pictures = False

    def run(self, arguments: dict[str, Any], context: ToolContext) -> str:
        picture = _find(arguments.get("picture"), context)
        if arguments.get("return_type") == "base64":
            return placeholder_for(picture) if arguments.get("picture") else PLACEHOLDER
        try:
            return picture.signed_url()
        except PictureError as error:
            raise _unavailable(picture, error) from error


def inject_pictures(tool: Tool, arguments: dict[str, Any], context: ToolContext) -> dict[str, Any]:
    """The hook that puts real base64 in place of placeholders and of an empty `image` or `url`."""
    if not tool.takes_pictures:
        return arguments
    count = 0

    @cache
    def encoded(name: str) -> str:
        try:
            return base64.b64encode(read_picture(context.pictures[name], context.deadline)).decode()
        except PictureError as error:
            raise _unavailable(context.pictures[name], error) from error

    def replace(placeholder: re.Match[str]) -> str:
        nonlocal count
        count += 1
        if count > MAX_PICTURES_A_CALL:
            raise ToolError(f"One call takes at most {MAX_PICTURES_A_CALL} pictures.", code="too_large")
        return encoded(_find(placeholder["name"], context).name)

    def fill(value: Any, name: str) -> Any:
        if isinstance(value, dict):
            # Deeper down, a `url` is as likely a link or a callback, which must not be sent a picture.
            names = PICTURE_ARGUMENTS if "image" in name else ("image",)
            return {key: fill(item, key) for key, item in _with_placeholder(value, names).items()}
        if isinstance(value, list):
            return [fill(item, name) for item in value]
        return _PLACEHOLDER.sub(replace, value) if isinstance(value, str) else value

    arguments = _with_placeholder(arguments, PICTURE_ARGUMENTS)
    return {name: fill(value, name) for name, value in arguments.items()}


def _with_placeholder(arguments: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """In the first of `names` that is empty, unless its `image` or its `url` has the picture."""
    if any(arguments.get(name) not in ("", None) for name in PICTURE_ARGUMENTS):
        return arguments
    empty = [name for name in names if name in arguments]
    return arguments | {empty[0]: PLACEHOLDER} if empty else arguments
