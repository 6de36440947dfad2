"""How a setting is declared, and how what people type is read and checked against that. settings.py declares them."""

from collections.abc import Mapping
from typing import Any, Self, cast

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from evolution.errors import InputError, explain, suggest
from evolution.typed_values import from_percentage, ungrouped


def setting(
    default: Any,
    label: str,
    help: str,
    *,
    between: tuple[float, float] | None = None,
    options: Mapping[str, str] | None = None,
    named: Mapping[str, str] | None = None,
    **constraints: Any,
) -> Any:
    """Declare a setting. `options` maps values to labels; a tuple setting takes several of them.

    `named` does the same for a setting that takes other values too.
    """
    extra: dict[str, Any] = {"between": between, "options": options, "named": named}
    return Field(default, title=label, description=help, json_schema_extra=extra, **constraints)


class DeclaredSettings(BaseModel):
    """Each field is declared with `setting`. Forms, commands and files all validate through `parse`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        for name in values:
            cls.check_name(name)
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise explain(error) from None

    def edited(self, given: Mapping[str, Any]) -> Self:
        """With the values of a form that was filled in from these."""
        return self.parse(dict(self) | dict(given))

    @classmethod
    def check_name(cls, name: str) -> None:
        if name not in cls.model_fields:
            raise InputError(f"There is no setting called {name!r}. {suggest(name, cls.model_fields)}")

    @classmethod
    def limits(cls, name: str) -> dict[str, Any]:
        """The `between`, `options` and `named` that a setting was declared with."""
        return cast(dict[str, Any], cls.model_fields[name].json_schema_extra)

    @field_validator("*", mode="before")
    @classmethod
    def _read_as_typed(cls, value: Any, info: ValidationInfo) -> Any:
        """Options may be typed in any case, and several of them with commas between. A fraction may be 5%."""
        name = str(info.field_name)
        default = cls.model_fields[name].default
        if isinstance(value, bool) and not isinstance(default, bool):
            raise ValueError("This can't be true or false")
        if cls.model_fields[name].annotation is int:
            return ungrouped(value)
        if cls.model_fields[name].annotation is float:
            return from_percentage(value)
        if not (cls.limits(name)["options"] and isinstance(value, str)):
            return value
        return value.lower().replace(",", " ").split() if isinstance(default, tuple) else value.lower().strip()

    @field_validator("*")
    @classmethod
    def _keep_to_limits(cls, value: Any, info: ValidationInfo) -> Any:
        limits = cls.limits(str(info.field_name))
        if (between := limits["between"]) and not between[0] <= value <= between[1]:
            raise ValueError(f"This must be between {between[0]:,} and {between[1]:,}")
        if options := limits["options"]:
            for chosen in value if isinstance(value, tuple) else [value]:
                if chosen not in options:
                    raise ValueError(f"{chosen!r} is not an option. {suggest(chosen, options)}")
        return value
