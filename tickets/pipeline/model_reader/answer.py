"""The shape that a model's answer must have. Anything else is nonsense, and the built-in reader reads."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from common.text import storable
from tickets.intake.reading import Act

MOST_FAULTS = 10

Text = Annotated[str, Field(max_length=8000), AfterValidator(storable)]


class Part(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    location: Text = ""
    findable: bool = True

    @model_validator(mode="before")
    @classmethod
    def without_blanks(cls, data: Any) -> Any:
        """Models write null or "" for what they were told to leave out."""
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value is not None and value != ""}


class ReportedFault(Part):
    intent: Literal["repair", "complaint", "request", "inquiry", "noise"]
    description: Annotated[Text, Field(min_length=1)]
    title: Text = ""
    category: Text = ""
    scope: Literal["home", "shared", "any"] = "any"
    emergency: bool = False
    hazard: Text = ""
    separate: bool = False


class Answer(Part):
    faults: Annotated[list[ReportedFault], Field(max_length=MOST_FAULTS)]
    act: Act = Act.NONE
    detail: Text = ""
    about: Text = ""
    wrong: Text = ""
    ticket: int | None = None
    matter: int | Literal["new"] | None = None
    unsure: bool = False


def parse(text: str) -> Answer:
    try:
        return Answer.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc'])) or 'answer'}: {first['msg']}") from None
