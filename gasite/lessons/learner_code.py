"""A learner's code, in the forms in which cases and runs use it. Nothing here runs it."""

import re
from collections.abc import Sequence

from evolution.sandbox import rewritten

# The code gets globals of its own, so that a name such as `target` in it means nothing to the script, nor the reverse.
OWN_GLOBALS = """_yours = {{"__name__": "script", "print": print}}
exec({code!r}, _yours)
"""


def script_with(code: str, functions: Sequence[str], script: str) -> str:
    """A script that can call the code's functions."""
    taken = "".join(f"{name} = _yours[{name!r}]\n" for name in functions)
    return OWN_GLOBALS.format(code=rewritten(code)) + taken + script


def as_reward(code: str) -> str:
    """On one line, without its comments."""
    return " ".join(re.sub(r"#.*", "", code).split())
