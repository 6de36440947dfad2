"""Two strategies on the same pieces, as one run of frames."""

from typing import Any

from evolution import Strategy
from gasite.wording import readable

SIDES = ("left", "right")


def race_frames(racers: dict[str, Strategy], seed: int, start: int, count: int) -> dict[str, Any]:
    """Each frame has one of each side's game. A side whose game is over stays on its last, marked `out`."""
    games = {side: strategy.frames(seed, start, count) for side, strategy in racers.items()}
    total = max(game["total"] for game in games.values())
    frames: list[dict[str, Any]] = [{} for _ in range(start, min(total, start + count))]
    for side, game in games.items():
        own = game.pop("frames")
        if len(own) < len(frames):
            (last,) = racers[side].frames(seed, game["total"] - 1, 1)["frames"]
            own += [last | {"out": True}] * (len(frames) - len(own))
        for frame, each in zip(frames, own, strict=True):
            frame[side] = each
    return {"total": total, **games, "result": result(racers, games), "frames": frames}


def result(racers: dict[str, Strategy], games: dict[str, dict[str, Any]]) -> str:
    ahead, behind = sorted(SIDES, key=lambda side: games[side]["score"], reverse=True)
    more, fewer = games[ahead]["score"], games[behind]["score"]
    winner = racers[ahead]
    unit = winner.problem.unit(winner.settings)
    if more == fewer:
        return f"A draw, on {readable(more)} {unit} each."
    return f"{winner.title} wins, by {readable(more)} {unit} to {readable(fewer)}."
