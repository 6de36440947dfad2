"""How often the default cracks English of each length. Run: python -m benchmarks.cipher [TEXT_FILE]

Without a file, the texts are paragraphs of Python's language reference, which no setting was tuned on.
"""

import re
import sys
import time
from collections import deque
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np

from evolution import Plan, evolve
from evolution.problems.cipher.text import count_letters, scramble

TEXTS = 40


def share_right(text: str, seed: int) -> float:
    """Scramble a text and crack it. Returns the share of its letters that come out right."""
    plan = Plan.create("cipher", settings={"ciphertext": scramble(text, seed)}, seed=seed)
    (last,) = deque(evolve(plan, 150), maxlen=1)
    wrong = sum(got != wanted for got, wanted in zip(last.best.replay(0)["text"], text, strict=True))
    return 1 - wrong / count_letters(text)


def paragraphs(source: str) -> list[str]:
    """Those that are long enough, and prose rather than code or tables."""
    joined = {" ".join(each.split()) for each in re.split(r"\n\s*\n", source)}
    return sorted(each for each in joined if len(each) >= 300 and count_letters(each) > 0.75 * len(each))


def main() -> None:
    found = paragraphs(Path(sys.argv[1]).read_text("utf-8") if sys.argv[1:] else "\n\n".join(topics.values()))
    chosen = [found[n] for n in np.random.default_rng(0).permutation(len(found))[:TEXTS]]
    for length, spaced in [(300, True), (150, True), (125, True), (75, True), (300, False), (200, False)]:
        cracked, slowest = 0, 0.0
        for seed, paragraph in enumerate(chosen):
            started = time.process_time()
            text = paragraph[:length] if spaced else re.sub("[^A-Za-z]", "", paragraph[:length])
            cracked += share_right(text, seed) >= 0.95
            slowest = max(slowest, time.process_time() - started)
        print(
            f"{length} characters, {'with' if spaced else 'without'} spaces: {cracked}/{len(chosen)} cracked, "
            f"the slowest in {slowest:.2f} CPU seconds"
        )


if __name__ == "__main__":
    main()
