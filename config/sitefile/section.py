"""What every section of the site file is made of."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models
from pydantic import AfterValidator, BaseModel, ConfigDict

M = TypeVar("M", bound=models.Model)


class SiteFileError(Exception):
    def __init__(self, path: str, problem: str) -> None:
        super().__init__(f"{path}: {problem}")


def _one_name(text: str) -> str:
    """YAML reads `[张三，李四]` as one name, and `[“007”]` with its quotes."""
    if re.search("[，、]|^[“”‘’]", text):
        raise ValueError("has a full-width comma or a curly quote; type plain ones")
    return text


Names = list[Annotated[str, AfterValidator(_one_name)]]


class Section(BaseModel):
    """Names and types only. The Django model holds the defaults and the rules, for the admin too."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    def given(self, *, without: set[str] | None = None) -> dict[str, Any]:
        """The keys that the file wrote; the others keep their present value."""
        return self.model_dump(exclude_unset=True, exclude=without)


def save(instance: M, values: Mapping[str, Any], *, path: str, keys: Mapping[str, str] | None = None) -> M:
    """Validate and save. `keys` gives the file's key of each field that the file names otherwise."""
    for field, value in values.items():
        if value is None and not instance._meta.get_field(field).null:
            raise SiteFileError(f"{path}.{(keys or {}).get(field, field)}", "needs a value")
        setattr(instance, field, value)
    try:
        instance.full_clean()
    except ValidationError as error:
        field, problems = next(iter(error.message_dict.items()))
        key = "" if field == NON_FIELD_ERRORS else (keys or {}).get(field, field)
        if error.error_dict[field][0].code == "invalid_choice":
            choices = getattr(instance._meta.get_field(field), "flatchoices", ())
            problems.append(f"Choose from: {', '.join(str(value) for value, _label in choices)}.")
        raise SiteFileError(f"{path}.{key}".rstrip("."), " ".join(problems)) from error
    instance.save()
    return instance


def named(model: type[M], name: str | None, *, path: str) -> M | None:
    """The object that a key refers to by name; `null` refers to none."""
    if name is None:
        return None
    found = model._default_manager.filter(name=name).first()
    if found is None:
        raise SiteFileError(path, f"there is no {model._meta.verbose_name} named {name!r}")
    return found
