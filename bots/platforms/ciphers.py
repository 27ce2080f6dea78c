import base64

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def decrypt_cbc(data: bytes, *, key: bytes, iv: bytes, padded_to: int = 16) -> bytes:
    """AES-CBC with PKCS#7 padding to a block of `padded_to` bytes. Raises `ValueError`."""
    decryptor = Cipher(algorithms.AES(key), modes.CBC(iv)).decryptor()
    plain = decryptor.update(data) + decryptor.finalize()
    padding = plain[-1] if plain else 0
    if not 1 <= padding <= padded_to or not plain.endswith(bytes([padding]) * padding):
        raise ValueError("bad padding")
    return plain[:-padding]


def decrypt_wecom(data: bytes, aes_key: str) -> bytes:
    """For WeCom's media and callbacks, whose keys are base64 without the padding. Raises `ValueError`."""
    key = base64.b64decode(aes_key + "=" * (-len(aes_key) % 4))
    return decrypt_cbc(data, key=key, iv=key[:16], padded_to=32)
