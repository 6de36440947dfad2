"""What the pictures of islands, fitness sharing and novelty search show of a generation. static/js/variety draws them.

Each picture has a `caption` to print under it, and `words` for someone who can't see it.
"""

import math
from typing import Any

import numpy as np

from evolution import variety
from evolution.arrays import Floats, Ints
from evolution.births import Origin
from evolution.population import Population
from gasite.wording import digits_apart, readable, spoken

MOST_DOTS = 600  # in one picture; a larger generation is sampled evenly from its best to its worst
MOST_NICHES = 10  # the rest share a column
LANDMARKS, LANDMARK_SEED = 24, 0

Picture = dict[str, Any]


def variety_scene(population: Population) -> dict[str, Any]:
    """An entry for each way of keeping variety that is on. A page is sent only the entries that have changed."""
    stage, scene = population.stage, dict[str, Any]()
    if stage.settings.islands > 1:
        scene["variety_islands"] = islands(population)
    if stage.settings.variety == "sharing":
        scene["variety_niches"] = niches(population)
    if stage.settings.variety == "novelty":
        scene["variety_map"] = level = stage.problem.behaviour_map(stage.settings)
        scene["variety_places"] = places(population, level)
    return scene


def islands(population: Population) -> Picture:
    count, every, number = population.stage.settings.islands, population.stage.settings.migrate_every, population.number
    is_migrant = population.births.origins == Origin.MIGRANT
    signed, shown = population.signed_scores, np.union1d(_sample(population), np.flatnonzero(is_migrant))
    standing = np.searchsorted(np.sort(signed), signed, side="right") / len(signed)
    homes = [home[np.argsort(-signed[home], kind="stable")] for home in variety.island_places(len(signed), count)]
    bests = [population.scores.item(home[0]) for home in homes]
    digits, parts = min(4, digits_apart(bests)), []
    for home, best in zip(homes, bests, strict=True):
        dots = home[np.isin(home, shown)]
        part = {"size": len(home), "best": readable(best, digits), "standings": standing[dots].round(2).tolist()}
        parts.append(part | {"migrants": np.flatnonzero(is_migrant[dots]).tolist()})

    crossed, previous = int(is_migrant.sum()), (number - 1) // every * every if every else 0
    if crossed:
        news = f"{crossed:,} migrants have just crossed, and are ringed."
    elif every and population.stage.settings.migrants:
        news = f"Migrants next cross in generation {(number // every + 1) * every:,}."
    else:
        news = "No migrants cross."
    listed = (f"Island {at} has {part['size']:,}, and its best is {part['best']}." for at, part in enumerate(parts, 1))
    return {
        "islands": parts,
        "generation": number,
        "crossed": crossed,
        "previous_crossing": previous if previous >= max(1, population.stage.first) else None,
        "caption": f"Each island breeds apart. A larger mark has a better score. {news}{_sampling(population)}",
        "words": " ".join(listed),
    }


def niches(population: Population) -> Picture:
    """A column for each group of like strategies, in which each stands at the height of its score."""
    numbers = variety.niches(population.fitness.gaps, population.ranking, population.stage.settings.sharing_radius)
    shown = _scored(population, _sample(population))
    sizes = np.bincount(numbers)
    columns = [f"{size:,}" for size in sizes[:MOST_NICHES]]
    if rest := int(sizes[MOST_NICHES:].sum()):
        columns.append(f"+{rest:,}")
    firsts = np.unique(numbers[population.ranking], return_index=True)[1][:MOST_NICHES]
    bests = population.scores[population.ranking[firsts]].tolist()
    if len(sizes) == len(numbers):
        news = "No two strategies are within the sharing radius, so nobody shares."
    else:
        groups = "one group" if len(sizes) == 1 else f"{len(sizes):,} groups"
        news = f"{len(numbers):,} strategies in {groups}, each within the sharing radius of its best."
    score = f"score ({'higher' if population.stage.maximises else 'lower'} is better)"
    others = f" The last column has those in the other {len(sizes) - MOST_NICHES:,}." if rest else ""
    listed = (f"{size:,} with a best score of {readable(best)}" for size, best in zip(sizes, bests, strict=False))
    return {
        "columns": columns,
        "axes": [{"name": "strategies in each group, best group first"}, _axis(score, population.scores[shown])],
        "points": _rounded(np.column_stack([numbers[shown].clip(max=MOST_NICHES), population.scores[shown]])),
        "islands": _islands_of(population, shown),
        "caption": f"{news}{others} A crowded group gets fewer children for its size.{_sampling(population)}",
        "words": f"The best groups have {'; '.join(listed)}.",
    }


def places(population: Population, level: dict[str, Any] | None) -> Picture:
    """Where this generation and the archive have got to."""
    shown = _scored(population, _sample(population))
    archive = population.behaviours[:0] if population.archive is None else population.archive
    names, points = _flattened(population, np.concatenate([population.behaviours[shown], archive]))
    if level:
        left, bottom, right, top = level["extent"]
        points, ends = points.clip([left, bottom], [right, top]), [np.array([left, right]), np.array([bottom, top])]
    else:
        ends = list(points.T)
    now = points[: len(shown)]
    spans = [
        f"{name}, from {readable(along.min())} to {readable(along.max())}"
        for name, along in zip(names, now.T, strict=True)
        if name
    ]
    dots = "Each dot is where a strategy ended" if level else "Each dot is a strategy"
    flattened = "" if spans else " Their genes are flattened onto a map, where like ones lie close together."
    rule = "Those far from all others breed most. The most novel is in a diamond, and the best scorer in a circle."
    novelty = f"Novelty runs up to {readable(population.fitness.novelty.max())}."
    rings = f"each ring is one of the {len(archive):,} in the archive of earlier ones"
    return {
        "axes": [_axis(name, along) for name, along in zip(names, ends, strict=True)],
        "points": _rounded(now),
        "islands": _islands_of(population, shown),
        "archive": _rounded(points[len(shown) :]),
        "most_novel": int(population.fitness.novelty[shown].argmax()),
        "caption": f"{dots}, and {rings}.{flattened} {rule}{_sampling(population)}",
        "words": f"This generation spans {', and '.join(spans)}. {novelty}" if spans else novelty,
    }


def _flattened(population: Population, behaviours: Floats) -> tuple[list[str], Floats]:
    """Two axes to draw them on, with their names if they have any.

    Many genes are placed by their gaps from some fixed strategies, each of which pushes in its own direction.
    """
    genome = population.stage.genome
    names = [spoken(name) for name in population.stage.behaviour]
    if not names and genome.continuous and not genome.alphabet and len(genome) <= 2:
        names = [spoken(name) for name in genome.names]
    if len(names) == 1:
        return [*names, ""], np.column_stack([behaviours, np.zeros(len(behaviours))])
    if names:
        return names[:2], behaviours[:, :2]
    landmarks = genome.random(np.random.default_rng(LANDMARK_SEED), LANDMARKS)
    angles = np.linspace(0, math.tau, LANDMARKS, endpoint=False)
    return ["", ""], genome.gaps(behaviours, landmarks) @ np.column_stack([np.cos(angles), np.sin(angles)])


def _sample(population: Population) -> Ints:
    return population.ranking[:: math.ceil(len(population.genes) / MOST_DOTS)]


def _sampling(population: Population) -> str:
    step = math.ceil(len(population.genes) / MOST_DOTS)
    return f" One in {step} is drawn." if step > 1 else ""


def _scored(population: Population, among: Ints) -> Ints:
    return among[np.isfinite(population.scores[among])]


def _islands_of(population: Population, among: Ints) -> list[int] | None:
    return population.islands[among].tolist() if population.stage.settings.islands > 1 else None


def _axis(name: str, values: Floats) -> dict[str, Any]:
    ends = float(values.min()), float(values.max())
    return {
        "name": name,
        "low": ends[0],
        "high": ends[1],
        "labels": [readable(end, digits_apart(ends)) for end in ends],
    }


def _rounded(points: Floats) -> list[list[float]]:
    """To a ten-thousandth of the narrower range, which is finer than any screen."""
    spans = [span for span in np.ptp(points, axis=0) if span] if len(points) else []
    return (points.round(4 - math.floor(math.log10(min(spans)))) if spans else points).tolist()
