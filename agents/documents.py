"""Finding and changing an agent's documents."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from agents.models import Agent, Document
from common.prepared import prepared
from common.text import folded

PASSAGE_CHARACTERS = 400
MAX_QUERY_TERMS = 64

_WORD = re.compile(r"(?P<han>[\u3400-\u9fff]+)|[^\W_\u3400-\u9fff]+")


class EditConflict(Exception):
    """The document is no longer at the version that the writer read."""


def write_document(*, agent: Agent, name: str, content: str, version_read: int | None) -> int:
    """Returns the new version. `version_read=None` creates. Raises EditConflict or ValidationError."""
    document = Document(agent=agent, name=name, content=content)
    document.clean_fields(exclude=["agent"])
    try:
        with transaction.atomic():
            if version_read is None:
                document.save()
                return document.version
            unchanged = agent.documents.filter(name=name, version=version_read)
            if unchanged.update(content=content, version=version_read + 1, updated_at=timezone.now()):
                return version_read + 1
    except IntegrityError as error:
        raise EditConflict(name) from error
    raise EditConflict(name)


def mentioned_documents(text: str, names: list[str]) -> list[str]:
    """Chinese runs on without spaces, so look for each name rather than for where a mention ends."""
    text = folded(text)
    if "@" not in text:
        return []
    return [name for name in names if re.search(rf"@{re.escape(folded(name))}(?![a-z0-9_])", text)]


@dataclass(frozen=True)
class Hit:
    name: str
    passage: str


def find_passages(*, agent: Agent, query: str, limit: int = 5) -> list[Hit]:
    """The passages that share most with the query, where a rare term counts for more."""
    terms = list(dict.fromkeys(_terms(query)))[:MAX_QUERY_TERMS]
    found = []
    for name, content in agent.documents.values_list("name", "content"):
        for passage in _passages(content):
            text = folded(f"{name}\n{passage}")
            found.append((Hit(name, passage), [term for term in terms if _holds(text, term)]))
    spread = Counter(term for _, matched in found for term in matched)
    weight = {
        term: math.log(1 + len(found) / count) * min(len(term), 2) ** 2 for term, count in spread.items()
    }
    found.sort(key=lambda entry: -sum(weight[term] for term in entry[1]))
    return [hit for hit, matched in found[:limit] if matched]


def _terms(query: str) -> Iterator[str]:
    """Words without their endings; for Chinese, each pair of characters and each character."""
    for word in _WORD.finditer(folded(query)):
        text = word[0]
        if word["han"]:
            yield from (text[start : start + 2] for start in range(len(text)))
            yield from text
        else:
            yield re.sub(r"(?<=\w{3})(ing|ed|es|s)$", "", text)


def _holds(text: str, term: str) -> bool:
    if term not in text:
        return False
    return not term.isascii() or re.search(rf"(?<![a-z]){re.escape(term)}", text) is not None


def _passages(content: str) -> Iterator[str]:
    passage = ""
    for sentence in re.findall(
        rf"(?s).{{1,{PASSAGE_CHARACTERS}}}?(?:\n|。|\. |\Z)|.{{{PASSAGE_CHARACTERS}}}", content
    ):
        if passage and len(passage) + len(sentence) > PASSAGE_CHARACTERS:
            yield passage.strip()
            passage = ""
        passage += sentence
    yield passage.strip()


@prepared
def names_of_documents(agent_id: int) -> QuerySet[Document, str]:
    return Document.objects.filter(agent=agent_id).values_list("name", flat=True)
