import httpx

from common.deadlines import Deadline
from common.http import Answer, TooLarge, exchange

from .errors import ModelError

MAX_RESPONSE_BYTES = 4 * 1024 * 1024


def post(url: str, *, content: bytes, headers: dict[str, str], deadline: Deadline) -> Answer:
    headers = {"Accept": "application/json", **headers}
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
