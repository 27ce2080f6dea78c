"""Model fields for secrets. They are stored as django-fernet-encrypted-fields stores them.

Its own fields hand out the ciphertext when the key does not open it. They also do so during `clean`, by a
flag that all threads share and a refused value leaves set. These decrypt only what comes from the database.
"""

import json
from typing import Any

from cryptography.fernet import InvalidToken
from django.db import models
from encrypted_fields import fields

TOKEN_START = "gAAAAA"


class UnreadableSecret(Exception):
    """It was stored under another secret key."""


class Encrypted(fields.EncryptedFieldMixin):
    stored_as: str

    def deconstruct(self) -> Any:
        """The columns are the library's, so migrations go on naming its fields."""
        name, _path, arguments, options = super().deconstruct()
        return name, f"encrypted_fields.fields.{self.stored_as}", arguments, options

    def to_python(self, value: Any) -> Any:
        return value

    def clean(self, value: Any, model_instance: Any) -> Any:
        return models.Field.clean(self, value, model_instance)

    def decrypt(self, stored: str) -> str:
        """A value that was saved while the library's flag was set has been encrypted more than once."""
        text = stored
        while text.startswith(TOKEN_START) and text.isascii():
            try:
                text = self.f.decrypt(text).decode()
            except InvalidToken:
                if text == stored:
                    raise UnreadableSecret(f"The secret key does not open {self}.") from None
                break
        return text


class EncryptedTextField(Encrypted, fields.EncryptedTextField):
    stored_as = "EncryptedTextField"

    def from_db_value(self, value: str | None, *_: Any) -> str | None:
        return value and self.decrypt(value)


class ShortLivedSecretField(EncryptedTextField):
    """For what is of use only briefly, such as a link with a token. Under another key it reads as empty."""

    def from_db_value(self, value: str | None, *_: Any) -> str | None:
        try:
            return super().from_db_value(value)
        except UnreadableSecret:
            return None


class EncryptedJSONField(Encrypted, fields.EncryptedJSONField):
    """An object or a list. Its values are encrypted one by one, and come back as text."""

    stored_as = "EncryptedJSONField"

    def from_db_value(self, value: Any, *_: Any) -> Any:
        while isinstance(value, str) and value.startswith(("{", "[", f'"{TOKEN_START}')):
            value = self._decrypt_each(json.loads(value))
        return value

    def _decrypt_each(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._decrypt_each(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self._decrypt_each(each) for each in value]
        return self.decrypt(value) if isinstance(value, str) else value
