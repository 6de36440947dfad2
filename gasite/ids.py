from django.utils.crypto import get_random_string

LENGTH = 22


def new_id() -> str:
    """An id that can't be guessed (110 bits), since whoever has one may look at what it names."""
    return get_random_string(LENGTH, "abcdefghijkmnpqrstuvwxyz23456789")
