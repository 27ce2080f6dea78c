"""The one protobuf message of Feishu's long connection. Its vendor's SDK is 50 MB, so it is spelled out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

CONTROL, DATA = 0, 1

_VARINT, _BYTES = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}
_NUMBERS = {1: "sequence", 2: "log_id", 3: "service", 4: "method"}
_HEADER, _PAYLOAD, _TEXT_LOG_ID = 5, 8, 9


@dataclass
class Frame:
    sequence: int = 0
    log_id: int = 0
    service: int = 0
    method: int = CONTROL
    headers: dict[str, str] = field(default_factory=dict)
    payload: bytes = b""
    text_log_id: bytes = b""

    def encode(self) -> bytes:
        fields = [_field(number, getattr(self, name)) for number, name in _NUMBERS.items()]
        for name, value in self.headers.items():
            fields.append(_field(_HEADER, _field(1, name.encode()) + _field(2, value.encode())))
        rest = {_PAYLOAD: self.payload, _TEXT_LOG_ID: self.text_log_id}
        return b"".join(fields + [_field(number, value) for number, value in rest.items() if value])

    @classmethod
    def decode(cls, raw: bytes) -> "Frame":
        """Raises `ValueError`. Fields that are not known are skipped."""
        frame = cls()
        for number, value in _fields(raw):
            if isinstance(value, int):
                if number in _NUMBERS:
                    setattr(frame, _NUMBERS[number], value)
            elif number == _HEADER:
                pair = {place: text.decode() for place, text in _fields(value) if isinstance(text, bytes)}
                frame.headers[pair.get(1, "")] = pair.get(2, "")
            elif number == _PAYLOAD:
                frame.payload = value
            elif number == _TEXT_LOG_ID:
                frame.text_log_id = value
        return frame


def _field(number: int, value: int | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3 | _VARINT) + _varint(value)
    return _varint(number << 3 | _BYTES) + _varint(len(value)) + value


def _varint(value: int) -> bytes:
    value &= 2**64 - 1
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*encoded, value])


def _fields(raw: bytes) -> Iterator[tuple[int, int | bytes]]:
    at = 0
    while at < len(raw):
        tag, at = _read_varint(raw, at)
        number, kind = divmod(tag, 8)
        if kind == _VARINT:
            value, at = _read_varint(raw, at)
            yield number, value
            continue
        size, at = _read_varint(raw, at) if kind == _BYTES else (_FIXED_SIZES.get(kind, len(raw)), at)
        if at + size > len(raw):
            raise ValueError("a field runs past the end of its frame")
        yield number, raw[at : at + size]
        at += size


def _read_varint(raw: bytes, at: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(raw[at : at + 10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, at + index + 1
    raise ValueError("a number does not end")
