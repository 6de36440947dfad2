"""What went wrong in a script, in words that a beginner can act on."""

import builtins
import difflib
import re
from typing import TYPE_CHECKING

from evolution.errors import InputError

if TYPE_CHECKING:
    from pydantic_monty import MontyRuntimeError, MontySyntaxError

MAX_REASON_LENGTH = 300
MODULES = ("math", "random", "itertools", "collections", "statistics", "functools", "string", "re", "json")
NO_FILES = "A script has no files, network or environment. Put its data in the script itself."
ADVICE = {
    "ZeroDivisionError": "Check that what you divide by can't be 0.",
    "IndexError": "Places count from 0, so the last of n is n - 1.",
    "KeyError": "The dictionary has no such key.",
    "UnboundLocalError": "To change a name from the top of the script, a function must first declare it global.",
    "RecursionError": "A function keeps calling itself. Give it a case in which it stops.",
    "ModuleNotFoundError": f"A script can import {', '.join(MODULES)} and a few more, but not NumPy or other packages.",
    "PermissionError": NO_FILES,
    "SyntaxError": "Check the brackets, quotes, colons and indentation here and just above.",
}
ADVICE_BY_MESSAGE = {
    "not supported in this environment": NO_FILES,
    "'int' object is not iterable": "To count from 0 up to a number n, write range(n). To add to a list, use append.",
    "'NoneType'": "Something here is None, which is what append, sort and a function with no return give back.",
    "'builtin_function_or_method'": "A function needs brackets to be called, as in random.random().",
    "indices must be integers": "A place is a whole number. For each place in x, write for i in range(len(x)).",
}


class ScriptError(InputError):
    """`line` counts from 1, and is None if no line is to blame. `printed` is what the script printed before."""

    def __init__(self, reason: str, line: int | None = None, printed: str = "") -> None:
        super().__init__(f"Line {line}: {reason}" if line else reason)
        self.reason, self.line, self.printed = reason, line, printed


class OverrunError(ScriptError):
    """The script used up its time or its memory."""


class UnavailableError(ScriptError):
    """The script may be fine, but it can't be run here and now."""


def explain(error: "MontyRuntimeError | MontySyntaxError", source: str, printed: str) -> ScriptError:
    kind, _, message = error.display("type-msg").partition(": ")
    lines = [frame.line for frame in error.traceback() if frame.filename == "<string>"]
    if place := re.search(r" \(<string>, line (\d+)\)$", message):
        message, lines = message[: place.start()], [*lines, int(place[1])]
    line = min(lines[-1], source.count("\n") + 1) if lines else None
    if kind == "MemoryError":
        reason = "The script used too much memory, or printed too much. Look for something that keeps growing."
        return OverrunError(reason, line, printed)
    return ScriptError(_in_plain_words(kind, message[:MAX_REASON_LENGTH].replace("\0", ""), source), line, printed)


def _in_plain_words(kind: str, message: str, source: str) -> str:
    if unknown := kind == "NameError" and re.match(r"name '(\w+)' is not defined", message):
        return f"Nothing is called {unknown[1]!r} here. {_advice_on_name(unknown[1], source)}"
    if lacking := re.match(r"The monty syntax parser does not yet support (.*)", message):
        return f"Scripts run in a small Python, which lacks {lacking[1]}. Write this another way."
    if "os.urandom" in message:
        return "Random numbers need a seed here. Use `random.random()` and the like, which are seeded for you."
    if message.startswith("unsupported operand type(s) for ^"):
        return "In Python a power is written ** and not ^, as in x ** 2."
    missing = re.match(r"'(list|dict|set|str|tuple)' object has no attribute '(\w+)'", message)
    if missing and hasattr(getattr(builtins, missing[1]), missing[2]):
        return (
            f"Scripts run in a small Python, which can't use a {missing[1]}'s {missing[2]} like this. "
            "Call it, with brackets, or write a lambda, as in lambda x: row.index(x)."
        )
    advice = next((words for part, words in ADVICE_BY_MESSAGE.items() if part in message), ADVICE.get(kind, ""))
    return f"{kind}{': ' if message else ''}{message.rstrip('.')}. {advice}".strip()


def _advice_on_name(name: str, source: str) -> str:
    if name in MODULES:
        return f"Put `import {name}` at the top."
    if name in ("true", "false", "none"):
        return f"Write {name.title()}, with a capital letter."
    close = difflib.get_close_matches(name, sorted(set(re.findall(r"[^\W\d]\w*", source)) - {name}), 1, 0.75)
    return f"Did you mean {close[0]!r}?" if close else "Check its spelling, and give it a value before it is used."
