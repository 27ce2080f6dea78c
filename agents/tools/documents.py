from typing import Any

from django.core.exceptions import ValidationError

from agents.documents import EditConflict, find_passages, write_document
from agents.text import scrub_text
from common.text import storable

from .base import Tool, ToolContext, ToolError, object_schema

NAMES_IN_PROMPT = 50
NAME = {"type": "string", "description": "Such as fees.md."}


class DocumentTool(Tool):
    takes_pictures = False

    def available(self, context: ToolContext) -> bool:
        return bool(context.document_names) or context.allow_writes


class FindDocuments(DocumentTool):
    name = "find_documents"
    description = "Search the site's documents by keywords. Returns the best passages, with document names."
    parameters = object_schema(query={"type": "string", "minLength": 1, "maxLength": 500})

    def prompt(self, context: ToolContext) -> str:
        if not context.document_names:
            return ""
        names = ", ".join(context.document_names[:NAMES_IN_PROMPT])
        return f"Look up facts about the site in its documents rather than guess. They include: {names}."

    def run(self, arguments: dict[str, Any], context: ToolContext) -> list[dict[str, str]]:
        return [vars(hit) for hit in find_passages(agent=context.agent, query=arguments["query"])]


class ReadDocument(DocumentTool):
    name = "read_document"
    description = "Read one of the site's documents."
    parameters = object_schema(name=NAME)

    def run(self, arguments: dict[str, Any], context: ToolContext) -> str:
        name = storable(arguments["name"])
        document = context.agent.documents.filter(name=name).first()
        if document is None:
            context.versions_read.pop(name, None)
            raise ToolError("There is no such document. Try find_documents.", code="not_found")
        context.versions_read[name] = document.version
        return document.content


class WriteDocument(DocumentTool):
    name = "write_document"
    description = "Create a document, or replace the whole text of one that you have just read."
    parameters = object_schema(name=NAME, content={"type": "string"})

    def available(self, context: ToolContext) -> bool:
        return context.allow_writes

    def run(self, arguments: dict[str, Any], context: ToolContext) -> dict[str, Any]:
        name, content = arguments["name"], scrub_text(arguments["content"])
        try:
            context.versions_read[name] = write_document(
                agent=context.agent, name=name, content=content, version_read=context.versions_read.get(name)
            )
        except EditConflict as error:
            message = "Nothing was written: you have not read the newest version. Read it, then write again."
            raise ToolError(message, code="conflict") from error
        except ValidationError as error:
            raise ToolError(" ".join(error.messages), code="invalid_arguments") from error
        return {"name": name, "version": context.versions_read[name]}
