from urllib.parse import urlsplit

import httpx

from agents.models import Provider
from common.deadlines import Deadline
from common.http import Answer, TooLarge, exchange

from .errors import ModelError

MAX_RESPONSE_BYTES = 4 * 1024 * 1024


def post(provider: Provider, route: str, content: bytes, *, content_type: str, deadline: Deadline) -> Answer:
    """The provider's address may end with the route already."""
    base = urlsplit(provider.base_url)
    url = base._replace(path=base.path.rstrip("/").removesuffix(route) + route).geturl()
    headers = {"Accept": "application/json", "Content-Type": content_type}
    if provider.api_key:
        headers["Authorization"] = f"Bearer {provider.api_key}"
    try:
        return exchange(
            "POST", url, content=content, headers=headers, deadline=deadline, most_bytes=MAX_RESPONSE_BYTES
        )
    except TooLarge as error:
        raise ModelError(str(error)) from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        if deadline.passed:
            raise ModelError("No answer within the time limit") from None
        # The text of a local protocol error can quote a header, and so the key.
        cause = f": {error}" if isinstance(error, httpx.NetworkError) else ""
        raise ModelError(f"{type(error).__name__}{cause}", temporary=True) from None
