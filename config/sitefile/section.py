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


def stored_or_new(model: type[M], **identity: Any) -> M:
    """Unlike `get_or_create`, it saves nothing, since a new row may lack values until `save` gives them."""
    return model._default_manager.filter(**identity).first() or model(**identity)


def save(instance: M, values: Mapping[str, Any], *, path: str, keys: Mapping[str, str] | None = None) -> M:
    """Validate and save. A foreign key may be given as the name of its row.

    `keys` gives the file's key of each field that the file names otherwise.
    """
    keys = {NON_FIELD_ERRORS: "", **(keys or {})}

    def path_of(name: str) -> str:
        return f"{path}.{keys.get(name, name)}".rstrip(".")

    for name, value in values.items():
        field = instance._meta.get_field(name)
        if value is None and not field.null:
            raise SiteFileError(path_of(name), "needs a value")
        if isinstance(field, models.ForeignKey) and isinstance(value, str):
            value = named(field.remote_field.model, value, path=path_of(name))
        setattr(instance, name, value)
    try:
        instance.full_clean()
    except ValidationError as error:
        name, problems = next(iter(error.message_dict.items()))
        match error.error_dict[name][0].code:
            case "null":  # it was left out, since a null that the file gives is refused above
                problems = ["is required"]
            case "invalid_choice":
                choices = getattr(instance._meta.get_field(name), "flatchoices", ())
                problems.append(f"Choose from: {', '.join(str(value) for value, _label in choices)}.")
        raise SiteFileError(path_of(name), " ".join(problems)) from error
    instance.save()
    return instance


def named(model: type[M], name: str, *, path: str) -> M:
    found = model._default_manager.filter(name=name).first()
    if found is None:
        raise SiteFileError(path, f"there is no {model._meta.verbose_name} named {name!r}")
    return found
