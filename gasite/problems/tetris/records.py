"""The shipped strategies' scores on one common test. scripts/measure-hall-of-fame.py writes the measured ones."""

import json
from pathlib import Path
from typing import Any

from evolution import Strategy, score_here, shipped_strategies
from evolution.problems.tetris import problem
from evolution.trials import Record
from gasite.problems.tetris.links import SHORT_BOARD, under_rules

FILE = Path(__file__).with_name("records.json")
GAMES, SEED = 3000, 0
RULES = {"rows": SHORT_BOARD, "measure": "lines", "piece_limit": 1_000_000}

# Mean lines on 10 rows, from Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist,
# "Approximate Modified Policy Iteration and its Application to the Game of Tetris" (2015).
PUBLISHED = {"bcts": 3800, "dt-10": 5000, "dt-20": 4300}


def entrants() -> dict[str, Strategy]:
    return {name: under_rules(each, **RULES) for name, each in shipped_strategies().items() if each.problem is problem}


def measure(strategy: Strategy) -> dict[str, Any]:
    record = Record().plus_results(score_here(strategy.trials(GAMES, SEED)))
    return {"genes": strategy.named_genes, "record": record.model_dump()}


def measured() -> dict[str, Record]:
    """An entry counts only while its strategy still has the genes that were measured."""
    genes = {name: strategy.named_genes for name, strategy in entrants().items()}
    entries = json.loads(FILE.read_bytes())
    return {name: Record(**entry["record"]) for name, entry in entries.items() if entry["genes"] == genes.get(name)}
