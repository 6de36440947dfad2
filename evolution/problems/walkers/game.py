"""Walkers as the engine and the pages see it: genes, scores and recorded trials."""

import re
from collections.abc import Mapping
from typing import Any

from evolution.arrays import Arrays, Floats, Ints
from evolution.genome import Genome
from evolution.problem import COLOURS, Preset, Problem
from evolution.problems.walkers import creatures, description, pictures, rules, simulation
from evolution.problems.walkers.bodies import FREE
from evolution.problems.walkers.description import Description, Muscle
from evolution.problems.walkers.settings import WalkersSettings
from evolution.problems.walkers.simulation import Recording
from evolution.rewards import tallies_in

STEPS_PER_BATCH = 256 * 480  # trials × steps per second
RACE_SIZE = 12
NUMBERS_PER_RACE_POSE = 360
FREE_NUMBERS_PER_POSE = 4 * creatures.FREE_JOINTS - 3

FAR_AND_THRIFTY = "distance, -energy"
BREEDING = {"pool_size": 5, "crossover": "uniform", "mutation": "each_gene", "mutation_rate": 0.2, "mutation_size": 0.1}


class Walkers(Problem[WalkersSettings]):
    name = "walkers"
    title = "Walkers"
    summary = "Evolve a creature of bones and muscles, from its first twitch to a gallop."
    settings_type = WalkersSettings
    thumbnail_caption = (
        "Each picture shows a creature, with a colour for each muscle, over the path that it took. "
        "A free body is shown as it was born."
    )
    order = 35
    tallies = {
        "distance": "Metres that its centre of mass went to the right",
        "height": "Metres of air under its lowest joint, at the top of its best jump",
        "energy": "Joules of work that its muscles did",
        "airborne": "Seconds with no joint on the ground",
        "joints": "How many joints it has",
        "muscles": "How many muscles it has",
    }
    example_rewards = {
        "A jumper": "height",
        "A thrifty walker": "100 * distance / (energy + 200)",
        "Keep a foot on the ground": "distance - 10 * airborne",
        "Big and fast": "distance * joints",
        "Two goals: far and thrifty": FAR_AND_THRIFTY,
    }
    behaviour = ("distance", "height")
    presets = {
        "dog": Preset("Dog", "Four legs. The genes time their muscles.", 50, BREEDING),
        "worm": Preset("Worm", "Seven muscles in a row.", 50, {**BREEDING, "body": "worm"}),
        "free": Preset(
            "Free body",
            "The genes grow the body too.",
            50,
            {**BREEDING, "body": FREE, "population": 160, "pool_size": 10},
        ),
        "thrifty": Preset(
            "Far against thrifty",
            "Two goals. The dogs range from the fastest to those that barely tire.",
            50,
            {**BREEDING, "reward": FAR_AND_THRIFTY},
        ),
    }

    def unit(self, settings: WalkersSettings) -> str:
        return "metres"

    def subject(self, settings: WalkersSettings) -> str:
        return f"{self.title}: {settings.body_title}" + ("" if settings.ground == "flat" else f" on {settings.ground}")

    def genome(self, settings: WalkersSettings) -> Genome:
        return creatures.genome(settings.drawn_body)

    def gene_colours(self, settings: WalkersSettings) -> list[int]:
        """One for each muscle or, in a free body, each joint. The last is the frequency's."""
        numbers = [int(re.sub(r"\D", "", name)) for name in self.genome(settings).names[1:]]
        return [COLOURS - 1, *((number - 1) % (COLOURS - 1) for number in numbers)]

    def implied_settings(self, named_genes: Mapping[str, Any]) -> dict[str, Any]:
        return {"body": FREE} if "x1" in named_genes else {}

    def read_genes(self, settings: WalkersSettings, named_genes: Mapping[str, Any]) -> Floats:
        """Here the bounds are rules too: they are what keeps a body short and its muscles slow."""
        genes = super().read_genes(settings, named_genes)
        self.genome(settings).check_one(genes)
        return genes

    def batch_size(self, settings: WalkersSettings) -> int:
        return STEPS_PER_BATCH // settings.steps_per_second

    def score(self, settings: WalkersSettings, genes: Floats, seeds: Ints) -> Arrays:
        return {"score": self.tally(settings, genes, seeds)["score"]}

    def tally(self, settings: WalkersSettings, genes: Floats, seeds: Ints) -> Arrays:
        built = creatures.build(settings.drawn_body, genes)
        measures = simulation.measure(settings, built)
        parts = {"joints": built.present.sum(axis=1), "muscles": built.muscles.sum(axis=(1, 2))}
        return {"score": measures["distance"], **measures, **parts}

    def replay(self, settings: WalkersSettings, genes: Floats, seed: int) -> dict[str, Any]:
        [recording] = _record(settings, genes[None])
        body = pictures.figure(recording.anatomy) | {"poses": recording.poses.round(3).tolist()}
        return {"score": recording.measures["distance"], **recording.measures, **body}

    def frames(self, settings: WalkersSettings, genes: Floats, seed: int, start: int, count: int) -> dict[str, Any]:
        """Ten frames make a second. The poses come whole, beside them."""
        [recording] = _record(settings, genes[None])
        muscles = self._muscles(settings, genes, recording)
        frames = pictures.frames(recording, [each.name for each in muscles])
        return pictures.backdrop(settings.ground, [recording]) | {
            "score": recording.measures["distance"],
            "run": self._run(settings, genes, recording),
            "muscles": [{"name": each.name, "colour": each.colour} for each in muscles],
            "frame_seconds": pictures.POSES_PER_FRAME / rules.POSES_PER_SECOND,
            "total": len(frames),
            "frames": frames[start : start + count],
        }

    def record_race(self, settings: WalkersSettings, genes: Floats, seed: int) -> dict[str, Any]:
        recordings = _record(settings, genes)
        runs = [self._run(settings, row, recording) for row, recording in zip(genes, recordings, strict=True)]
        rewarded = tallies_in(settings.reward)
        jumping = "height" in rewarded and "distance" not in rewarded  # then its distance is beside the point
        race = {"runs": runs, "free": settings.body == FREE, "jumping": jumping}
        return pictures.backdrop(settings.ground, recordings) | race

    def race_size(self, settings: WalkersSettings) -> int:
        body = settings.drawn_body
        numbers = 2 * len(body.joints) + len(body.muscles) if body else FREE_NUMBERS_PER_POSE
        return min(RACE_SIZE, NUMBERS_PER_RACE_POSE // numbers)

    def describe(self, settings: WalkersSettings, genes: Floats) -> Description:
        [recording] = _record(settings, genes[None])
        body = settings.drawn_body or description.as_drawing(recording.anatomy)
        muscles = self._muscles(settings, genes, recording)
        return Description(float(genes[0]), muscles, body, pictures.result(recording))

    def thumbnail(self, settings: WalkersSettings, genes: Floats) -> dict[str, Any]:
        return self.thumbnails(settings, genes[None])[0]

    def thumbnails(self, settings: WalkersSettings, genes: Floats) -> list[dict[str, Any]]:
        colours = self.gene_colours(settings)
        return [
            pictures.thumbnail(
                each,
                pose=each.anatomy.shape if settings.body == FREE else each.poses[-1],
                muscle_colours=[colours[gene] for gene in each.anatomy.amplitude_genes],
            )
            for each in _record(settings, genes)
        ]

    def _run(self, settings: WalkersSettings, genes: Floats, recording: Recording) -> dict[str, Any]:
        return pictures.run(recording) | {"hue": pictures.hue(self.genome(settings), genes)}

    def _muscles(self, settings: WalkersSettings, genes: Floats, recording: Recording) -> list[Muscle]:
        names, colours = self.genome(settings).names, self.gene_colours(settings)
        return [
            description.muscle(names[gene].removeprefix("amplitude"), colours[gene], genes, gene)
            for gene in recording.anatomy.amplitude_genes
        ]


def _record(settings: WalkersSettings, genes: Floats) -> list[Recording]:
    return simulation.record(settings, creatures.build(settings.drawn_body, genes))
