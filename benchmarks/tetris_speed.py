"""Pieces per CPU second through `gasite score` and `gasite evolve`, beside other Tetris players.

    python -m benchmarks.tetris_speed BASELINE [PEER ...]

Each argument is a C file, which is compiled, or a command. Each must print its speed as "N pieces/s".
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from evolution import Plan, Strategy, evolve, score_here, shipped_strategies
from evolution.arrays import Arrays
from evolution.problems.tetris import problem
from evolution.trials import Trials

ROUNDS = 3  # everyone runs in turn, and the best round of each counts
MANAGE = Path(__file__).parents[1] / "manage.py"
CLASSIC = {"height": -0.5, "bumpiness": -0.15, "holes": -1.2, "holes_exponent": 1.9}
PLAYERS = {
    "classic three": Strategy.from_json({"problem": "tetris", "genes": CLASSIC}),
    "Dellacherie's six": shipped_strategies()["dellacherie"],
    "DT-10's nine": shipped_strategies()["dt-10"],
    "all twelve": shipped_strategies()["champion"],
}
RULES = {"rows": 20, "piece_limit": 5000}
GAMES, GENERATIONS = 1000, 5


def gasite(*arguments: object, **settings: object) -> Any:
    options = [f"--set={name}={json.dumps(value)}" for name, value in settings.items()]
    return json.loads(subprocess.check_output([sys.executable, MANAGE, *map(str, arguments), *options, "--json"]))


def peer_speed(command: list[str]) -> float:
    (speed,) = re.findall(r"(\d+) pieces/s", subprocess.check_output(command, text=True))
    return float(speed)


def score_speed(file: Path) -> float:
    result = gasite("score", file, "--trials", GAMES, **RULES)
    return result["pieces"] / result["cpu_seconds"]


def evolve_speed(settings: dict[str, Any], pieces: int) -> float:
    return pieces / gasite("evolve", "tetris", "--seed", 1, "--generations", GENERATIONS, **settings)["cpu_seconds"]


def pieces_in_evolution(settings: dict[str, Any]) -> int:
    """The command doesn't count pieces, but the same seed plays the same games here."""
    counts = []

    def counting(trials: Trials) -> Arrays:
        results = score_here(trials)
        counts.append(int(results["pieces"].sum()))
        return results

    deque(evolve(Plan.create("tetris", None, settings, 1), GENERATIONS, scorer=counting), maxlen=0)
    return sum(counts)


def contestants(folder: Path) -> dict[str, Callable[[], float]]:
    found: dict[str, Callable[[], float]] = {}
    for number, peer in enumerate(sys.argv[1:]):
        command = shlex.split(peer)
        name = Path(command[0]).name
        if name.endswith(".c"):
            command = [str(folder / f"peer{number}")]
            subprocess.run(["cc", "-O3", "-march=native", peer, "-o", *command], check=True)
        found[name] = partial(peer_speed, command)
    for number, (name, player) in enumerate(PLAYERS.items()):
        file = folder / f"{number}.json"
        file.write_text(json.dumps(player.to_json()))
        settings = player.settings.rules | RULES
        found[f"score, {name}"] = partial(score_speed, file)
        found[f"evolve, {name}"] = partial(evolve_speed, settings, pieces_in_evolution(settings))
    return found


def print_replay_times() -> None:
    player = Strategy.from_json(PLAYERS["all twelve"].to_json(), {"rows": 20, "piece_limit": 100_000})
    longest = Strategy.from_json(player.to_json(), {"rows": 24, "piece_limit": 1_000_000})
    problem.explain(player.settings, player.genes, 0, 1)  # loads the kernels
    jobs: dict[str, Callable[[], object]] = {
        "the last 100 frames of a new 100,000-move game": lambda: player.frames(1, 99_901, 100),
        "100 other frames of that game": lambda: player.frames(1, 90_000, 100),
        "why its last move": lambda: problem.explain(player.settings, player.genes, 1, 100_000),
        "one game of 1,000,000 pieces": lambda: score_here(longest.trials(1, 1)),
    }
    for name, job in jobs.items():
        started = time.process_time()
        job()
        print(f"{(time.process_time() - started) * 1000:6.1f} ms  {name}")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        everyone = contestants(Path(folder))
        rounds = [{name: speed() for name, speed in everyone.items()} for _ in range(ROUNDS)]
    speeds = {name: max(each[name] for each in rounds) for name in everyone}
    peers = list(speeds)[: len(sys.argv) - 1]
    print(f"{'':28}{'pieces/s':>12}", *(f"{peer:>12}" for peer in peers))
    for name, speed in speeds.items():
        print(f"{name:28}{speed:>12,.0f}", *(f"{speed / speeds[peer]:>11.2f}×" for peer in peers))
    print_replay_times()


if __name__ == "__main__":
    main()
