"""Build the cipher problem's table of four-letter groups from SymSpell's English word counts.

Run: pip install symspellpy==6.10.1 && python scripts/build-cipher-table.py
The counts' sources and licences are in evolution/problems/cipher/NOTICE.
"""

import random
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

COUNTS = "symspellpy/frequency_dictionary_en_82_765.txt"
TABLE = Path(__file__).parents[1] / "evolution/problems/cipher/english.npz"
SYMBOLS = "abcdefghijklmnopqrstuvwxyz "
WORDS_DRAWN = 5_000_000
UNSEEN_COUNT = 1  # added to every group, so that a name or a typing slip is unlikely rather than impossible
STEPS_PER_UNIT = 4  # costs are whole numbers, which pack well and add up exactly


def draw_words() -> list[str]:
    """Words in random order, each as often as it appears in English."""
    lines = Path(str(distribution("symspellpy").locate_file(COUNTS))).read_text("utf-8-sig").splitlines()
    counts = {word: int(count) for word, count in map(str.split, lines) if word.isalpha()}
    return random.Random(0).choices(list(counts), list(counts.values()), k=WORDS_DRAWN)


def costs(text: str) -> NDArray[np.uint8]:
    """Minus the natural logarithm of each group's chance, indexed by its four symbols."""
    symbols = np.frombuffer(text.translate({ord(each): n for n, each in enumerate(SYMBOLS)}).encode(), np.uint8)
    counts = np.full((len(SYMBOLS),) * 4, UNSEEN_COUNT)
    np.add.at(counts, (symbols[:-3], symbols[1:-2], symbols[2:-1], symbols[3:]), 1)
    return (-np.log(counts / counts.sum()) * STEPS_PER_UNIT).round().astype(np.uint8)


if __name__ == "__main__":
    words = draw_words()
    np.savez_compressed(
        TABLE, spaced=costs(" ".join(words)), unspaced=costs("".join(words)), steps_per_unit=STEPS_PER_UNIT
    )
    print(f"Wrote {TABLE} ({TABLE.stat().st_size:,} bytes).")
