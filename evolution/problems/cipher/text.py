"""Keys and texts. A key is a row of 26 numbers: for each letter from a to z, the letter that replaces it."""

import re
import unicodedata
from string import ascii_letters, ascii_lowercase

import numpy as np

from evolution.arrays import Floats, Ints
from evolution.errors import InputError
from evolution.typed_values import UNSTORABLE

ALPHABET = ascii_lowercase
MAX_TEXT_LENGTH = 20_000
# A byte-order mark, a soft hyphen, a zero-width space and a word joiner. They would split words.
INVISIBLE = "[\ufeff\u00ad\u200b\u2060]"
ENOUGH_LETTERS = 100
ENOUGH_LETTERS_UNSPACED = 160
LONGEST_MEAN_WORD = 12


def read_text(typed: str) -> str:
    """A text that there is something to crack in."""
    # Some systems write é as e and an accent. As one character, it is left alone like any other accented letter.
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", re.sub(INVISIBLE, "", typed)))
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"This can be at most {MAX_TEXT_LENGTH:,} characters long, and it has {len(text):,}.")
    if UNSTORABLE.search(text):
        raise InputError("This holds a null or damaged character, so it is not plain text.")
    if not count_letters(text):
        raise InputError("This has no letters from a to z, so there is nothing to crack.")
    return text


def spell(key: Floats | Ints) -> str:
    return "".join(ALPHABET[int(letter)] for letter in key)


def substitute(text: str, key: Floats | Ints) -> str:
    """Replace a to z and keep their case. Everything else passes through."""
    letters = spell(key)
    return text.translate(str.maketrans(ascii_letters, letters + letters.upper()))


def scramble(text: str, seed: int) -> str:
    """The text under a random key in which no letter stands for itself."""
    ring = np.random.default_rng(seed).permutation(len(ALPHABET))
    return substitute(read_text(text), np.roll(ring, 1)[ring.argsort()])


def count_letters(text: str) -> int:
    return len(re.findall("[A-Za-z]", text))


def has_word_breaks(text: str) -> bool:
    """False if the spaces were taken out, or the letters were set in blocks of one size, as ciphers often are."""
    lengths = [len(word) for word in re.findall(r"[^\W\d_]+", text)]
    in_blocks = len(lengths) > 4 and len(set(lengths[:-1])) == 1
    return not in_blocks and sum(lengths) <= LONGEST_MEAN_WORD * len(lengths)


def shortness(text: str) -> str:
    """A warning if the text is too short to crack, or else ""."""
    letters, enough = count_letters(text), ENOUGH_LETTERS if has_word_breaks(text) else ENOUGH_LETTERS_UNSPACED
    if letters >= enough:
        return ""
    return (
        f"This text is too short to crack reliably: it needs about {enough} letters and has {letters}. "
        "A wrong key may look more like English than the right one."
    )
