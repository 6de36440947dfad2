from functools import lru_cache

import segno


@lru_cache(maxsize=64)  # a projector asks for the same one every second
def qr_image(link: str) -> str:
    """An address for an <img>. It is black on white in both themes, because some cameras read nothing else."""
    return segno.make_qr(link).svg_data_uri(light="white", border=3, omitsize=True)
