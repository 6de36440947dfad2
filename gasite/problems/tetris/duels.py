"""Two strategies on the same pieces, as one run of frames for the Duel page. gasite/races has whole generations."""

from typing import Any

from evolution import Strategy
from gasite.wording import readable

SIDES = ("left", "right")


def duel_frames(rivals: dict[str, Strategy], seed: int, start: int, count: int) -> dict[str, Any]:
    """Each frame has one of each side's game. A side whose game is over stays on its last, marked `out`."""
    games = {side: strategy.frames(seed, start, count) for side, strategy in rivals.items()}
    total = max(game["total"] for game in games.values())
    frames: list[dict[str, Any]] = [{} for _ in range(start, min(total, start + count))]
    for side, game in games.items():
        own = game.pop("frames")
        if len(own) < len(frames):
            (last,) = rivals[side].frames(seed, game["total"] - 1, 1)["frames"]
            own += [last | {"out": True}] * (len(frames) - len(own))
        for frame, each in zip(frames, own, strict=True):
            frame[side] = each
    return {"total": total, **games, "result": result(rivals, games), "frames": frames}


def result(rivals: dict[str, Strategy], games: dict[str, dict[str, Any]]) -> str:
    """A game that the piece limit stopped would have scored more, so it has lost to nobody."""
    stopped = {side: game["ended"] != "no_room" for side, game in games.items()}
    ahead, behind = sorted(SIDES, key=lambda side: (games[side]["score"], not stopped[side]), reverse=True)
    more, fewer = readable(games[ahead]["score"]), readable(games[behind]["score"])
    alike = rivals[ahead].title == rivals[behind].title
    names = {side: f"{rival.title} ({side})" if alike else rival.title for side, rival in rivals.items()}
    unit = rivals[ahead].unit
    limit = f"the limit of {games[behind]['total'] - 1:,} pieces"
    if all(stopped.values()) and unit == "points":
        return f"Both reached {limit}: {names[ahead]} with {more} points, and {names[behind]} with {fewer}."
    if all(stopped.values()):
        return f"No winner: both reached {limit}."
    if stopped[behind]:
        return f"No winner: {names[ahead]} is out with {more} {unit}, but {limit} stopped {names[behind]} at {fewer}."
    if more == fewer:
        return f"A draw, on {more} {unit} each."
    return f"{names[ahead]} wins, by {more} {unit} to {fewer}."
