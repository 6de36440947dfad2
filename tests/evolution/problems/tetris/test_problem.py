import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from evolution import InputError, Plan, Strategy, score_here, shipped_strategies
from evolution.problems.tetris import problem

CLASSIC = {"height": -0.5, "bumpiness": -0.15, "holes": -1.2, "holes_exponent": 1.9}


def strategy(genes=CLASSIC, **rules):
    return Strategy.from_json({"problem": "tetris", "settings": rules, "genes": genes})


def explain(player, seed, move):
    return problem.explain(player.settings, player.genes, seed, move)


def test_genes_name_the_heuristics_in_any_order_and_a_missing_exponent_is_1():
    player = strategy({"wells": -2, "holes_exponent": 3, "holes": -1})
    assert list(player.named_genes.items()) == [
        ("holes", -1),
        ("holes_exponent", 3),
        ("wells", -2),
        ("wells_exponent", 1),
    ]


@pytest.mark.parametrize(
    ("genes", "rules", "message"),
    [
        ({"hols": -1}, {}, "no gene called 'hols'. Did you mean 'holes'"),
        ({"holes_exponent": 2}, {}, "no value for holes"),
        ({"holes": -1}, {"heuristics": ["holes", "wells"]}, "no value for wells"),
        ({"holes": -1, "wells": -1}, {"heuristics": "Holes"}, "no gene called 'wells'"),
        ({}, {}, "at least one heuristic"),
        (CLASSIC, {"rows": 25}, "between 6 and 24"),
        (CLASSIC, {"piece_limit": 1_000_001}, "between 1 and 1,000,000"),
    ],
)
def test_a_faulty_strategy_is_refused_with_the_reason(genes, rules, message):
    with pytest.raises(InputError, match=message):
        strategy(genes, **rules)


@pytest.mark.parametrize("name", [name for name, each in shipped_strategies().items() if each.problem is problem])
def test_a_shipped_strategy_can_join_a_process_with_its_heuristics(name):
    player = shipped_strategies()[name]
    plan = Plan.create("tetris", settings=player.settings.rules, seed=1).with_strategy(0, player)
    assert plan.supplied(0)[0].genes == tuple(player.genes)


def test_games_that_reach_the_piece_limit_are_counted_and_said_to():
    player = strategy(rows=8, piece_limit=60)
    trials = player.trials(30, 0)
    results = score_here(trials)
    endings = [player.frames(int(seed), 0, 0)["ended"] for seed in trials.seeds]
    assert set(endings) == {"piece_limit", "no_room"}
    assert results["games_at_piece_limit"].tolist() == [ended == "piece_limit" for ended in endings]
    assert results["pieces"].tolist() == [len(player.replay(int(seed))["moves"]) for seed in trials.seeds]


def test_frames_join_up_and_cells_keep_their_colours_as_rows_clear():
    game = strategy(rows=12, measure="lines", piece_limit=300).frames(2, 0, 1000)
    frames = game["frames"]
    assert frames[0]["board"] == frames[0]["after"] == ["." * 10] * 12
    assert frames[-1]["score"] == game["score"] == sum(len(frame["cleared"]) for frame in frames) > 20
    for before, frame in pairwise(frames):
        assert (frame["board"], frame["piece"]) == (before["after"], before["next"])
        board = np.array([list(row) for row in frame["board"]])
        board[*np.transpose(frame["cells"])[::-1]] = frame["piece"]
        kept = ["".join(row) for row in np.delete(board, frame["cleared"], axis=0)]
        assert frame["after"] == kept + ["." * 10] * len(frame["cleared"])


def test_a_replay_lists_the_moves_of_the_frames():
    player = strategy(piece_limit=200)
    assert player.replay(3)["moves"] == [
        {"piece": frame["piece"], "cells": frame["cells"], "lines": len(frame["cleared"])}
        for frame in player.frames(3, 1, 200)["frames"]
    ]


def test_the_top_of_every_explanation_is_the_move_that_was_played():
    player = strategy(rows=8)
    frames = player.frames(4, 1, 10_000)["frames"]
    for move, frame in enumerate(frames, 1):
        why = explain(player, 4, move)
        best, totals = why["placements"][0], [each["total"] for each in why["placements"]]
        assert (why["board"], why["piece"]) == (frame["board"], frame["piece"])
        assert all(best[key] == frame[key] for key in ("cells", "cleared", "after", "heuristics"))
        assert totals == sorted(totals, reverse=True)
        for each in why["placements"]:
            assert each["total"] == pytest.approx(sum(each["terms"].values()))
            assert each["terms"]["holes"] == pytest.approx(-1.2 * len(each["marks"]["holes"]) ** 1.9)
            assert each["heuristics"]["height"] == sum(each["marks"]["heights"])
    assert explain(player, 4, len(frames) + 1)["placements"] == []
    for move in (0, len(frames) + 2):
        with pytest.raises(InputError, match="between 1 and"):
            explain(player, 4, move)


def test_an_explanation_is_valid_json_even_when_terms_overflow():
    why = explain(strategy({"height": -1e308, "height_exponent": 50}), 0, 1)
    assert json.loads(json.dumps(why, allow_nan=False))["placements"][0]["total"] is None


def test_numba_is_not_imported_until_a_game_is_played():
    script = "import sys, evolution; evolution.Plan.create('tetris'); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[4]).strip() == b"False"
