"""The shipped strategies' scores, in a table for each kind of player. scripts/measure-hall-of-fame.py measures them."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from evolution import Strategy, shipped_strategies
from evolution.problems.tetris.presets import FIXED_LENGTH
from evolution.trials import Record
from gasite.problems.tetris.duels import SIDES
from gasite.problems.tetris.links import SHORT_BOARD, under_rules

FILE = Path(__file__).with_name("records.json")
SEED = 0
UNTIL_IT_LOSES = {"rows": SHORT_BOARD, "measure": "lines", "piece_limit": 1_000_000}


@dataclass(frozen=True)
class Table:
    key: str
    title: str
    note: str
    rules: dict[str, Any]
    names: tuple[str, ...]
    games: int
    quick_games: int  # for each strategy, when a visitor checks: few enough that a whole class can ask at once
    published: dict[str, int] = field(default_factory=dict)

    @property
    def entrants(self) -> dict[str, Strategy]:
        return {name: under_rules(shipped_strategies()[name], **self.rules) for name in self.names}

    @property
    def query(self) -> str:
        return urlencode(self.rules)

    @property
    def duel_query(self) -> str:
        """Both sides play by these rules."""
        shared = {name: value for name, value in self.rules.items() if name != "look_ahead"}
        return urlencode(shared | {f"{side}_look_ahead": self.rules["look_ahead"] for side in SIDES})

    def measure(self, name: str) -> dict[str, Any]:
        strategy = self.entrants[name]
        return {"genes": strategy.named_genes, "record": strategy.score(self.games, SEED).model_dump()}

    def measured(self) -> dict[str, Record]:
        """An entry counts only while its strategy still has the genes that were measured."""
        genes = {name: strategy.named_genes for name, strategy in self.entrants.items()}
        entries = json.loads(FILE.read_bytes()).get(self.key, {}).items()
        return {name: Record(**entry["record"]) for name, entry in entries if entry["genes"] == genes.get(name)}


TABLES = {
    table.key: table
    for table in (
        Table(
            "none",
            "No look-ahead",
            "The game of the published records. The board is short, because on 20 rows the best hardly ever lose.",
            UNTIL_IT_LOSES | {"look_ahead": "none"},
            ("champion", "dt-10", "dt-20", "bcts", "dellacherie", "lee"),
            games=3000,
            quick_games=100,
            # From Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist,
            # "Approximate Modified Policy Iteration and its Application to the Game of Tetris" (2015).
            published={"bcts": 3800, "dt-10": 5000, "dt-20": 4300},
        ),
        Table(
            "average",
            "Plans for any piece",
            "The same game, but each player tries all seven pieces after its three best moves.",
            UNTIL_IT_LOSES | {"look_ahead": "average"},
            ("champion-ahead", "foresight", "dt-10", "dellacherie", "lee"),
            games=200,
            quick_games=5,
        ),
        Table(
            "preview",
            "Sees the next piece",
            "So much easier that the board is shorter still. Lee's was made for a preview, on 20 rows.",
            UNTIL_IT_LOSES | {"look_ahead": "preview", "rows": 6},
            ("foresight", "champion", "dt-10", "dellacherie", "lee"),
            games=200,
            quick_games=20,
        ),
        Table(
            "fours",
            "Four lines at once",
            "With only 500 pieces and no look-ahead, staying alive isn't enough: the points are in big clears.",
            FIXED_LENGTH | {"look_ahead": "none"},
            ("champion-fours", "champion", "dellacherie", "lee"),
            games=1000,
            quick_games=100,
        ),
    )
}
