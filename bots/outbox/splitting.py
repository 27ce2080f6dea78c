import re

# From the best place to cut to the worst.
_BREAKS = [re.compile(pattern) for pattern in (r"\n\n", r"\n", r"[。！？；]|[.!?;]\s", r"[，、\s]")]


def split_text(text: str, limit: int | None) -> list[str]:
    """Parts of at most `limit` UTF-16 units. Only white space at the cuts is lost."""
    parts = []
    while limit and len(head := _fitting(text, limit)) < len(text):
        cut = _last_break(head)
        parts.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [part for part in [*parts, text] if part] or [text]


def _fitting(text: str, limit: int) -> str:
    return text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore") or text[:1]


def _last_break(head: str) -> int:
    for pattern in _BREAKS:
        if ends := [match.end() for match in pattern.finditer(head, len(head) // 2)]:
            return ends[-1]
    return len(head)
