"""A class's short code, made to be read from a projector and typed on a phone."""

import re
import unicodedata

from django.utils.crypto import get_random_string

from evolution import InputError

LENGTH = 6
ALPHABET = "0123456789CFHJMNPRTVWXY"  # no vowels, so no words, and only one of each set of look-alikes
LOOK_ALIKES = str.maketrans("ODQILZASGBU", "0001124568V")


def new_code() -> str:
    return get_random_string(LENGTH, ALPHABET)


def read_code(typed: str) -> str:
    """The code that was meant, whatever its case, spaces, dashes and look-alikes."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed[:100])).upper().translate(LOOK_ALIKES)
    if len(code) != LENGTH:
        raise InputError(f"A class code has {LENGTH} letters and digits. Check it against the board.")
    return code
