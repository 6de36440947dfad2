"""All lessons, in order: the course, then those in the data folder. A change to a file shows at once."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.http import Http404
from django.utils.text import slugify

from evolution import InputError
from gasite.lessons.lesson import Lesson

COURSE = Path(__file__).parent / "course"
RESERVED = ("glossary",)
MAX_SLUG_LENGTH = 100


class Catalogue(NamedTuple):
    lessons: list[Lesson]
    faults: dict[str, str]  # for each file that couldn't be read, why not


def catalogue() -> Catalogue:
    folders = (COURSE, Path(settings.DATA_DIR) / "lessons")
    paths = [path for folder in folders for path in sorted(folder.glob("[!.]*.[mM][dD]")) if path.is_file()]
    return _read(tuple((path, path.stat().st_mtime_ns) for path in paths))


def lessons() -> list[Lesson]:
    return catalogue().lessons


def get_lesson(slug: str) -> Lesson:
    for lesson in lessons():
        if lesson.slug == slug:
            return lesson
    raise Http404("There is no such lesson.")


@lru_cache(maxsize=1)
def _read(files: tuple[tuple[Path, int], ...]) -> Catalogue:
    found: dict[str, Lesson] = {}
    faults = {}
    for path, _ in files:
        slug = slugify(re.sub(r"^\d+[-_ ]", "", path.stem))[:MAX_SLUG_LENGTH]
        try:
            if not slug:
                raise InputError("Its name becomes its address, so put a letter from a to z in it.")
            if slug in found or slug in RESERVED:
                raise InputError(f"The address /lessons/{slug}/ is taken. Give the file another name.")
            found[slug] = Lesson.read(slug, len(found) + 1, path.read_text("utf-8-sig"))
        except InputError as error:
            faults[path.name] = str(error)
        except UnicodeDecodeError:
            faults[path.name] = "Save it as UTF-8 text."
        except OSError as error:
            faults[path.name] = f"It can't be opened: {error.strerror}."
    return Catalogue(list(found.values()), faults)
