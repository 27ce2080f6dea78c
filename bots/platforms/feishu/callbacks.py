"""Verifying what is posted to a Feishu bot's hook."""

import base64
import hashlib
import hmac

from django.http import HttpRequest

from bots.platforms.ciphers import decrypt_cbc
from bots.platforms.payloads import Payload


def verified_payload(request: HttpRequest, *, token: str, encrypt_key: str) -> Payload | None:
    """None, whatever is wrong with it, so that a refusal says nothing about the cipher text."""
    payload = Payload.parse(request.body)
    if encrypt_key:
        payload = Payload.parse(decrypt(payload["encrypt"].text, encrypt_key))
    is_handshake = payload["type"].text == "url_verification"
    if encrypt_key and not is_handshake:  # Feishu does not sign that one
        stamp, nonce, given = (
            request.headers.get(f"X-Lark-{name}", "")
            for name in ("Request-Timestamp", "Request-Nonce", "Signature")
        )
        if not _same(given, signature(stamp, nonce, encrypt_key, request.body)):
            return None
    return payload if _same(payload["header"]["token"].text or payload["token"].text, token) else None


def decrypt(text: str, encrypt_key: str) -> bytes:
    try:
        raw = base64.b64decode(text)
        return decrypt_cbc(raw[16:], key=hashlib.sha256(encrypt_key.encode()).digest(), iv=raw[:16])
    except ValueError:
        return b""


def signature(timestamp: str, nonce: str, encrypt_key: str, body: bytes) -> str:
    return hashlib.sha256((timestamp + nonce + encrypt_key).encode() + body).hexdigest()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
