"""Which cities there are to visit: a map that is made up, or someone's own places."""

from typing import Any

import numpy as np
from pydantic import ValidationInfo, field_validator

from evolution.errors import InputError
from evolution.problems.salesperson.maps import Map, make_map, read_map
from evolution.problems.salesperson.places import MAX_CITIES, MIN_CITIES
from evolution.problems.salesperson.reading import MAX_CHARACTERS, write_edited, write_pairs
from evolution.settings import Settings, setting
from evolution.tables import DECIMAL_MARKS

SHAPES = {"scattered": "Scattered", "circle": "A circle", "grid": "A grid"}


class SalespersonSettings(Settings):
    cities: int = setting(30, "Cities", "How many there are to visit.", between=(MIN_CITIES, MAX_CITIES))
    map: str = setting("scattered", "Map", "On a circle or a grid, the shortest tour is known.", options=SHAPES)
    map_seed: int = setting(1, "Map seed", "Each number scatters the cities differently.", between=(0, 999_999))
    decimal_mark: str = setting(
        "auto", "Decimal mark", "For numbers in your places that could be read both ways.", options=DECIMAL_MARKS
    )
    places: str = setting(
        "",
        "Your own places",
        "A table of x and y, or of latitude and longitude, with any names. Or a TSPLIB file.",
        max_length=MAX_CHARACTERS,
    )

    @property
    def layout(self) -> Map:
        if self.places:
            return read_map(self.places, self.decimal_mark)
        return make_map(self.map, self.cities, self.map_seed)

    @property
    def count(self) -> int:
        return len(self.layout.places.points)

    @property
    def unwritten(self) -> set[str]:
        idle = {"cities", "map", "map_seed"} if self.places else {"places", "decimal_mark"}
        return super().unwritten | idle

    @property
    def left_out(self) -> str:
        return self.layout.places.left_out

    @property
    def culls_copies(self) -> bool:
        """Edge assembly can make nothing new of two equal tours."""
        return self.crossover == "assembly"

    @field_validator("places", mode="before")
    @classmethod
    def _write_pairs(cls, value: Any) -> Any:
        return write_pairs(value) if isinstance(value, list | tuple | np.ndarray) else value

    @field_validator("places")
    @classmethod
    def _check_places(cls, text: str, info: ValidationInfo) -> str:
        if not text.strip():
            return ""
        try:
            text = write_edited(text) if text.startswith("{") else text.replace("\r\n", "\n").strip("\n")
            read_map(text, info.data.get("decimal_mark", "auto"))
        except InputError as error:
            raise ValueError(str(error)) from None
        return text
