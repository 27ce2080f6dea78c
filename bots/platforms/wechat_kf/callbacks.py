"""Opening what WeCom sends to a bot's hook."""

import base64
import hashlib
import re

from django.http import QueryDict
from django.utils.crypto import constant_time_compare

from bots.platforms.ciphers import decrypt_wecom


def opened(sealed: str, query: QueryDict, *, token: str, aes_key: str, corp_id: str) -> bytes | None:
    """None, whatever is wrong with it, so that a refusal says nothing about the cipher text."""
    signed = sorted([token, query.get("timestamp", ""), query.get("nonce", ""), sealed])
    signature = hashlib.sha1("".join(signed).encode()).hexdigest()
    if not (token and constant_time_compare(query.get("msg_signature", ""), signature)):
        return None
    try:
        plain = decrypt_wecom(base64.b64decode(sealed), aes_key)
    except ValueError:
        return None
    end = 20 + int.from_bytes(plain[16:20])  # after 16 random bytes and the length
    return plain[20:end] if plain[end:] == corp_id.encode() else None


def element(xml: bytes, name: str) -> str:
    """The few that matter hold only ids and base64, so no parser need meet a stranger's XML."""
    found = re.search(rf"<{name}>\s*(?:<!\[CDATA\[)?([^<\]\s]*)", xml.decode(errors="replace"))
    return found[1] if found else ""
