"""A refusal in the body of an answer. Chat robots, and many other systems, send one with HTTP 200."""

from typing import NamedTuple

from bots.platforms.payloads import Payload

FEISHU = {9499, *range(11_200, 11_300), *range(19_000, 19_100)}
TRY_AGAIN = {
    *(-1, 45009, 45033),  # WeCom
    *(130101, 410100, 660026),  # DingTalk, which also uses -1
    *(11232, 11233),  # Feishu
    *(429, 503),
}


class Refusal(NamedTuple):
    code: int | None
    words: str

    @property
    def is_temporary(self) -> bool:
        # Feishu's 9499 may be either, so its words decide.
        return self.code in TRY_AGAIN or "too many request" in self.words.lower()


def refusal_in(body: Payload, *, url: str) -> Refusal | None:
    """A bare `code` counts only where it is known to be an error: some systems accept with 1 or 20000."""
    errcode, code = body["errcode"].number, body["code"].number or 0
    words = next(filter(None, (body[key].text for key in ("errmsg", "msg", "message", "error"))), "")
    if errcode and not 200 <= errcode < 300:
        return Refusal(errcode, words)
    is_error = code in FEISHU or 400 <= code < 600 or (code and "/open-apis/bot/" in url)
    if is_error or body["ok"].value is False or body["success"].value is False:
        return Refusal(code or None, words)
    return None
